// What a pass can do. Each call counts itself, and checks that the pass declared the resources that it touches.
#pragma once

#include "gpu/bindings.h"
#include "gpu/pipelines.h"
#include "gpu/resources.h"
#include "gpu/texture_set.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>

namespace highvane::gpu {

struct Recording;

/// One resource that a pass touches, and how. An empty resource is passed over.
struct Use {
    Use(const Buffer& buffer, Access how) : hazards(buffer.hazards().get()), access(how) {}
    Use(Hazards& buffers, Access how) : hazards(&buffers), access(how) {}
    Use(const Texture& image, Access how);
    Use(NativeTexture* image, Access how);

    Hazards* hazards = nullptr;
    Access access;
    const NativeTexture* texture = nullptr;
};

struct Attachment {
    const Texture* texture = nullptr;
    std::uint32_t layer = 0;
    /// If not set, the contents are kept. Depth takes the first value.
    std::optional<Vec4> clear{};
    bool encoded = false;  ///< See TextureDescription::takes_encoded.
};

struct Rectangle {
    std::uint32_t x = 0, y = 0;
    Size size{};
};

struct Targets {
    std::array<Attachment, max_color_targets> colors{};
    Attachment depth{};
};

enum class PassSampler : std::uint8_t {
    texel,
    smooth,    ///< Trilinear and clamped.
    panorama,  ///< Trilinear, and repeating sideways.
    shadow,    ///< Bilinear; 1 where the reference is at least as near as the texel.
    tiling,    ///< Trilinear, and repeating both ways.
};

struct PassTexture {
    const Texture* texture = nullptr;
    PassSampler sampler = PassSampler::texel;
};

/// What every device offers.
inline constexpr std::uint64_t constants_window = 16384;

/// What shaders find in the pass's descriptor set. What is null or empty stays unbound, and must not be read.
struct PassBindings {
    const Buffer* constants = nullptr;  ///< At most `constants_window` bytes of it, from `constants_offset` on.
    std::uint64_t constants_offset = 0;
    std::array<PassTexture, pass_texture_count> textures{};
    const Texture* storage = nullptr;
    std::uint32_t storage_level = 0;
    const Buffer* texels = nullptr;  ///< Read as texels of four words.
};

enum class Faces : std::uint8_t { both, front, back };

struct Raster {
    Faces faces = Faces::both;
    bool clockwise = false;
    bool depth_write = true;
    /// Towards the viewer: in the smallest steps of the depth format, and in pixels of the surface's slope.
    float bias_steps = 0;
    float bias_slope = 0;
};

class Commands {
public:
    explicit Commands(Recording& recording) : recording_(&recording) {}

    /// Also sets the viewport and a default Raster.
    void begin_drawing(const Targets& targets);
    void end_drawing();
    /// Later draws change nothing outside it.
    void confine(const Rectangle& area);
    /// Maps clip space to `area`, and its depths to those from 0 to `nearest`.
    void set_viewport(const Rectangle& area, float nearest = 1);
    /// To the far plane.
    void clear_depth(std::span<const Rectangle> areas);

    /// Builds the pipeline if this is the first time.
    void bind(const PipelineDescription& description);
    [[nodiscard]] bool is_built(const PipelineDescription& description) const;
    /// Builds a graphics pipeline and draws nothing with it, since some drivers compile only at the first draw.
    /// Vertex streams and descriptors must be bound.
    void warm(const PipelineDescription& description, const Raster& raster);
    void bind(const TextureSet& textures);
    void bind(const PassBindings& bindings);
    void bind_vertices(std::initializer_list<const Buffer*> streams);
    void bind_indices(const Buffer& indices);
    void set(const Raster& raster);
    template <class T>
    void push(const T& constants) {
        static_assert(sizeof(T) <= max_push_bytes);
        push_bytes(std::as_bytes(std::span(&constants, 1)));
    }
    [[nodiscard]] Address address(const Buffer& buffer) const;

    void draw(const DrawCommand& command);
    /// Draws as many commands from `first` on as the DrawTally numbered `tally` says, and at most `most`.
    void draw_indirect(const Buffer& commands, std::uint32_t first, std::uint32_t most, const Buffer& tallies,
                       std::uint32_t tally);
    /// Lets a CPU driver start on the pixels of what was drawn so far, while it goes on with the next vertices.
    void hand_over();
    /// One triangle with no attributes.
    void draw_triangle();
    void dispatch(std::uint32_t x, std::uint32_t y, std::uint32_t z = 1);
    /// At least `count` workgroups, in rows of `workgroups_a_row`.
    void dispatch_list(std::uint32_t count);
    /// `count` vertices, in order.
    void draw_vertices(std::uint32_t first, std::uint32_t count);

private:
    void push_bytes(std::span<const std::byte> bytes);
    void require(const Use& use) const;

    Recording* recording_;
    const Pipeline* pipeline_ = nullptr;
    Topology topology_ = Topology::triangles;
    Size target_size_{};
    Rectangle confined_{};
};

}  // namespace highvane::gpu
