#include "scene/checks.h"

#include "scene/hierarchy.h"
#include "scene/limits.h"

#include <algorithm>
#include <bit>

namespace highvane::scene {
namespace {

void check_direction(std::string_view name, Vec3 direction) {
    check_each(name, direction, -largest);
    if (direction == Vec3{}) fail("{} is zero", name);
}

void check_position(std::string_view name, const Position& position, const Space& space) {
    const double reach = world_reach_metres * space.units_per_metre;
    check_each(name, position, -reach, reach);
}

template <class Vector>
void check_attribute(std::string_view name, const std::vector<Vector>& values, std::size_t vertex_count) {
    if (!values.empty() && values.size() != vertex_count) {
        fail("mesh: {} has {} entries for {} vertices", name, values.size(), vertex_count);
    }
    for (std::size_t i = 0; i < values.size(); ++i) {
        within([&] { return fmt::format("mesh: vertex {}", i); }, [&] { check_each(name, values[i], -largest); });
    }
}

void check_image(std::string_view name, const Image& image) {
    const auto [width, height] = image.size;
    if (width == 0 || height == 0 || width > max_image_side || height > max_image_side) {
        fail("{}: its size is {}x{}, and each side must be from 1 to {}", name, width, height, max_image_side);
    }
    if (image.format > PixelFormat::bc7) fail("{}: its format is not a PixelFormat", name);
    if (image.levels == 0 || image.levels > static_cast<std::uint32_t>(std::bit_width(std::max(width, height)))) {
        fail("{}: a {}x{} image cannot have {} levels", name, width, height, image.levels);
    }
    if (image.faces != 1 && (image.faces != 6 || width != height)) fail("{}: a cube map needs 6 square faces", name);
    if (const std::size_t needed = image.level_offset(image.levels); image.bytes.size() != needed) {
        fail("{}: it has {} bytes, and its size and format need {}", name, image.bytes.size(), needed);
    }
}

void check(const Map& map, const State& state) {
    if (map.texture) state.textures.check(map.texture);
    check_range("a map's uv_set", map.uv_set, 0, 1);
    check_each("a map's offset", map.offset, -largest);
    check_each("a map's scale", map.scale, -largest);
    check_each("a map's scroll", map.scroll, -largest);
    check_range("a map's rotation", map.rotation, -largest);
}

void check_values(const Material& material) {
    check_each("base_color", material.base_color);
    check_each("emissive", material.emissive);
    check_each("specular_color", material.specular_color);
    check_each("sphere_color", material.sphere_color);
    check_range("metallic", material.metallic, 0, 1);
    check_range("roughness", material.roughness, 0, 1);
    check_range("glossiness", material.glossiness, 0, 1);
    check_range("occlusion_strength", material.occlusion_strength, 0, 1);
    check_range("normal_scale", material.normal_scale, -largest);
    check_range("specular", material.specular);
    check_range("lightmap_intensity", material.lightmap_intensity);
    check_range("ior", material.ior);
    check_range("shininess", material.shininess);
    check_range("alpha_cutoff", material.alpha_cutoff.value_or(0));
    check_range("flipbook.columns", material.flipbook.columns, 1);
    check_range("flipbook.rows", material.flipbook.rows, 1);
    check_range("flipbook.frames_per_second", material.flipbook.frames_per_second);
}

void check_keys(const Instance& instance, const Space& space) {
    if (instance.keys.empty()) return;
    if (instance.mobility == Mobility::fixed) fail("it has keys, so its mobility must be `moving`");
    for (const TransformKey& key : instance.keys) {
        check_range("a key's time", key.time, -largest);
        scene::check(Transform{key.position, key.rotation, key.scale}, space);
    }
    if (!std::ranges::is_sorted(instance.keys, {}, &TransformKey::time)) fail("the times of its keys fall");
}

}  // namespace

void check(const Space& space) {
    check_range("units_per_metre", space.units_per_metre, 1e-6, 1e6);
}

void check(const Mesh& mesh) {
    const std::size_t vertices = mesh.positions.size();
    check_attribute("positions", mesh.positions, vertices);
    check_attribute("normals", mesh.normals, vertices);
    check_attribute("tangents", mesh.tangents, vertices);
    check_attribute("uvs[0]", mesh.uvs[0], vertices);
    check_attribute("uvs[1]", mesh.uvs[1], vertices);
    check_attribute("colors", mesh.colors, vertices);
    check_deformation(mesh);
    for (const std::uint32_t index : mesh.indices) {
        if (index >= vertices) fail("mesh: index {} is past the last of {} vertices", index, vertices);
    }
    const std::size_t corners = mesh.indices.empty() ? vertices : mesh.indices.size();
    if (corners % corners_of(mesh.topology) != 0) {
        fail("mesh: its {} corners are not a multiple of {}", corners, corners_of(mesh.topology));
    }
}

void check_texture(const Image& image) {
    check_image("texture", image);
    if (image.faces != 1) fail("texture: a material cannot use a cube map; only an environment can");
}

void check_assets(const ModelData& data) {
    for (const Mesh& mesh : data.meshes) check(mesh);
    for (const MaterialData& each : data.materials) {
        within([&] { return named("material", each.material.name); },
               [&] {
                   check_values(each.material);
                   check_range("a map's uv_set", each.material.map(MapSlot::normal).uv_set, 0, 1);
               });
        for (const auto& [slot, image] : each.images) {
            if (image) check_texture(*image);
        }
    }
    for (const PartData& part : data.parts) {
        if (part.mesh >= data.meshes.size() || part.material >= data.materials.size())
            fail("{}: it names a mesh or material that the model lacks", named("part", part.name));
    }
}

void check(const Transform& transform, const Space& space) {
    check_position("position", transform.position, space);
    check_each("scale", transform.scale, -largest);
    for (const Vec3& column : transform.basis) check_each("basis", column, -largest);
    check_rotation(transform.rotation);
}

void check(const Lighting& lighting) {
    check_each("ambient", lighting.ambient);
    check_each("background", lighting.background);
    if (const auto& sun = lighting.sun) {
        check_direction("sun.direction", sun->direction);
        check_each("sun.color", sun->color);
        check_range("sun.intensity", sun->intensity);
        check_range("sun.shadow_distance", sun->shadow_distance.value_or(0));
    }
    if (const auto& fog = lighting.fog) {
        check_each("fog.color", fog->color);
        check_range("fog.start", fog->start, -largest);
        check_range("fog.end", fog->end, -largest);
        if (fog->end <= fog->start) fail("fog.end ({}) must be beyond fog.start ({})", fog->end, fog->start);
        check_range("fog.density", fog->density.value_or(0));
        check_range("fog.thinning_height", fog->thinning_height.value_or(1), 1 / largest);
        check_range("fog.base", fog->base, -largest);
        if (fog->thinning_height && !fog->density) fail("fog.thinning_height needs fog.density");
    }
    check_each("wind", lighting.wind, -largest);
    check_range("rain", lighting.rain, 0, 1);
    check_range("snow", lighting.snow, 0, 1);
    if (const auto& sky = lighting.sky) {
        check_range("sky.hour", sky->hour, -largest);
        check_range("sky.hours_a_second", sky->hours_a_second, -24, 24);
        check_range("sky.latitude", sky->latitude, -90, 90);
        check_range("sky.declination", sky->declination, -90, 90);
        check_range("sky.yaw", sky->yaw, -largest);
        check_range("sky.overcast", sky->overcast, 0, 1);
    }
    if (const auto& environment = lighting.environment) {
        if (!environment->image) fail("environment: it has no image");
        check_image("environment", *environment->image);
        check_range("environment.intensity", environment->intensity);
        check_range("environment.yaw", environment->yaw, -largest);
    }
}

void check(const Camera& camera, const Space& space) {
    if (camera.view) {
        const glm::dmat4 view = to_glm(*camera.view);
        if (!is_finite(view) || glm::determinant(glm::dmat3(view)) == 0) fail("camera.view has no inverse");
        check_position("the position of camera.view", from_glm(glm::dvec3(glm::inverse(view)[3])), space);
    } else {
        check_position("camera.position", camera.position, space);
        check_position("camera.target", camera.target, space);
        if (camera.position == camera.target) fail("camera.target is the same as camera.position");
        if (camera.up) check_direction("camera.up", *camera.up);
    }
    if (camera.projection) {
        const glm::dmat4 projection = to_glm(*camera.projection);
        const bool divides = projection[2][3] < 0 || (projection[2][3] == 0 && projection[3][3] > 0);
        if (!is_finite(projection) || !divides || projection[0][0] <= 0 || projection[1][1] <= 0) {
            fail("camera.projection must be a perspective or orthographic one that looks along -Z with +Y up");
        }
    } else if (camera.height) {
        check_range("camera.height", *camera.height, 1 / largest);
    } else if (!(camera.fov > 0 && camera.fov < 180)) {
        fail("camera.fov is {}, and must be between 0 and 180 degrees", camera.fov);
    }
    if (camera.foreground_fov) check_range("camera.foreground_fov", *camera.foreground_fov, 0.01, 179);
    check_range("camera.near_plane", camera.near_plane.value_or(0), -largest);
    check_range("camera.far_plane", camera.far_plane.value_or(0), -largest);
}

void check(const Material& material, const State& state) {
    within([&] { return named("material", material.name); },
           [&] {
               check_values(material);
               for (const Map& map : material.maps) check(map, state);
           });
}

void check(const Model& model, const State& state) {
    const Skeleton* skeleton = model.skeleton ? &state.skeletons[model.skeleton] : nullptr;
    within([&] { return named("model", model.name); },
           [&] {
               check(model.root, state.space);
               check(model.skins, skeleton, state.space);
               for (const ClipId clip : model.clips) state.clips.check(clip);
           });
    for (std::size_t i = 0; i < model.parts.size(); ++i) {
        within([&] { return fmt::format("{}: parts[{}]", named("model", model.name), i); },
               [&] {
                   check(model.parts[i].rigging, *state.meshes[model.parts[i].mesh], model.skins, skeleton);
                   state.materials.check(model.parts[i].material);
                   check(model.parts[i].transform, state.space);
               });
    }
}

void check(const Instance& instance, std::size_t part_count, const State& state) {
    within([&] { return named("instance", instance.name); },
           [&] {
               check(instance.transform, state.space);
               check_keys(instance, state.space);
               check_each("tint", instance.tint);
               check_each("lightmap_scale", instance.lightmap_scale, -largest);
               check_each("lightmap_offset", instance.lightmap_offset, -largest);
               check_range("opacity", instance.opacity, 0, 1);
               for (const MaterialOverride& replacement : instance.materials) {
                   state.materials.check(replacement.material);
                   if (replacement.part >= part_count) {
                       fail("it overrides part {}, and its model has {} parts", replacement.part, part_count);
                   }
               }
           });
}

void check_joint_of_parent(std::optional<JointIndex> joint, std::size_t joints) {
    if (joint && *joint >= joints) fail("joint {} is past the last of its parent's {}", *joint, joints);
}

void check_parent(const Instance& instance, const std::optional<ParentFacts>& parent) {
    if (instance.joint && !parent) fail("it has a joint, and no parent");
    if (!parent) return;
    if (instance.mobility == Mobility::fixed && (parent->mobility == Mobility::moving || instance.joint)) {
        fail("a fixed instance cannot follow a moving parent or a joint; make its mobility `moving`");
    }
    check_joint_of_parent(instance.joint, parent->joints);
    if (parent->depth > max_hierarchy_depth) fail("instances would be nested more than {} deep", max_hierarchy_depth);
}

}  // namespace highvane::scene
