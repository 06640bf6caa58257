#include "tools/viewer/desktop.h"

#include <fmt/format.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>
#include <stdexcept>

// Last, and in the target's last file, since its macros take common words.
#include <X11/Xlib.h>
#include <X11/Xutil.h>

namespace highvane {

struct Desktop::Connection {
    std::unique_ptr<::Display, int (*)(::Display*)> owner;
    ::Display* display = owner.get();

    Atom atom(const char* name) const { return XInternAtom(display, name, False); }

    /// The one that is shown.
    [[nodiscard]] std::pair<::Window, XWindowAttributes> window() const {
        ::Window ignored = 0;
        ::Window* children = nullptr;
        unsigned count = 0;
        XQueryTree(display, DefaultRootWindow(display), &ignored, &ignored, &children, &count);
        const std::unique_ptr<::Window, int (*)(void*)> freed(children, XFree);
        for (const ::Window child : std::span(children, count)) {
            XWindowAttributes attributes{};
            XGetWindowAttributes(display, child, &attributes);
            if (attributes.map_state == IsViewable) return {child, attributes};
        }
        throw std::runtime_error("no window is shown");
    }

    void tell(::Window to, const char* message, std::array<unsigned long, 5> words) const {
        XEvent event{};
        event.xclient = {.type = ClientMessage, .window = to, .message_type = atom(message), .format = 32};
        std::ranges::copy(words, event.xclient.data.l);
        XSendEvent(display, to, False, NoEventMask, &event);
    }

    [[nodiscard]] XEvent wait_for(int type) const {
        XEvent event{};
        XFlush(display);
        for (pollfd readable{ConnectionNumber(display), POLLIN, 0}; XCheckTypedEvent(display, type, &event) == False;) {
            if (poll(&readable, 1, patience_ms) <= 0) throw std::runtime_error("the window did not answer the drag");
        }
        return event;
    }
};

bool Desktop::available() {
    return std::system("command -v Xvfb >/dev/null && command -v xdotool >/dev/null") == 0;
}

// The server finds a free display number, and prints it when it is ready.
Desktop::Desktop()
    : server_("exec Xvfb -displayfd 1 -screen 0 1024x768x24 -nolisten tcp -extension GLX 2>/dev/null"),
      name_(fmt::format(":{}", server_.wait_for(""))),
      x_(new Connection{{XOpenDisplay(name_.c_str()), XCloseDisplay}}) {
    if (x_->display == nullptr) throw std::runtime_error("Xvfb does not answer on " + name_);
}

Desktop::~Desktop() = default;

void Desktop::send(const std::string& commands) const {
    if (std::system(fmt::format("DISPLAY={} xdotool {}", name_, commands).c_str()) != 0)
        throw std::runtime_error("xdotool failed: " + commands);
}

void Desktop::resize(Size size) const {
    XResizeWindow(x_->display, x_->window().first, size.width, size.height);
    XSync(x_->display, False);
}

void Desktop::set_minimised(bool minimised) const {
    const std::array<long, 2> state{minimised ? IconicState : NormalState, 0};
    const Atom property = x_->atom("WM_STATE");
    XChangeProperty(x_->display, x_->window().first, property, property, 32, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(state.data()), state.size());
    XSync(x_->display, False);
}

void Desktop::drop(const std::filesystem::path& file) const {
    constexpr unsigned long version = 5;
    std::string uri = "file://";
    for (const char each : file.string())
        uri += each == '/' ? "/" : fmt::format("%{:02X}", static_cast<unsigned char>(each));
    uri += "\r\n";

    ::Display* display = x_->display;
    const ::Window target = x_->window().first;
    const ::Window source = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
    XSetSelectionOwner(display, x_->atom("XdndSelection"), source, CurrentTime);
    x_->tell(target, "XdndEnter", {source, version << 24U, x_->atom("text/uri-list")});
    x_->tell(target, "XdndPosition", {source, 0, 10U << 16U | 10U, CurrentTime, x_->atom("XdndActionCopy")});
    if ((x_->wait_for(ClientMessage).xclient.data.l[1] & 1) == 0) throw std::runtime_error("the window takes no files");
    x_->tell(target, "XdndDrop", {source, 0, CurrentTime});

    const XSelectionRequestEvent request = x_->wait_for(SelectionRequest).xselectionrequest;
    XChangeProperty(display, request.requestor, request.property, request.target, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(uri.data()), static_cast<int>(uri.size()));
    XEvent answer{};
    answer.xselection = {.type = SelectionNotify,
                         .requestor = request.requestor,
                         .selection = request.selection,
                         .target = request.target,
                         .property = request.property,
                         .time = request.time};
    XSendEvent(display, request.requestor, False, NoEventMask, &answer);
    if (x_->wait_for(ClientMessage).xclient.message_type != x_->atom("XdndFinished"))
        throw std::runtime_error("the window did not finish the drop");
    XDestroyWindow(display, source);
}

Image Desktop::look() const {
    const auto [window, shape] = x_->window();
    Image image{.size = {static_cast<std::uint32_t>(shape.width), static_cast<std::uint32_t>(shape.height)}};
    XImage* pixels = XGetImage(x_->display, window, 0, 0, image.size.width, image.size.height, AllPlanes, ZPixmap);
    image.bytes.reserve(image.face_bytes(0));
    for (int y = 0; y < shape.height; ++y) {
        for (int x = 0; x < shape.width; ++x) {
            const unsigned long rgba = XGetPixel(pixels, x, y) << 8U | 0xFFU;
            for (const unsigned shift : {24U, 16U, 8U, 0U})
                image.bytes.push_back(static_cast<std::uint8_t>(rgba >> shift));
        }
    }
    XDestroyImage(pixels);
    return image;
}

}  // namespace highvane
