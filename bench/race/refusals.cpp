#include "refusals.h"

#include "measure/refuse.h"
#include "measure/vectors.h"

#include <fmt/ranges.h>

#include <map>

namespace highvane::race {
namespace {

class Lacks {
public:
    /// Each feature, with the first place where it is used.
    std::map<std::string_view, std::string> found;

    void check(const World& world, const Camera& camera) {
        note(world.instances.empty(), "a world without instances");
        note(!world.terrains.empty(), "terrain");
        note(!world.scatters.empty(), "scatter");
        note(!world.waters.empty(), "water");
        note(!world.sprites.empty() || !world.emitters.empty(), "sprites and particles");
        note(!world.streamed.empty(), "streamed worlds");
        note(camera.height || camera.view || camera.projection, "cameras without a plain perspective");
        note(camera.layers != all_layers, "layers");
        check(world.lighting);
        check_each(world.models, "models");
        check_each(world.instances, "instances");
        check_each(world.lights, "lights");
    }

private:
    void note(bool used, std::string_view feature) {
        if (used) found.try_emplace(feature, place_);
    }

    void check_each(const auto& items, std::string_view list) {
        for (std::size_t index = 0; index < items.size(); ++index) {
            place_ = fmt::format(" ({}[{}])", list, index);
            check(items[index]);
        }
    }

    void check(const Lighting& lighting) {
        note(lighting.fog.has_value(), "fog");
        note(lighting.sky.has_value(), "a sky");
        note(lighting.environment || lighting.source == LightSource::environment, "environment light");
        note(lighting.classic, "classic lighting");
        note(lighting.auto_shadows, "shadows of local lights");
        note(lighting.rain > 0 || lighting.snow > 0, "rain and snow");
        note(lighting.sun && lighting.sun->layers != all_layers, "layers");
    }

    void check(const ModelData& model) {
        for (const PartData& part : model.parts) {
            const Mesh& mesh = model.meshes.at(part.mesh);
            note(static_cast<bool>(part.rigging), "rigged models");
            note(mesh.topology != Topology::triangles, "lines and points");
            note(mesh.normals.empty(), "meshes without normals");
            check(model.materials.at(part.material));
        }
    }

    void check(const MaterialData& data) {
        const Material& material = data.material;
        const Material plain;
        note(material.shading != Shading::metallic_roughness, "shading other than metallic-roughness");
        note(material.specular != plain.specular || material.specular_color != plain.specular_color ||
                 material.ior != plain.ior,
             "specular factors");
        note(material.blend != Blend::none, "blending");
        note(material.emissive != Vec3{}, "emission");
        note(material.vertex_color != VertexColor::diffuse, "vertex colours other than diffuse");
        note(material.flipbook != plain.flipbook, "flipbooks");
        note(material.depth_offset != 0 || material.priority != 0 || !material.depth_write.value_or(true), "decals");
        for (const auto& [slot, image] : data.images) {
            note(slot != MapSlot::base_color && slot != MapSlot::normal, "maps other than base colour and normal");
            note(material.map(slot).sampler != Sampler{}, "samplers other than trilinear and repeating");
            note(material.map(slot) != Map{.sampler = material.map(slot).sampler}, "moved textures and second UV sets");
            note(image->format != PixelFormat::rgba8, "compressed and float images");
        }
    }

    void check(const WorldInstance& placed) {
        const Instance& instance = placed.instance;
        note(placed.parent.has_value(), "parents");
        note(placed.animation.has_value(), "animations");
        note(instance.opacity < 1, "blending");
        note(!instance.visible, "hidden instances");
        note(instance.layers == 0 || instance.draw_layer != DrawLayer::world, "layers");
        note(instance.casts_shadow != Casting::on || !instance.receives_shadow, "shadow switches on instances");
        note(glm::determinant(tools::matrix_of(instance.transform)) < 0, "mirrored instances");
        for (const TransformKey& key : instance.keys) {
            note(key.rotation != instance.transform.rotation || key.scale != instance.transform.scale,
                 "keys that turn or scale");
        }
    }

    void check(const WorldLight& placed) {
        const Light& light = placed.light;
        note(placed.parent.has_value(), "parents");
        note(light.kind != LightKind::point, "spot and fill lights");
        note(!light.range || light.falloff != Falloff{}, "lights without a range or with their own falloff");
        note(light.shadows || light.shadow_only, "shadows of local lights");
        note(light.layers != all_layers, "layers");
    }

    std::string place_;
};

}  // namespace

void refuse_what_the_peer_lacks(const World& world, const Camera& camera, std::string_view input) {
    Lacks lacks;
    lacks.check(world, camera);
    std::vector<std::string> lines;
    lines.reserve(lacks.found.size());
    for (const auto& [feature, place] : lacks.found) lines.push_back(fmt::format("{}{}", feature, place));
    if (!lines.empty()) tools::refuse("{}: the peer cannot draw {}", input, fmt::join(lines, "; "));
}

}  // namespace highvane::race
