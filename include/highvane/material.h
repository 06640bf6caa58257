// How a surface looks: glTF's metallic-roughness model, and what the art of older games needs besides.
// A material pays only for the features that it uses. Colours are linear.
#pragma once

#include <highvane/handle.h>
#include <highvane/math.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace highvane {

enum class Filter : std::uint8_t { nearest, linear };
enum class MipFilter : std::uint8_t { none, nearest, linear };
enum class Wrap : std::uint8_t { repeat, mirror, clamp };

struct Sampler {
    Filter magnify = Filter::linear;
    Filter minify = Filter::linear;
    MipFilter mip = MipFilter::linear;
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    auto operator<=>(const Sampler&) const = default;
};

/// A texture, and how it lies on the mesh. Without a texture the map has no effect.
struct Map {
    TextureId texture{};
    Sampler sampler{};
    std::uint8_t uv_set = 0;  ///< 0 or 1.
    /// As in KHR_texture_transform: scale, then rotation (in degrees), then offset.
    Vec2 offset{};
    float rotation = 0;
    Vec2 scale{1, 1};
    /// Added to the offset each second of the frame's time.
    Vec2 scroll{};
    auto operator<=>(const Map&) const = default;
};

enum class MapSlot : std::uint8_t {
    base_color,          ///< sRGB and alpha; multiplies `base_color`.
    metallic_roughness,  ///< Green multiplies `roughness`, blue `metallic`.
    normal,              ///< Tangent space, green up. A BC5 texture holds X and Y alone.
    occlusion,           ///< Red darkens ambient and environment light.
    emissive,            ///< sRGB; multiplies `emissive`.
    specular,            ///< Alpha multiplies `specular`.
    specular_color,      ///< sRGB; multiplies `specular_color`. Alpha multiplies `glossiness` or `shininess`.
    detail,              ///< Multiplies the base colour by twice its stored value, so that mid-grey changes nothing.
    sphere,              ///< sRGB; read by the reflected direction in view space, and added times `sphere_color`.
    /// Red is a shade, green a layer from 0 to 15 (stored as that byte), and alpha is alpha. Each texel stands for
    /// the `palette` texel in the shade's column, and in the row that the instance gives for the layer.
    palette_index,
    palette,  ///< sRGB; a colour ramp in each row. What it gives multiplies the base colour.
    /// sRGB or float, and always on the second UV set. Times `lightmap_intensity`, it adds to the ambient colour. On an
    /// unlit material it multiplies the base colour.
    lightmap,
};
inline constexpr std::size_t map_slot_count = 12;

enum class Shading : std::uint8_t {
    metallic_roughness,   ///< With `specular`, `specular_color` and `ior` as in their glTF extensions.
    specular_glossiness,  ///< `base_color` is the diffuse colour; uses `specular_color` and `glossiness`.
    blinn_phong,          ///< `base_color` is the diffuse colour; uses `specular_color` and `shininess`.
    unlit,
};

/// Blended surfaces are drawn after opaque ones, far to near.
enum class Blend : std::uint8_t { none, alpha, additive, multiply };

/// What the mesh's vertex colours do.
enum class VertexColor : std::uint8_t { diffuse, emission, ignored };

/// Plays the cells of a sheet in reading order, in each map of UV set 0, by the frame's time.
struct Flipbook {
    std::uint16_t columns = 1;
    std::uint16_t rows = 1;
    float frames_per_second = 0;
    auto operator<=>(const Flipbook&) const = default;
};

struct Material {
    std::string name{};
    Shading shading = Shading::metallic_roughness;
    Vec4 base_color{1, 1, 1, 1};
    float metallic = 0;
    float roughness = 1;
    Vec3 emissive{};
    float normal_scale = 1;
    float occlusion_strength = 1;
    float specular = 1;
    Vec3 specular_color{1, 1, 1};
    float ior = 1.5F;
    float glossiness = 1;
    float shininess = 32;
    Vec3 sphere_color{1, 1, 1};
    float lightmap_intensity = 1;
    VertexColor vertex_color = VertexColor::diffuse;
    Flipbook flipbook{};

    bool double_sided = false;
    /// Pixels with less alpha than this are not drawn.
    std::optional<float> alpha_cutoff{};
    Blend blend = Blend::none;
    /// By default, opaque surfaces write depth and blended ones do not.
    std::optional<bool> depth_write{};
    /// Pulls a decal in front of the surface that it lies on, and of decals with a lower value.
    std::int8_t depth_offset = 0;
    /// Among blended surfaces, and among opaque ones, a higher priority is drawn later, whatever its distance.
    std::int8_t priority = 0;

    std::array<Map, map_slot_count> maps{};
    auto operator<=>(const Material&) const = default;

    Map& map(MapSlot slot) { return maps.at(static_cast<std::size_t>(slot)); }
    [[nodiscard]] const Map& map(MapSlot slot) const { return maps.at(static_cast<std::size_t>(slot)); }
};

}  // namespace highvane
