// Draws scenes on one Vulkan device, with no display.
//
//     highvane::Renderer renderer;
//     auto view = renderer.create_view({.size = {1280, 720}});
//     renderer.render(scene, view, {.position = {0, 2, 9}, .target = {0, 2, 0}});
//     highvane::save_png(view.read_color(), "house.png");
//
// One thread at a time may use a renderer and its views. What it holds for a scene is freed in the first frame after
// that scene is destroyed.
#pragma once

#include <highvane/camera.h>
#include <highvane/device.h>
#include <highvane/scene.h>
#include <highvane/settings.h>
#include <highvane/view.h>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace highvane {

namespace render {
class Engine;
}

struct RendererOptions {
    /// An index into `list_devices()`, or part of a device's name. By default, the best usable one.
    std::string device{};
    /// Runs under Vulkan validation, synchronisation included. See `take_validation_messages`.
    bool validate = false;
};

/// A mesh for one frame alone, such as a trail. It is sorted with the blended surfaces, and casts no shadow.
/// Without normals it is unlit.
struct Transient {
    Mesh mesh{};
    MaterialId material{};  ///< Of the scene that is drawn.
    Transform transform{};
    Vec3 tint{1, 1, 1};
    float opacity = 1;
};

class Renderer {
public:
    /// @throws Error of kind `device` if there is no usable device.
    explicit Renderer(const RendererOptions& options = {});
    Renderer(Renderer&&) noexcept = default;
    Renderer& operator=(Renderer&&) noexcept = default;
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    ~Renderer() = default;

    [[nodiscard]] const DeviceInfo& device() const;
    /// They start at the defaults for this device.
    Settings& settings();

    View create_view(const ViewOptions& options = {});

    /// Optional: uploads the scene and builds the pipelines that it needs, so that its first frame does not.
    void prepare(const Scene& scene, View& view);
    /// Uploads what changed and submits one frame. It returns before the frame is done, and waits only if two are
    /// already under way. `time`, in seconds, drives clips, keys, scrolling textures and flipbooks.
    void render(const Scene& scene, View& view, const Camera& camera, double time = 0,
                std::span<const Transient> transients = {});
    /// Returns once every submitted frame has finished.
    void wait();

    /// The bytes of device memory that its buffers and images take now.
    [[nodiscard]] std::uint64_t device_memory() const;
    /// One line for each fixed instance that was moved since the last call, up to 1,000 of them.
    std::vector<std::string> take_warnings();
    /// The warnings and errors of Vulkan validation since the last call. Any is a fault in highvane or the driver.
    std::vector<std::string> take_validation_messages();

private:
    std::shared_ptr<render::Engine> engine_;
};

}  // namespace highvane
