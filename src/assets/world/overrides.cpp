#include "assets/world/overrides.h"

#include <cmath>

namespace highvane::files {
namespace {

/// In the order of MapSlot.
constexpr auto slot_names =
    std::to_array<std::string_view>({"base_color", "metallic_roughness", "normal", "occlusion", "emissive", "specular",
                                     "specular_color", "detail", "sphere", "palette_index", "palette", "lightmap"});
static_assert(slot_names.size() == map_slot_count);

void read_rank(const Json& json, std::int8_t& out) {
    if (!json) return;
    const double value = json.number(-128, 127);
    if (value != std::floor(value)) json.fail("expected a whole number, not {}", value);
    out = static_cast<std::int8_t>(value);
}

void read_layout(const Json& json, Map& map) {
    json.allow_keys(
        {"image", "uv_set", "offset", "rotation", "scale", "scroll", "magnify", "minify", "mip", "wrap_u", "wrap_v"});
    if (const Json set = json["uv_set"]) map.uv_set = static_cast<std::uint8_t>(set.whole(1));
    json["offset"].read(map.offset);
    json["rotation"].read(map.rotation);
    json["scale"].read(map.scale);
    json["scroll"].read(map.scroll);
    const Json::Choices<Filter> filters = {{"nearest", Filter::nearest}, {"linear", Filter::linear}};
    json["magnify"].read(map.sampler.magnify, filters);
    json["minify"].read(map.sampler.minify, filters);
    json["mip"].read(map.sampler.mip,
                     {{"none", MipFilter::none}, {"nearest", MipFilter::nearest}, {"linear", MipFilter::linear}});
    const Json::Choices<Wrap> wraps = {{"repeat", Wrap::repeat}, {"mirror", Wrap::mirror}, {"clamp", Wrap::clamp}};
    json["wrap_u"].read(map.sampler.wrap_u, wraps);
    json["wrap_v"].read(map.sampler.wrap_v, wraps);
}

void read_maps(const Json& maps, MaterialData& data, Loader& loader, Warnings& warnings) {
    maps.allow_keys(slot_names);
    for (std::size_t index = 0; index < map_slot_count; ++index) {
        const auto slot = static_cast<MapSlot>(index);
        Json json = maps[slot_names.at(index)];
        if (json.type() == Json::Type::object) {
            read_layout(json, data.material.map(slot));
            json = json["image"];
        }
        if (!json.written()) continue;
        data.images.erase(slot);
        if (!json) continue;
        const Path path = loader.resolve(json, std::string(json.string()));
        const SharedImage image =
            texture_or_warning(warnings, [&] { return json.blame([&] { return expect_flat(loader.image(path)); }); });
        if (image) data.images[slot] = image;
    }
}

void read_shading(const Json& json, Material& material) {
    json["shading"].read(material.shading, {{"metallic_roughness", Shading::metallic_roughness},
                                            {"specular_glossiness", Shading::specular_glossiness},
                                            {"blinn_phong", Shading::blinn_phong},
                                            {"unlit", Shading::unlit}});
    if (const Json color = json["base_color"]) {
        const Json::Children channels = color.items();
        if (channels.size() != 3 && channels.size() != 4) color.fail("expected 3 or 4 numbers");
        channels[0].read(material.base_color.x, 0);
        channels[1].read(material.base_color.y, 0);
        channels[2].read(material.base_color.z, 0);
        channels[3].read(material.base_color.w, 0, 1);
    }
    json["metallic"].read(material.metallic, 0, 1);
    json["roughness"].read(material.roughness, 0, 1);
    read_color(json["emissive"], material.emissive);
    json["normal_scale"].read(material.normal_scale);
    json["occlusion_strength"].read(material.occlusion_strength, 0, 1);
    json["specular"].read(material.specular, 0, 1);
    read_color(json["specular_color"], material.specular_color);
    json["ior"].read(material.ior, 1);
    json["glossiness"].read(material.glossiness, 0, 1);
    json["shininess"].read(material.shininess, 0);
    read_color(json["sphere_color"], material.sphere_color);
    json["lightmap_intensity"].read(material.lightmap_intensity, 0);
    json["vertex_color"].read(
        material.vertex_color,
        {{"diffuse", VertexColor::diffuse}, {"emission", VertexColor::emission}, {"ignored", VertexColor::ignored}});
    if (const Json flipbook = json["flipbook"]) read_flipbook(flipbook, material.flipbook);
}

void read_draw_state(const Json& json, Material& material) {
    json["double_sided"].read(material.double_sided);
    if (const Json cutoff = json["alpha_cutoff"]; cutoff.written()) {
        material.alpha_cutoff.reset();
        if (cutoff) cutoff.read(material.alpha_cutoff.emplace(), 0, 1);
    }
    json["blend"].read(
        material.blend,
        {{"none", Blend::none}, {"alpha", Blend::alpha}, {"additive", Blend::additive}, {"multiply", Blend::multiply}});
    if (const Json write = json["depth_write"]; write.written()) {
        material.depth_write = write ? std::optional(write.boolean()) : std::nullopt;
    }
    read_rank(json["depth_offset"], material.depth_offset);
    read_rank(json["priority"], material.priority);
}

void apply_override(const Json& json, MaterialData& data, Loader& loader, Warnings& warnings) {
    json.allow_keys({"shading",        "base_color",   "metallic",           "roughness",
                     "emissive",       "normal_scale", "occlusion_strength", "specular",
                     "specular_color", "ior",          "glossiness",         "shininess",
                     "sphere_color",   "vertex_color", "flipbook",           "double_sided",
                     "alpha_cutoff",   "blend",        "depth_write",        "depth_offset",
                     "priority",       "maps",         "lightmap_intensity"});
    read_shading(json, data.material);
    read_draw_state(json, data.material);
    if (const Json maps = json["maps"]) read_maps(maps, data, loader, warnings);
}

}  // namespace

void read_flipbook(const Json& json, Flipbook& flipbook) {
    json.allow_keys({"columns", "rows", "frames_per_second"});
    const auto read_side = [](const Json& side, std::uint16_t& out) {
        if (side && side.positive() > 0) out = static_cast<std::uint16_t>(side.whole(max_image_side));
    };
    read_side(json["columns"], flipbook.columns);
    read_side(json["rows"], flipbook.rows);
    json["frames_per_second"].read(flipbook.frames_per_second, 0);
}

void read_color(const Json& json, Vec3& out) {
    json.read(out);
    if (out.x < 0 || out.y < 0 || out.z < 0) json.fail("a colour cannot be negative");
}

void apply_overrides(const Json& overrides, std::span<MaterialData> materials, Loader& loader, Warnings& warnings) {
    for (MaterialData& data : materials) {
        if (const Json json = overrides[data.material.name]) apply_override(json, data, loader, warnings);
    }
}

void check_overrides(const Json& overrides, const std::set<std::string_view>& names, Loader& loader,
                     Warnings& warnings) {
    std::set<std::string_view> seen;
    const Json::Children members = overrides.members();
    for (const Json json : members) {
        if (!seen.insert(json.key()).second) overrides.fail("{} is given twice", quote(json.key()));
        if (names.contains(json.key())) continue;
        overrides.fail_unknown("material", json.key(), std::vector(names.begin(), names.end()));
    }
    // This also decodes their images, on all cores.
    for_each_index(members.size(), [&](std::size_t index) {
        MaterialData trial;
        apply_override(members[index], trial, loader, warnings);
    });
}

void apply_sidecar(const Path& model, std::span<MaterialData> materials, Loader& loader, Warnings& warnings) {
    const Path path = Path(model).replace_extension(".materials.json");
    const std::optional<Bytes> text = loader.read_if_there(path, max_json_bytes);
    if (!text) return;
    const JsonFile file(path, *text);
    check_format_version(file.root());
    file.root().allow_keys({"highvane", "materials"});
    std::set<std::string_view> names;
    for (const MaterialData& data : materials) names.insert(data.material.name);
    check_overrides(file.root()["materials"], names, loader, warnings);
    apply_overrides(file.root()["materials"], materials, loader, warnings);
}

}  // namespace highvane::files
