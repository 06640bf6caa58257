// An X server of the test's own, with what a user and a window manager do to its one window.
#pragma once

#include <highvane/image.h>

#include "tools/viewer/child.h"

#include <filesystem>
#include <memory>

namespace highvane {

class Desktop {
public:
    /// Whether Xvfb and xdotool are installed.
    static bool available();

    Desktop();
    ~Desktop();

    /// For DISPLAY.
    [[nodiscard]] const std::string& name() const { return name_; }

    /// Real key and mouse events, in xdotool's words. The window's corner is the screen's.
    void send(const std::string& commands) const;
    void resize(Size size) const;
    void set_minimised(bool minimised) const;
    /// Drags a file onto the window by the XDND protocol, and returns once the window has taken it.
    void drop(const std::filesystem::path& file) const;
    /// What the screen shows of the window.
    [[nodiscard]] Image look() const;

private:
    struct Connection;

    Child server_;
    std::string name_;
    std::unique_ptr<Connection> x_;
};

}  // namespace highvane
