#include "gl_context.h"

#include "measure/refuse.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <fmt/ranges.h>

#include <array>
#include <set>
#include <vector>

namespace highvane::race {
namespace {

std::vector<EGLDeviceEXT> egl_devices() {
    const auto query = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    EGLint count = 0;
    if (query == nullptr || !query(0, nullptr, &count) || count == 0) return {};
    std::vector<EGLDeviceEXT> devices(count);
    if (!query(count, devices.data(), &count)) return {};
    devices.resize(count);
    return devices;
}

const char* gl_text(GLenum name) {
    return reinterpret_cast<const char*>(glGetString(name));
}

}  // namespace

GlContext::GlContext(const DeviceInfo& like) {
    const bool wants_cpu = like.kind == DeviceKind::cpu;
    // Mesa puts the driver's name in brackets after the device's, and that differs between the two APIs.
    const std::string model = like.name.substr(0, like.name.find(" ("));
    std::set<std::string> seen;
    for (const bool same_name : {true, false}) {
        for (EGLDeviceEXT device : egl_devices()) {
            if (!open(device)) continue;
            // The name decides, since Mesa falls back to the CPU on a GPU that it has no driver for.
            const bool is_cpu = name_.starts_with("softpipe") || name_.find("llvmpipe") != std::string::npos;
            if (is_cpu == wants_cpu && (!same_name || name_.starts_with(model))) return;
            seen.insert(name_);
        }
    }
    if (seen.empty()) seen.insert("no device");
    tools::refuse("Vulkan runs on {}, so OpenGL needs a {} too, but EGL offers: {}", like.name,
                  wants_cpu ? "CPU driver" : "GPU", fmt::join(seen, "; "));
}

bool GlContext::open(void* device) {
    display_.reset();
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, nullptr, nullptr)) return false;
    display_.reset(display);

    constexpr std::array<EGLint, 5> needs{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                                          EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    if (!eglBindAPI(EGL_OPENGL_API) || !eglChooseConfig(display, needs.data(), &config, 1, &count) || count == 0)
        return false;

    // Nothing is drawn to it, but OpenSceneGraph expects a default framebuffer.
    constexpr std::array<EGLint, 5> extent{EGL_WIDTH, 16, EGL_HEIGHT, 16, EGL_NONE};
    EGLSurface surface = eglCreatePbufferSurface(display, config, extent.data());
    // Without attributes, it has the newest compatibility profile.
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, nullptr);
    if (surface == EGL_NO_SURFACE || context == EGL_NO_CONTEXT || !eglMakeCurrent(display, surface, surface, context))
        return false;
    name_ = fmt::format("{}, OpenGL {}", gl_text(GL_RENDERER), gl_text(GL_VERSION));
    return true;
}

void GlContext::Close::operator()(void* display) const {
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(display);
}

}  // namespace highvane::race
