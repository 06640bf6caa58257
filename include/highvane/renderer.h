// Draws scenes on one Vulkan device. It needs no display.
//
//     highvane::Renderer renderer;
//     auto view = renderer.create_view({.size = {1280, 720}});
//     renderer.render(scene, view, {.position = {0, 2, 9}, .target = {0, 2, 0}});
//     highvane::save_png(view.read_color(), "house.png");
//
// One thread at a time may use a renderer with its views and windows. What it holds for a scene is freed in the first
// frame after that scene is destroyed.
#pragma once

#include <highvane/cache.h>
#include <highvane/camera.h>
#include <highvane/device.h>
#include <highvane/scene.h>
#include <highvane/settings.h>
#include <highvane/view.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace highvane {

namespace render {
class Engine;
}

namespace vulkan {
struct Device;
}

enum class LogLevel : std::uint8_t {
    info,     ///< Such as the device that was chosen.
    warning,  ///< What `Renderer::take_warnings` gives.
    error,    ///< What `Renderer::take_validation_messages` gives.
};

struct RendererOptions {
    /// An index into `list_devices()`, or part of a device's name. By default, the best usable one.
    std::string device{};
    /// Runs under Vulkan validation, synchronisation included. See `take_validation_messages`.
    bool validate = false;
    /// To draw to windows: the instance extensions that the host's surfaces need, as its window library lists them.
    std::vector<std::string> window_extensions{};
    /// Runs on the host's device, in place of the three above. See vulkan.h. It is read only during construction.
    const vulkan::Device* host_device = nullptr;
    /// Gets each message as it arises, one call at a time, and they are then not kept. Errors may come on the driver's
    /// threads. It must not throw, or call the renderer.
    std::function<void(LogLevel, std::string_view)> log{};
    /// Spares preparing a mesh or an image again, and baking an impostor again.
    Cache cache{};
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

/// One pixel wide, unlit and unfogged, and not scaled by `exposure`.
struct DebugLine {
    Position from{}, to{};
    Vec3 color{1, 1, 1};
    bool on_top = false;  ///< Shows through the world.
};

/// What belongs to one frame alone.
struct FrameExtras {
    std::span<const Transient> transients{};
    std::span<const DebugLine> lines{};
    /// Picks without waiting: `View::picked` has the answer once this frame has finished.
    std::optional<Pixel> pick{};
    /// Freezes culling: shows only what this other camera would draw of the world, in the detail that it would choose.
    std::optional<Camera> culling_camera{};
    /// The cell that the camera is in, or `outside`. It is needed only where a cut-out cell overlaps other places.
    std::optional<CellId> camera_cell{};
    /// Lists what is drawn in `FrameStatistics::drawn`, for tools. It costs as much as culling on the CPU.
    bool itemize = false;
};

class HIGHVANE_API Renderer {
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
    /// Uploads what changed and submits one frame. It returns before the frame is done, and waits only if two of
    /// this view's are already under way. `time`, in seconds, drives clips, keys, scrolling textures and flipbooks.
    void render(const Scene& scene, View& view, const Camera& camera, double time = 0, const FrameExtras& extras = {});
    /// Returns once every frame that the library has submitted has finished.
    void wait();

    /// Whether a call has found the device lost. It then never draws again, but a new renderer can draw the same
    /// scenes. After any other failure, this one can. docs/failures.md has more.
    [[nodiscard]] bool device_lost() const;
    /// The bytes of device memory that its buffers and images take now, not counting staging in the host's memory.
    [[nodiscard]] std::uint64_t device_memory() const;
    /// One line for each fixed instance that was moved since the last call, up to 1,000 of them.
    std::vector<std::string> take_warnings();
    /// The warnings and errors of Vulkan validation since the last call. Any is a fault in highvane or the driver.
    std::vector<std::string> take_validation_messages();

private:
    friend struct Internals;
    std::shared_ptr<render::Engine> engine_;
};

}  // namespace highvane
