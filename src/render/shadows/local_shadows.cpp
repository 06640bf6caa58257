#include "render/shadows/local_shadows.h"

#include "render/visibility/tree_walk.h"

#include <algorithm>

namespace highvane::render {
namespace {

constexpr std::uint32_t cube_faces = 6;
/// A bulb's own glass casts nothing.
constexpr double shadow_near_metres = 0.02;
/// A map reaches this far past what it must hold, for the filter and the lift.
constexpr float rim_texels = 4;

/// A spot light of up to about 45 degrees from its axis needs one map. A wider one would waste most of its texels.
float zoom_of(const LightLook& look, std::uint32_t side) {
    const float cosine = (look.flags & light_is_spot) != 0 ? -look.cone_offset / look.cone_scale : 0;
    const float cotangent = cosine / max(std::sqrt(max(1 - cosine * cosine, 0.0F)), 0.01F);
    return max(cotangent, 1.0F) * (1 - 2 * rim_texels / static_cast<float>(side));
}

class Fingerprint {
public:
    template <class T>
    void add(const T& value) {
        value_ = value_ * 31 + std::hash<std::string_view>{}({reinterpret_cast<const char*>(&value), sizeof value});
    }
    [[nodiscard]] std::size_t value() const { return value_; }

private:
    std::size_t value_ = 0;
};

bool overlap(const WorldBox& a, const WorldBox& b) {
    return all(lessThanEqual(a.min, b.max)) && all(lessThanEqual(b.min, a.max));
}

void add_movers(Fingerprint& print, const GroupNode& node, const WorldBox& reach, const Tables& tables,
                std::optional<double> time) {
    if (!overlap(node.box, reach)) return;
    for (const auto& child : node.children) {
        if (child) add_movers(print, *child, reach, tables, time);
    }
    for (const GroupMember& member : node.members) {
        if (!overlap(tables.groups().box(member.item), reach)) continue;
        print.add(tables.items().rows()[member.item]);
        print.add(tables.shape_edits());
        if (time) print.add(*time);
    }
}

std::size_t contents_of(const Shot& shot, const Tables& tables, const LightRow& light, const WorldBox& reach,
                        float zoom) {
    Fingerprint print;
    print.add(reach);
    print.add(light.layers);
    print.add(vec4(zoom < 1 ? vec3(0) : light.look.direction, zoom));
    if (tables.meadows().has_moving_casters()) {
        print.add(shot.time);
        print.add(shot.eye.position);
        print.add(shot.scene.lighting.wind);
    }
    for (const auto& [key, tree] : tables.groups().trees()) {
        const bool may_play = key.posed || key.batch.state.masked;
        if (takes(Role::moving_casters, key))
            add_movers(print, tree.root(), reach, tables, may_play ? std::optional(shot.time) : std::nullopt);
    }
    return print.value();
}

}  // namespace

void LocalShadows::plan(const Shot& shot, const Tables& tables, const LightSelection& lights,
                        std::vector<CasterQuery>& queries) {
    shadows_.clear();
    layers_.clear();
    const auto disturbed = conditions_.update(shot, tables, shot.eye.layers);
    if (!disturbed || !maps_) slots_.clear();
    slots_.resize(lights.any_casts ? shot.settings.local_shadows : 0);
    if (slots_.empty()) return;
    side_ = shot.settings.shadow_size / 2;
    near_ = static_cast<float>(shadow_near_metres * shot.scene.space.units_per_metre);
    for (Slot& slot : slots_) {
        const auto touched = [&](const WorldBox& box) { return overlap(box, slot.reach); };
        if (slot.light != no_index && std::ranges::any_of(disturbed.value(), touched)) slot = {};
    }

    for (const auto& [light, strength] : lights.casting) {
        const std::size_t index = slot_for(light, lights);
        const LightRow& row = tables.lights().rows()[light];
        const LightShadow& shadow = shadows_.emplace_back(
            LightShadow{light, static_cast<uint>(index) * cube_faces, strength, zoom_of(row.look, side_)});
        const WorldBox& reach = tables.lights().groups().box(light);
        const Slot wanted{light, reach, contents_of(shot, tables, row, reach, shadow.zoom)};
        const Slot held = std::exchange(slots_[index], wanted);
        if (held.light != light || held.contents != wanted.contents) add_maps(shot, tables, shadow, queries);
    }
    if (!layers_.empty()) return;
    layers_.push_back({.query = queries.size(), .afresh = false});
    queries.push_back({.role = Role::all_casters});
}

/// Its own, else an empty one, else one whose light no longer casts.
std::size_t LocalShadows::slot_for(std::uint32_t light, const LightSelection& lights) const {
    const auto cost = [&](const Slot& slot) {
        if (slot.light == light || slot.light == no_index) return slot.light == light ? 0 : 1;
        return std::ranges::find(lights.casting, slot.light, &CastingLight::light) == lights.casting.end() ? 2 : 3;
    };
    return std::ranges::min_element(slots_, {}, cost) - slots_.begin();
}

void LocalShadows::add_maps(const Shot& shot, const Tables& tables, const LightShadow& shadow,
                            std::vector<CasterQuery>& queries) {
    const LightRow& light = tables.lights().rows()[shadow.light];
    for (std::uint32_t face = 0; face < (shadow.zoom < 1 ? cube_faces : 1); ++face) {
        vec3 forward(0);
        forward[static_cast<int>(face / 2)] = face % 2 == 0 ? 1 : -1;
        const LightMap map{tables.lights().position(shadow.light),
                           map_axes(shadow.zoom < 1 ? forward : light.look.direction),
                           shadow.zoom,
                           light.range,
                           side_,
                           light.layers};
        const mat4 rows(vec4(map.axes[0] * map.zoom, 0), vec4(map.axes[1] * map.zoom, 0), vec4(0, 0, 0, near_),
                        vec4(map.axes[2], 0));
        layers_.push_back({.layer = shadow.first_layer + face,
                           .query = queries.size(),
                           .to_clip = transpose(rows),
                           .drawn = {.size = {side_, side_}}});
        queries.push_back({caster_viewpoint(shot, tables.items().grid(), map), Role::all_casters,
                           shot.scene.lights.id_at(shadow.light)});
    }
}

void LocalShadows::draw(gpu::Frame& frame, const CasterInputs& inputs) {
    if (slots_.empty()) {
        maps_ = {};
        return;
    }
    maps_.ensure(frame.device(), {.size = {side_, side_},
                                  .format = gpu::Format::depth32,
                                  .source = gpu::TextureSource::drawing,
                                  .shape = gpu::TextureShape::array,
                                  .layers = static_cast<std::uint32_t>(slots_.size()) * cube_faces});
    draw_casters(frame, "local_shadows", maps_, layers_, false, inputs);
    frame.count("local_shadows", {.shadow_lights = shadows_.size()});
}

void LocalShadows::describe(LocalLightConstants& constants) const {
    constants.shadow_texel = side_ > 0 ? 1 / static_cast<float>(side_) : 0;
    constants.shadow_near = near_;
}

}  // namespace highvane::render
