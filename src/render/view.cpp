#include <highvane/view.h>

#include "render/engine.h"

#include <cstring>
#include <limits>

namespace highvane {
namespace {

const render::Shown& shown_in(const render::ViewHandle& view) {
    if (view.engine->submitter().device_lost()) gpu::fail_as_lost();
    if (!view.shown) fail("nothing has been drawn in the view since it was made or resized, or a frame failed");
    return *view.shown;
}

/// What `convert` makes of each pixel in an area of the last frame.
template <class Convert>
auto read_pixels(render::ViewHandle& view, const gpu::Rectangle& area, Convert convert) {
    using Values = std::vector<decltype(convert(render::ExportedPixel{}))>;
    // The frame outlives this call if waiting for it fails.
    const auto values = std::make_shared<Values>(std::size_t{area.size.width} * area.size.height);
    view.engine->submitter().run([&](gpu::Frame& frame) {
        view.resources->targets.export_pixels(
            frame, area, [values, convert](auto pixels) { std::ranges::transform(pixels, values->begin(), convert); });
    });
    return std::move(*values);
}

}  // namespace

View::View(std::unique_ptr<render::ViewHandle> handle) : handle_(std::move(handle)) {
    handle_->engine->add(*handle_);
}

View::View(View&&) noexcept = default;

View& View::operator=(View&& other) noexcept {
    const View old(std::move(*this));
    handle_ = std::move(other.handle_);
    return *this;
}

View::~View() {
    if (handle_) handle_->engine->remove(*handle_);
}

Size View::size() const {
    return handle_->setup.options.size;
}

void View::resize(Size size) {
    handle_->engine->check(size);
    if (std::exchange(handle_->setup.options.size, size) != size) handle_->shown.reset();
}

void View::show_in(const Scene& scene, TextureId texture) {
    if (texture) Internals::of(scene)->textures.check(texture);
    handle_->fed_scene = Internals::of(scene);
    handle_->fed_texture = texture;
}

Image View::read_color() const {
    const auto image = std::make_shared<Image>(Image{.size = shown_in(*handle_).size});
    handle_->engine->submitter().run([&](gpu::Frame& frame) {
        frame.read_back(handle_->resources->targets.picture(), [image](std::span<const std::byte> bytes) {
            image->bytes.resize(bytes.size());
            std::memcpy(image->bytes.data(), bytes.data(), bytes.size());
        });
    });
    return std::move(*image);
}

std::vector<float> View::read_depth() const {
    const render::Shown& shown = shown_in(*handle_);
    const scene::Eye eye(shown.camera, shown.space, shown.size);
    return read_pixels(*handle_, {.size = shown.size}, [eye](const render::ExportedPixel& pixel) {
        return pixel.depth > render::background_depth_scale ? static_cast<float>(eye.depth_of(pixel.depth))
                                                            : std::numeric_limits<float>::infinity();
    });
}

std::vector<InstanceId> View::read_instances() const {
    if (!handle_->setup.options.instance_ids) fail("the view was made without ViewOptions::instance_ids");
    const render::Shown& shown = shown_in(*handle_);
    return read_pixels(*handle_, {.size = shown.size},
                       [shown](const render::ExportedPixel& pixel) { return shown.tenant_of(pixel).id; });
}

std::optional<PixelHit> View::pick(Pixel pixel) const {
    const render::Shown& shown = shown_in(*handle_);
    render::check_inside(pixel, shown.size);
    return read_pixels(*handle_, {pixel.x, pixel.y, {1, 1}},
                       [shown, pixel](const render::ExportedPixel& value) { return shown.hit_at(pixel, value); })
        .front();
}

FrameStatistics View::statistics() const {
    handle_->engine->submitter().poll();
    return handle_->results->statistics;
}

std::optional<PixelHit> View::picked() const {
    handle_->engine->submitter().poll();
    return handle_->results->picked;
}

}  // namespace highvane
