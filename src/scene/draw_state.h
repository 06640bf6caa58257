// What a part needs from the pipeline that draws it. Parts with equal states are drawn by one call, whatever their
// meshes, textures and colours.
#pragma once

#include <highvane/material.h>
#include <highvane/model.h>

#include "assets/packing/texels.h"

#include <compare>
#include <cstdint>
#include <optional>

namespace highvane::scene {

/// Alpha and additive blending are one state: the shader premultiplies, and additive surfaces give an alpha of 0.
enum class Blending : std::uint8_t { none, over, multiply };

/// The members are in the order that sorts states for drawing: opaque before alpha-tested.
struct DrawState {
    DrawLayer layer = DrawLayer::world;
    std::int8_t priority = 0;
    Blending blending = Blending::none;
    bool masked = false;
    bool impostor = false;
    bool uncut = false;  ///< It is masked, but all of it passes the test.
    /// Metallic-roughness factors and at most a base colour map: a much smaller shader will do.
    bool plain = true;
    bool terrain = false;
    bool deformed = false;  ///< Skinned or morphed.
    Topology topology = Topology::triangles;
    bool double_sided = false;
    bool mirrored = false;
    bool depth_write = true;
    std::int8_t depth_offset = 0;
    bool casts_shadow = true;
    bool seen = true;  ///< By cameras.
    auto operator<=>(const DrawState&) const = default;

    /// Whether the picture depends on when it is drawn. Such parts are sorted one by one, and never occlusion-culled.
    [[nodiscard]] bool ordered() const {
        return blending != Blending::none || priority != 0 || !depth_write || depth_offset != 0 ||
               topology != Topology::triangles || layer != DrawLayer::world;
    }
};

/// All that a material decides about the parts that use it.
struct MaterialNeeds {
    DrawState state;
    /// The UV set that tangents must follow, if it has a normal map.
    std::optional<std::uint8_t> tangent_uv_set;
    /// Its cut-outs change with time, and so do its shadows.
    bool animated_holes = false;
    bool operator==(const MaterialNeeds&) const = default;
};

MaterialNeeds needs_of(const Material& material);

/// The state of one part of one instance, from its material's.
DrawState placed(DrawState state, Topology topology, bool mirrored, float opacity);

bool deforms(const Rigging& rigging, const Mesh& mesh);

/// Whether a map's texture holds sRGB colours, as opposed to linear data.
bool holds_color(MapSlot slot);

/// The cutoff for alpha before the material's own factor multiplies it.
float map_cutoff(const Material& material);

assets::TexelUse texel_use(const Material& material, MapSlot slot, bool classic);

/// Whether the map's finest mip levels may be dropped to save memory. Indices and unfiltered texels may not.
bool is_rationed(const Material& material, MapSlot slot);

/// The UV set to make tangents from, if the material needs them and the mesh can be given them.
std::optional<std::uint8_t> tangents_to_make(const Mesh& mesh, std::optional<std::uint8_t> needed);

}  // namespace highvane::scene
