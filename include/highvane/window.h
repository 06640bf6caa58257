// Shows views on a display. The host makes the window and its surface; see vulkan::create_window.
//
//     window.resize(size_from_the_system);
//     view.resize(window.size());
//     renderer.render(scene, view, camera);
//     window.present(view);
//
// It counts as part of its renderer, whose device it keeps alive. Destroy it before the system's window.
#pragma once

#include <highvane/view.h>

#include <cstdint>
#include <memory>
#include <span>

namespace highvane {

namespace render {
struct WindowHandle;
}

/// Where the surface lacks a mode, the one before it is used.
enum class PresentMode : std::uint8_t {
    vsync,      ///< Shows every frame, and waits for the display.
    mailbox,    ///< Shows the newest frame at each refresh, and does not wait.
    immediate,  ///< Shows each frame at once, and may tear.
};

class HIGHVANE_API Window {
public:
    Window(Window&&) noexcept;
    Window& operator=(Window&&) noexcept;
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Gives it the size in pixels that the system reports. It costs nothing if that has not changed.
    void resize(Size size);
    /// The size that it presents at. Some systems overrule `resize`, and a minimised window has no area.
    [[nodiscard]] Size size() const;

    void set_present_mode(PresentMode mode);
    /// The one in use.
    [[nodiscard]] PresentMode present_mode() const;

    /// Shows the last frames of some views, on black. A view with nothing drawn in it is left out.
    /// @returns false if nothing was shown, since the window has no area or is changing its size.
    /// @throws Error of kind `device` if the surface is lost.
    bool present(std::span<const Placement> placements);
    /// Stretches one view over the whole window.
    bool present(const View& view);

private:
    friend struct Internals;
    explicit Window(std::unique_ptr<render::WindowHandle> handle);
    std::unique_ptr<render::WindowHandle> handle_;
};

}  // namespace highvane
