// The system's window and its events. This is all that knows of GLFW.
#pragma once

#include <highvane/renderer.h>
#include <highvane/window.h>

#include "viewer/input.h"

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

struct GLFWwindow;

namespace highvane::tools::viewer {

/// One at a time, on the main thread.
class Display {
public:
    /// @throws Error of kind `device` if there is no display, or Vulkan cannot draw to it.
    explicit Display(Size size);
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;
    ~Display() = default;

    /// For `RendererOptions::window_extensions`.
    [[nodiscard]] const std::vector<std::string>& extensions() const { return extensions_; }
    /// Destroy the result before the display.
    Window open_for(Renderer& renderer);

    /// In pixels. It has no area while the window is minimised.
    [[nodiscard]] Size size() const { return size_; }
    /// The pixels that a pixel of the HUD should take along a side.
    [[nodiscard]] float hud_scale() const;
    void set_title(const std::string& title);

    /// Waits up to `seconds` for an event, if none is left over.
    Input poll(double seconds = 0);
    [[nodiscard]] bool closed() const { return closed_; }

private:
    /// Starts and ends GLFW, which destroys its windows when it ends.
    struct Library {
        Library();
        Library(const Library&) = delete;
        Library& operator=(const Library&) = delete;
        ~Library();
    };
    using Event = std::function<void(Input&)>;

    static void post(GLFWwindow* window, Event event);
    static void on_key(GLFWwindow* window, int code, int scan_code, int action, int modifiers);
    void listen();
    /// Only when an event says so, since under X11 each question waits for the server.
    void measure();

    Library library_;
    std::vector<std::string> extensions_;
    GLFWwindow* window_ = nullptr;
    Size size_;
    double pixels_per_unit_ = 1;  ///< Some systems give the cursor's place in larger units.
    std::deque<Event> events_;
    Input input_;
    bool closed_ = false;
};

}  // namespace highvane::tools::viewer
