#include <highvane/view.h>

#include "render/engine.h"

#include <cstring>
#include <limits>

namespace highvane {
namespace {

const render::ViewHandle::Shown& shown_in(const render::ViewHandle& view) {
    if (!view.shown) fail("nothing has been drawn in the view since it was made or resized");
    return *view.shown;
}

/// What `convert` makes of each pixel of the last frame.
template <class Convert>
auto read_pixels(render::ViewHandle& view, Convert convert) {
    std::vector<render::ExportedPixel> pixels;
    view.engine->run(view, [&](gpu::Frame& frame) { view.resources.targets.export_pixels(frame, pixels); });
    std::vector<decltype(convert(pixels.front()))> values(pixels.size());
    std::ranges::transform(pixels, values.begin(), convert);
    return values;
}

}  // namespace

View::View(std::unique_ptr<render::ViewHandle> handle) : handle_(std::move(handle)) {}
View::View(View&&) noexcept = default;
View& View::operator=(View&&) noexcept = default;
View::~View() = default;

Size View::size() const {
    return handle_->options.size;
}

void View::resize(Size size) {
    handle_->engine->check(size);
    if (std::exchange(handle_->options.size, size) != size) handle_->shown.reset();
}

Image View::read_color() const {
    Image image{.size = shown_in(*handle_).eye.size};
    image.bytes.resize(image.level_offset(1));
    handle_->engine->run(*handle_, [&](gpu::Frame& frame) {
        frame.read_back(handle_->resources.targets.picture(), [&](std::span<const std::byte> bytes) {
            std::memcpy(image.bytes.data(), bytes.data(), bytes.size());
        });
    });
    return image;
}

std::vector<float> View::read_depth() const {
    const render::Eye& eye = shown_in(*handle_).eye;
    return read_pixels(*handle_, [&](const render::ExportedPixel& pixel) {
        return pixel.depth > 0 ? static_cast<float>(eye.depth_of(pixel.depth)) : std::numeric_limits<float>::infinity();
    });
}

std::vector<InstanceId> View::read_instances() const {
    if (!handle_->options.instance_ids) fail("the view was made without ViewOptions::instance_ids");
    const auto& shown = shown_in(*handle_);
    return read_pixels(*handle_, [&](const render::ExportedPixel& pixel) {
        if (pixel.instance == 0) return InstanceId{};
        // Another view's frame may have given the slot to a newer instance, which this picture does not show.
        const render::Tenant& tenant = shown.tenants->at(pixel.instance - 1);
        return tenant.since <= shown.table_updates ? tenant.id : InstanceId{};
    });
}

FrameStatistics View::statistics() const {
    render::on_device([&] { handle_->engine->queue().poll(); });
    return *handle_->statistics;
}

}  // namespace highvane
