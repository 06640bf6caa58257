#include "render/tables/materials.h"

#include "core/math.h"
#include "render/tables/halves.h"

#include <bit>

namespace highvane::render {
namespace {

static_assert(map_count == map_slot_count && palette_map == static_cast<uint>(MapSlot::palette));

MapPlacement placement_of(const Map& map) {
    const float sine = std::sin(glm::radians(map.rotation));
    const float cosine = std::cos(glm::radians(map.rotation));
    return {{cosine * map.scale.x, -sine * map.scale.x, sine * map.scale.y, cosine * map.scale.y},
            to_glm(map.offset),
            to_glm(map.scroll)};
}

template <class Enum, std::size_t count>
uint bit_for(Enum value, const std::array<uint, count>& bits) {
    return bits.at(static_cast<std::size_t>(value));
}

uint features_of(const Material& material) {
    const Material usual;
    const bool usual_specular = material.shading == usual.shading && material.specular == usual.specular &&
                                material.specular_color == usual.specular_color && material.ior == usual.ior;
    return bit_for(material.shading, std::array{0U, shades_glossiness, shades_blinn_phong, shades_unlit}) |
           bit_for(material.vertex_color, std::array{colors_diffuse, colors_emission, 0U}) |
           bit_for(material.blend, std::array{0U, blends_alpha, blends_additive, blends_multiply}) |
           (material.emissive != usual.emissive ? has_emission : 0) | (usual_specular ? 0 : has_specular) |
           (material.flipbook != usual.flipbook ? moves_maps : 0);
}

void set_specular(MaterialRow& row, const Material& material) {
    row.specular_color = to_glm(material.specular_color);
    row.specular = material.shading == Shading::blinn_phong ? material.shininess : material.glossiness;
    if (material.shading != Shading::metallic_roughness) return;
    const float ratio = (material.ior - 1) / (material.ior + 1);
    row.specular_color *= ratio * ratio;
    row.specular = min(material.specular, 1.0F);
}

PaletteMap palette_of(const Shot& shot, const Material& material, const scene::DrawState& state) {
    const Map& map = material.map(MapSlot::base_color);
    if (!state.plain || state.masked || !map.texture || shot.scene.lighting.classic ||
        shot.scene.dynamic_textures.contains(map.texture.index) ||
        std::ranges::count(shot.feeds, map.texture, &Feed::texture) > 0)
        return {};
    const SharedImage& image = shot.scene.textures[map.texture];
    return assets::may_be_palette(*image) ? PaletteMap{image, map.sampler} : PaletteMap{};
}

/// Adds the materials that use the textures in these slots, and leaves `slots` sorted.
void add_users(const scene::State& scene, std::vector<std::uint32_t> textures, std::vector<std::uint32_t>& slots) {
    if (textures.empty()) return;
    std::ranges::sort(textures);
    const auto changed = [&](const Map& map) {
        return map.texture && std::ranges::binary_search(textures, map.texture.index);
    };
    scene.materials.for_each([&](MaterialId id, const Material& material) {
        if (std::ranges::any_of(material.maps, changed)) slots.push_back(id.index);
    });
    std::ranges::sort(slots);
    slots.erase(std::ranges::unique(slots).begin(), slots.end());
}

}  // namespace

std::vector<std::uint32_t> Materials::update(gpu::Frame& frame, const Shot& shot) {
    std::vector<std::uint32_t> regrouped = take_in(frame, shot, changed_slots(shot));
    add_users(shot.scene, textures_.revise(frame, shot), regrouped);
    return regrouped;
}

std::vector<std::uint32_t> Materials::take_in(gpu::Frame& frame, const Shot& shot, std::vector<std::uint32_t> slots) {
    const scene::State& scene = shot.scene;
    std::vector<std::uint32_t> regrouped;
    if (slots.empty()) return regrouped;

    for (const std::uint32_t slot : slots) {
        Entry& entry = grown_to(entries_, slot);
        const MaterialId id = scene.materials.id_at(slot);
        Entry next{id};
        if (id) {
            const Material& material = scene.materials[id];
            const scene::MaterialNeeds needs = scene::needs_of(material);
            next = {id, needs, hold_textures(shot, material), palette_of(shot, material, needs.state)};
        }
        const bool alike = entry.needs == next.needs && entry.palette == next.palette && !next.needs.state.masked;
        if (id && entry.id == id && !alike) regrouped.push_back(slot);
        entry = std::move(next);
    }
    textures_.upload(frame, scene.ready);

    std::erase_if(slots, [&](std::uint32_t slot) { return !entries_[slot].id; });
    write(frame, scene, slots);
    return regrouped;
}

void Materials::restock(gpu::Frame& frame, const Shot& shot, std::span<const StepChange> changes) {
    if (changes.empty()) return;
    const std::set<std::uint32_t> changed = textures_.restock(frame, changes);
    const auto is_changed = [&](const Textures::Hold& texture) { return texture && changed.contains(*texture); };
    std::vector<std::uint32_t> slots;
    for (const Entry& entry : entries_) {
        if (std::ranges::any_of(entry.textures, is_changed)) slots.push_back(entry.id.index);
    }
    write(frame, shot.scene, slots);
    frame.flush_uploads();
}

void Materials::write(gpu::Frame& frame, const scene::State& scene, std::span<const std::uint32_t> slots) {
    ++rewrites_;
    for (const std::uint32_t slot : slots) {
        Entry& entry = entries_[slot];
        const MaterialRow row = row_of(scene, scene.materials[entry.id], entry.textures);
        entry.row = row_store_.hold({std::bit_cast<RowKey::first_type>(row), share_ ? MaterialId{} : entry.id});
    }
    const auto fresh = row_store_.take_fresh();
    row_store_.sweep([&](std::uint32_t row) { row_slots_.give_back(row); });
    for (const auto& [key, row] : fresh) rows_.set(*row = row_slots_.take(), std::bit_cast<MaterialRow>(key->first));

    for (const std::uint32_t slot : slots) {
        const Material& material = scene.materials[entries_[slot].id];
        const std::uint32_t row = *entries_[slot].row;
        const HeldTextures& maps = entries_[slot].textures;
        entries_[slot].uncut = entries_[slot].needs.state.masked && scene::map_cutoff(material) <= 1 &&
                               !maps[palette_index_map] &&
                               (!maps[base_color_map] || textures_.uncut(*maps[base_color_map]));
        heads_.set(slot, {.color = to_halves({vec3(to_glm(material.base_color)), 1}),
                          .rest = rows_.address_of(row),
                          .factors = {upper_half(material.metallic), upper_half(material.roughness),
                                      upper_half(scene::map_cutoff(material))},
                          .base_texture = rows_[row].textures[base_color_map]});
    }
    rows_.upload(frame);
    heads_.upload(frame);
}

std::vector<std::uint32_t> Materials::changed_slots(const Shot& shot) {
    const scene::State& scene = shot.scene;
    if (share_ != shot.settings.material_dedup || classic_ != scene.lighting.classic) material_cursor_ = {};
    share_ = shot.settings.material_dedup;
    classic_ = scene.lighting.classic;
    std::vector<std::uint32_t> slots = scene.materials.changes().read(material_cursor_);
    add_users(scene, texture_changes_.read(shot), slots);
    return slots;
}

Materials::HeldTextures Materials::hold_textures(const Shot& shot, const Material& material) {
    HeldTextures held;
    for (uint slot = 0; slot < map_count; ++slot) {
        const auto which = static_cast<MapSlot>(slot);
        if (const TextureId id = material.map(which).texture) {
            held.at(slot) = textures_.hold(shot, id, scene::texel_use(material, which, classic_),
                                           scene::is_rationed(material, which));
        }
    }
    return held;
}

std::uint32_t Materials::texture_word(const Textures::Hold& texture, const Sampler& sampler) {
    return texture ? *texture | textures_.set().add(sampler) << sampler_shift : no_texture;
}

MaterialRow Materials::row_of(const scene::State& scene, const Material& material, const HeldTextures& textures) {
    const Flipbook& flipbook = material.flipbook;
    MaterialRow row{.emissive = to_glm(material.emissive),
                    .features = features_of(material),
                    .sphere_color = to_glm(material.sphere_color),
                    .normal_scale = material.normal_scale,
                    .flipbook = {flipbook.columns, flipbook.rows, flipbook.frames_per_second},
                    .occlusion_strength = material.occlusion_strength,
                    .alpha = material.base_color.w,
                    .lightmap_intensity = material.lightmap_intensity};
    set_specular(row, material);
    for (uint slot = 0; slot < map_count; ++slot) {
        const Map& map = material.maps.at(slot);
        row.textures.at(slot) = texture_word(textures.at(slot), map.sampler);
        if (!map.texture) continue;
        row.features |= 1U << slot;
        if (map != Map{.texture = map.texture, .sampler = map.sampler}) row.features |= moves_maps;
        row.placements.at(slot) = placement_of(map);
        row.second_uv_maps |= uint{map.uv_set} << slot;
    }
    const TextureId normal = material.map(MapSlot::normal).texture;
    if (normal && scene.textures[normal]->format == PixelFormat::bc5) row.features |= normal_lacks_z;
    const Sampler& indexing = material.map(MapSlot::palette_index).sampler;
    row.palette_layer_texture =
        texture_word(textures[palette_index_map],
                     {Filter::nearest, Filter::nearest, MipFilter::none, indexing.wrap_u, indexing.wrap_v});
    return row;
}

}  // namespace highvane::render
