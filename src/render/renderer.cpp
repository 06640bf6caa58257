#include <highvane/renderer.h>

#include "render/engine.h"

namespace highvane {

Renderer::Renderer(const RendererOptions& options) try : engine_(std::make_shared<render::Engine>(options)) {
} catch (const std::system_error& error) {
    gpu::fail_with(error);
}

const DeviceInfo& Renderer::device() const {
    return engine_->device().info();
}

Settings& Renderer::settings() {
    return engine_->settings();
}

View Renderer::create_view(const ViewOptions& options) {
    engine_->check(options.size);
    return Internals::view(std::make_unique<render::ViewHandle>(render::ViewHandle{engine_, {options}}));
}

void Renderer::prepare(const Scene& scene, View& view) {
    engine_->prepare(Internals::of(scene), engine_->own(view));
}

void Renderer::render(const Scene& scene, View& view, const Camera& camera, double time, const FrameExtras& extras) {
    engine_->render(Internals::of(scene), engine_->own(view), camera, time, extras);
}

void Renderer::wait() {
    engine_->submitter().wait();
}

bool Renderer::device_lost() const {
    return engine_->submitter().device_lost();
}

std::uint64_t Renderer::device_memory() const {
    return engine_->device().memory_in_use();
}

std::vector<std::string> Renderer::take_warnings() {
    return engine_->log().take(LogLevel::warning);
}

std::vector<std::string> Renderer::take_validation_messages() {
    return engine_->log().take(LogLevel::error);
}

}  // namespace highvane
