#include <highvane/window.h>

#include "render/engine.h"

namespace highvane {

Window::Window(std::unique_ptr<render::WindowHandle> handle) : handle_(std::move(handle)) {}
Window::Window(Window&&) noexcept = default;
Window& Window::operator=(Window&&) noexcept = default;
Window::~Window() = default;

void Window::resize(Size size) {
    handle_->engine->submitter().on_device([&] { handle_->swapchain.resize(size); });
}

Size Window::size() const {
    return handle_->swapchain.size();
}

void Window::set_present_mode(PresentMode mode) {
    if (mode > PresentMode::immediate) fail("the present mode is not a PresentMode");
    handle_->engine->submitter().on_device([&] { handle_->swapchain.set_mode(mode); });
}

PresentMode Window::present_mode() const {
    return handle_->swapchain.mode();
}

bool Window::present(std::span<const Placement> placements) {
    render::Engine& engine = *handle_->engine;
    engine.submitter().require_queue("presenting");
    const std::vector<render::PlacedPicture> pictures = engine.pictures_of(placements);
    const auto image = engine.submitter().on_device([&] { return handle_->swapchain.acquire(); });
    if (!image) return false;
    engine.compose(pictures, image->target, Vec4{0, 0, 0, 1}, &handle_->lane, image->semaphores);
    return engine.submitter().on_device([&] { return handle_->swapchain.present(); });
}

bool Window::present(const View& view) {
    return present(std::array{Placement{.view = &view, .size = size()}});
}

}  // namespace highvane
