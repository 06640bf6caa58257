#include <highvane/renderer.h>

#include "render/engine.h"

namespace highvane {
namespace {

void check_owner(const render::ViewHandle& view, const std::shared_ptr<render::Engine>& engine) {
    if (view.engine != engine) fail("the view belongs to another renderer");
}

}  // namespace

Renderer::Renderer(const RendererOptions& options)
    : engine_(render::on_device([&] { return std::make_shared<render::Engine>(options); })) {}

const DeviceInfo& Renderer::device() const {
    return engine_->device().info();
}

Settings& Renderer::settings() {
    return engine_->settings();
}

View Renderer::create_view(const ViewOptions& options) {
    engine_->check(options.size);
    return View(std::make_unique<render::ViewHandle>(render::ViewHandle{engine_, options}));
}

void Renderer::prepare(const Scene& scene, View& view) {
    check_owner(*view.handle_, engine_);
    engine_->prepare(scene.state_, *view.handle_);
}

void Renderer::render(const Scene& scene, View& view, const Camera& camera, double time,
                      std::span<const Transient> transients) {
    check_owner(*view.handle_, engine_);
    engine_->render(scene.state_, *view.handle_, camera, time, transients);
}

void Renderer::wait() {
    render::on_device([&] { engine_->queue().wait(); });
}

std::uint64_t Renderer::device_memory() const {
    return engine_->device().memory_in_use();
}

std::vector<std::string> Renderer::take_warnings() {
    return engine_->take_warnings();
}

std::vector<std::string> Renderer::take_validation_messages() {
    return engine_->device().take_validation_messages();
}

}  // namespace highvane
