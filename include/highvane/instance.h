// One placed copy of a model. Copies are batched automatically, whatever their tints, palettes and materials.
#pragma once

#include <highvane/handle.h>
#include <highvane/math.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace highvane {

/// A camera draws an instance if their masks share a bit.
using LayerMask = std::uint32_t;
inline constexpr LayerMask all_layers = ~LayerMask{0};

/// Either kind can be moved. Movers are grouped apart, so that they disturb nothing that stands still.
enum class Mobility : std::uint8_t { fixed, moving };

/// For each layer of a palette-tinted texture, its row in the palette.
using PaletteRows = std::array<std::uint8_t, 16>;

struct MaterialOverride {
    std::size_t part = 0;  ///< Into the model's parts.
    MaterialId material{};
};

struct Instance {
    ModelId model{};
    Transform transform{};
    Vec3 tint{1, 1, 1};  ///< Multiplies the base colour.
    float opacity = 1;   ///< Below 1 the instance is blended, and neither occludes nor casts a shadow.
    Mobility mobility = Mobility::fixed;
    LayerMask layers = 1;
    std::string name{};
    std::uint64_t tag = 0;  ///< The host's own; the library only stores it.
    PaletteRows palette{};
    std::vector<MaterialOverride> materials{};
};

}  // namespace highvane
