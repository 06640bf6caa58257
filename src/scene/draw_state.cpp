#include "scene/draw_state.h"

#include <algorithm>

namespace highvane::scene {
namespace {

bool is_plain(const Material& material) {
    const Material usual;
    const Map& base = material.map(MapSlot::base_color);
    const bool other_maps =
        std::ranges::any_of(material.maps, [&](const Map& map) { return map.texture && &map != &base; });
    const bool base_as_it_lies = !base.texture || base == Map{.texture = base.texture, .sampler = base.sampler};
    return !other_maps && base_as_it_lies && material.shading == usual.shading && material.emissive == usual.emissive &&
           material.specular == usual.specular && material.specular_color == usual.specular_color &&
           material.ior == usual.ior && material.vertex_color == usual.vertex_color &&
           material.flipbook == usual.flipbook;
}

Blending blending_of(Blend blend) {
    if (blend == Blend::none) return Blending::none;
    return blend == Blend::multiply ? Blending::multiply : Blending::over;
}

}  // namespace

MaterialNeeds needs_of(const Material& material) {
    const bool opaque = material.blend == Blend::none;
    const bool masked = material.alpha_cutoff.value_or(0) > 0;
    const bool animated = material.flipbook.frames_per_second != 0 ||
                          std::ranges::any_of(material.maps, [](const Map& map) { return map.scroll != Vec2{}; });
    const Map& normal = material.map(MapSlot::normal);
    return {.state = {.priority = material.priority,
                      .blending = blending_of(material.blend),
                      .masked = masked,
                      .plain = opaque && is_plain(material),
                      .double_sided = material.double_sided,
                      .depth_write = material.depth_write.value_or(opaque),
                      .depth_offset = material.depth_offset,
                      .casts_shadow = opaque || (masked && material.blend == Blend::alpha)},
            .tangent_uv_set = normal.texture ? std::optional(normal.uv_set) : std::nullopt,
            .animated_holes = masked && animated};
}

DrawState placed(DrawState state, Topology topology, bool mirrored, float opacity) {
    state.topology = topology;
    state.mirrored = mirrored;
    if (opacity < 1 && state.blending == Blending::none) {
        state.blending = Blending::over;
        state.depth_write = false;
    }
    if (opacity < 1 || topology != Topology::triangles) {
        state.plain = false;
        state.casts_shadow = false;
    }
    return state;
}

bool deforms(const Rigging& rigging, const Mesh& mesh) {
    return (rigging.skin && !mesh.influences.empty()) || (rigging.first_weight && !mesh.morph_targets.empty());
}

bool holds_color(MapSlot slot) {
    return slot == MapSlot::base_color || slot == MapSlot::emissive || slot == MapSlot::specular_color ||
           slot == MapSlot::sphere || slot == MapSlot::palette || slot == MapSlot::lightmap;
}

float map_cutoff(const Material& material) {
    constexpr float least_alpha = 1e-6F;
    return material.alpha_cutoff.value_or(0) / std::max(material.base_color.w, least_alpha);
}

assets::TexelUse texel_use(const Material& material, MapSlot slot, bool classic) {
    // Mip levels keep the coverage of an alpha test. Blending needs their true alpha instead.
    const bool tested = material.blend == Blend::none && map_cutoff(material) <= 1 &&
                        (slot == MapSlot::base_color || slot == MapSlot::palette_index);
    return {.srgb = !classic && holds_color(slot), .alpha_cutoff = tested ? map_cutoff(material) : 0};
}

bool is_rationed(const Material& material, MapSlot slot) {
    return slot != MapSlot::palette && slot != MapSlot::palette_index &&
           material.map(slot).sampler.mip != MipFilter::none;
}

std::optional<std::uint8_t> tangents_to_make(const Mesh& mesh, std::optional<std::uint8_t> needed) {
    return mesh.tangents.empty() && !mesh.dynamic ? needed : std::nullopt;
}

}  // namespace highvane::scene
