#include "viewer/display.h"

#include <highvane/error.h>
#include <highvane/vulkan.h>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

// After Vulkan's header, so that it declares its surface function.
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace highvane::tools::viewer {
namespace {

[[noreturn]] void give_up(std::string_view what) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    throw Error(fmt::format("{} ({}); `highvane render INPUT -o OUT.png` draws without one", what,
                            cause != nullptr ? cause : "no cause is known"),
                Error::Kind::device);
}

std::optional<Key> key_of(int code) {
    if (code == GLFW_KEY_TAB) return tab_key;
    if (code == GLFW_KEY_ESCAPE) return escape_key;
    if (code < GLFW_KEY_SPACE || code > GLFW_KEY_GRAVE_ACCENT) return {};
    return static_cast<Key>(code);
}

Display& display_of(GLFWwindow* window) {
    return *static_cast<Display*>(glfwGetWindowUserPointer(window));
}

}  // namespace

Display::Library::Library() {
    if (glfwInit() == GLFW_FALSE) give_up("there is no display");
}

Display::Library::~Library() {
    glfwTerminate();
}

Display::Display(Size size) {
    std::uint32_t count = 0;
    const char** names = glfwGetRequiredInstanceExtensions(&count);
    if (names == nullptr) {
        list_devices();  // It has the better words for a missing driver.
        give_up("Vulkan cannot draw to this display");
    }
    extensions_.assign(names, names + count);

    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    window_ =
        glfwCreateWindow(static_cast<int>(size.width), static_cast<int>(size.height), "highvane", nullptr, nullptr);
    if (window_ == nullptr) give_up("the display gave no window");
    listen();
    measure();
}

Window Display::open_for(Renderer& renderer) {
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    if (glfwCreateWindowSurface(vulkan::device_of(renderer).instance, window_, nullptr, &surface) != VK_SUCCESS)
        give_up("Vulkan cannot draw to this display");
    return vulkan::create_window(renderer, surface, size());
}

void Display::measure() {
    int width = 0;
    int height = 0;
    int units = 0;
    if (glfwGetWindowAttrib(window_, GLFW_ICONIFIED) == GLFW_FALSE) glfwGetFramebufferSize(window_, &width, &height);
    glfwGetWindowSize(window_, &units, nullptr);
    size_ = {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
    if (width > 0 && units > 0) pixels_per_unit_ = static_cast<double>(width) / units;
}

float Display::hud_scale() const {
    float scale = 1;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    // The font is made of whole pixels.
    return std::max(1.F, std::round(scale));
}

void Display::set_title(const std::string& title) {
    glfwSetWindowTitle(window_, title.c_str());
}

Input Display::poll(double seconds) {
    if (seconds > 0 && events_.empty()) {
        glfwWaitEventsTimeout(seconds);
    } else {
        glfwPollEvents();
    }
    Input& input = input_;
    input = {.cursor = input.cursor, .buttons = input.buttons, .held = input.held, .shift = input.shift};
    for (; !events_.empty() && !input.pressed && !input.released && !input.key && !input.dropped; events_.pop_front())
        events_.front()(input);
    // What was asked for before the window closed, such as a screenshot, is still done.
    closed_ = glfwWindowShouldClose(window_) == GLFW_TRUE && events_.empty();
    return input;
}

void Display::post(GLFWwindow* window, Event event) {
    display_of(window).events_.push_back(std::move(event));
}

void Display::on_key(GLFWwindow* window, int code, int /*scan_code*/, int action, int modifiers) {
    if (action == GLFW_REPEAT) return;
    const bool down = action == GLFW_PRESS;
    const std::optional<Key> key = key_of(code);
    if (code == GLFW_KEY_LEFT_SHIFT || code == GLFW_KEY_RIGHT_SHIFT) {
        post(window, [down](Input& input) { input.shift = down; });
    } else if (key && !down) {
        post(window, [key](Input& input) { input.held.erase(*key); });
    } else if (key && (modifiers & (GLFW_MOD_CONTROL | GLFW_MOD_ALT | GLFW_MOD_SUPER)) == 0) {
        post(window, [key](Input& input) { input.held.insert(*(input.key = key)); });
    } else if (key == 'Q' && (modifiers & GLFW_MOD_CONTROL) != 0) {
        glfwSetWindowShouldClose(window, GLFW_TRUE);
    }
}

void Display::listen() {
    glfwSetWindowUserPointer(window_, this);
    glfwSetFramebufferSizeCallback(window_, [](GLFWwindow* window, int, int) { display_of(window).measure(); });
    glfwSetWindowIconifyCallback(window_, [](GLFWwindow* window, int) { display_of(window).measure(); });
    glfwSetKeyCallback(window_, on_key);
    glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
        const double scale = display_of(window).pixels_per_unit_;
        post(window, [to = Vec2{static_cast<float>(x * scale), static_cast<float>(y * scale)}](Input& input) {
            const Vec2 from = input.cursor.value_or(to);
            input.motion = {input.motion.x + to.x - from.x, input.motion.y + to.y - from.y};
            input.cursor = to;
        });
    });
    glfwSetCursorEnterCallback(window_, [](GLFWwindow* window, int entered) {
        if (entered == GLFW_TRUE) return;
        post(window, [](Input& input) {
            if (std::ranges::count(input.buttons, true) == 0) input.cursor.reset();
        });
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int /*modifiers*/) {
        if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
        post(window, [button, down = action == GLFW_PRESS](Input& input) {
            input.buttons.at(button) = down;
            (down ? input.pressed : input.released) = static_cast<Button>(button);
        });
    });
    glfwSetScrollCallback(window_, [](GLFWwindow* window, double /*x*/, double y) {
        post(window, [y](Input& input) { input.wheel += static_cast<float>(y); });
    });
    glfwSetDropCallback(window_, [](GLFWwindow* window, int count, const char** paths) {
        if (count == 0) return;
        const std::filesystem::path path = reinterpret_cast<const char8_t*>(paths[0]);
        post(window, [path](Input& input) { input.dropped = path; });
    });
}

}  // namespace highvane::tools::viewer
