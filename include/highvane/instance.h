// One placed copy of a model. Copies are batched automatically, whatever their tints, palettes and materials.
#pragma once

#include <highvane/animation.h>
#include <highvane/handle.h>
#include <highvane/math.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace highvane {

/// A camera draws an instance if their masks share a bit.
using LayerMask = std::uint32_t;
inline constexpr LayerMask all_layers = ~LayerMask{0};

/// The shadows of fixed instances are kept from frame to frame, and movers are grouped apart so that they disturb
/// nothing that stands still. A fixed instance needs a fixed parent, or none.
enum class Mobility : std::uint8_t { fixed, moving };

enum class Casting : std::uint8_t {
    on,
    off,
    only,  ///< It casts a shadow and is not seen itself.
};

/// A view draws these in order, and each covers those before it. The first and the last follow the camera, and cast no
/// shadows. They are sorted on the CPU, and so are meant for a few things.
enum class DrawLayer : std::uint8_t {
    /// A sky: placed around the camera along the world's axes, at any size, and with no fog, shadows or local lights.
    background,
    world,
    /// Hands and tools: placed as if the camera stood upright at the origin, looking along -Z (+Y if Z is up). They are
    /// lit where they then are, seen from 1 cm on through `Camera::foreground_fov`, and hide nothing from culling.
    foreground,
};

/// For each layer of a palette-tinted texture, its row in the palette.
using PaletteRows = std::array<std::uint8_t, 16>;

struct MaterialOverride {
    std::size_t part = 0;  ///< Into the model's parts.
    MaterialId material{};
};

struct TransformKey {
    double time = 0;  ///< In seconds.
    Position position{};
    Quaternion rotation{};
    Vec3 scale{1, 1, 1};
};

struct Instance {
    ModelId model{};        ///< Without one, it only carries its children.
    Transform transform{};  ///< To its parent, or to the world.
    Vec3 tint{1, 1, 1};     ///< Multiplies the base colour.
    float opacity =
        1;  ///< Children inherit it. Below 1 the instance is blended, and neither occludes nor casts a shadow.
    Mobility mobility = Mobility::fixed;
    LayerMask layers = 1;
    std::string name{};
    std::uint64_t tag = 0;  ///< The host's own; the library only stores it.
    PaletteRows palette{};
    std::vector<MaterialOverride> materials{};

    InstanceId parent{};
    std::optional<JointIndex> joint{};  ///< Of the skeleton that moves the parent. The instance must be a moving one.
    bool visible = true;                ///< A hidden instance hides its children too.
    bool warn_if_moved = true;          ///< Moving a fixed instance that has been drawn works, but gives one warning.
    /// If its skeleton is not the model's own, joints are matched by name.
    PoseId pose{};
    /// A path, in order of time, that a moving instance follows in straight lines and repeats from time 0 to its last
    /// key. It takes the place of the transform's position, rotation and scale.
    std::vector<TransformKey> keys{};

    Casting casts_shadow = Casting::on;
    bool receives_shadow = true;
    /// Its place in a lightmap that many instances share: the second UV set is scaled, and then offset.
    Vec2 lightmap_scale{1, 1};
    Vec2 lightmap_offset{};
    DrawLayer draw_layer = DrawLayer::world;  ///< With a parent, the parent's applies.
    /// The cells that it is in, of which `outside` may be one. Without any, each part's bounds decide.
    std::vector<CellId> cells{};
};

}  // namespace highvane
