// The C API's scene.
#include "capi/links.h"

using namespace highvane;
using namespace highvane::capi;

DEFINE_DESCRIPTION(hv_image, Image)
DEFINE_DESCRIPTION(hv_map, SlotMap)
DEFINE_DESCRIPTION(hv_material, Material)
DEFINE_DESCRIPTION(hv_light, Light)
DEFINE_DESCRIPTION(hv_sun, Sun)
DEFINE_DESCRIPTION(hv_fog, Fog)
DEFINE_DESCRIPTION(hv_sky, Sky)
DEFINE_DESCRIPTION(hv_environment, Environment)
DEFINE_DESCRIPTION(hv_lighting, Lighting)
DEFINE_DESCRIPTION(hv_cell, Cell)
DEFINE_DESCRIPTION(hv_portal, Portal)
DEFINE_DESCRIPTION(hv_morph_target, MorphTarget)
DEFINE_DESCRIPTION(hv_mesh, Mesh)
DEFINE_DESCRIPTION(hv_vertex_update, VertexUpdate)
DEFINE_DESCRIPTION(hv_joint, Joint)
DEFINE_DESCRIPTION(hv_skeleton, Skeleton)
DEFINE_DESCRIPTION(hv_track, Track)
DEFINE_DESCRIPTION(hv_clip, Clip)
DEFINE_DESCRIPTION(hv_playback, Playback)
DEFINE_DESCRIPTION(hv_pose, Pose)
DEFINE_DESCRIPTION(hv_skin, Skin)
DEFINE_DESCRIPTION(hv_part, Part)
DEFINE_DESCRIPTION(hv_model, Model)
DEFINE_DESCRIPTION(hv_instance, Instance)
DEFINE_DESCRIPTION(hv_terrain_layer, TerrainLayer)
DEFINE_DESCRIPTION(hv_terrain, Terrain)
DEFINE_DESCRIPTION(hv_terrain_edit, TerrainEdit)
DEFINE_DESCRIPTION(hv_ground, Ground)
DEFINE_DESCRIPTION(hv_scatter, Scatter)
DEFINE_DESCRIPTION(hv_water, Water)
DEFINE_DESCRIPTION(hv_ray_query, RayQuery)
DEFINE_DESCRIPTION(hv_ray_hit, RayHit)
DEFINE_DESCRIPTION(hv_inventory, Inventory)

hv_status hv_scene_create(const hv_space* space, hv_scene** scene) {
    return guarded([&] {
        hv_scene*& made = AT(scene);
        made = new hv_scene{Scene(read_optional<Space>(space))};
    });
}

void hv_scene_destroy(hv_scene* scene) {
    delete scene;
}

hv_status hv_scene_space(const hv_scene* scene, hv_space* space) {
    return guarded([&] { write(GETTER_WRITER, AT(space), AT(scene).space()); });
}

// NOLINTBEGIN(bugprone-macro-parentheses)
/// The four functions that each kind of thing in a scene has.
#define DEFINE_EDITS(kind, C, Cpp)                                                        \
    hv_status hv_scene_add_##kind(hv_scene* scene, const hv_##C* C, hv_##kind##_id* id) { \
        return guarded([&] { give(id, AT(scene).add_##kind(read<Cpp>(AT(C)))); });        \
    }                                                                                     \
    hv_status hv_scene_set_##kind(hv_scene* scene, hv_##kind##_id id, const hv_##C* C) {  \
        return guarded([&] { AT(scene).set_##kind(twin(id), read<Cpp>(AT(C))); });        \
    }                                                                                     \
    hv_status hv_scene_##kind(const hv_scene* scene, hv_##kind##_id id, hv_##C* C) {      \
        return guarded([&] { write(GETTER_WRITER, AT(C), AT(scene).kind(twin(id))); });   \
    }                                                                                     \
    hv_status hv_scene_remove_##kind(hv_scene* scene, hv_##kind##_id id) {                \
        return guarded([&] { AT(scene).remove(twin(id)); });                              \
    }

#define DEFINE_LIST(kind)                                                                            \
    hv_status hv_scene_##kind##s(const hv_scene* scene, const hv_##kind##_id** ids, size_t* count) { \
        return guarded([&] { write_list(GETTER_WRITER, AT(ids), AT(count), AT(scene).kind##s()); }); \
    }
// NOLINTEND(bugprone-macro-parentheses)

DEFINE_EDITS(mesh, mesh, Mesh)
DEFINE_EDITS(texture, image, Image)
DEFINE_EDITS(material, material, Material)
DEFINE_EDITS(skeleton, skeleton, Skeleton)
DEFINE_EDITS(clip, clip, Clip)
DEFINE_EDITS(pose, pose, Pose)
DEFINE_EDITS(model, model, Model)
DEFINE_EDITS(instance, instance, Instance)
DEFINE_EDITS(light, light, Light)
DEFINE_EDITS(terrain, terrain, Terrain)
DEFINE_EDITS(scatter, scatter, Scatter)
DEFINE_EDITS(water, water, Water)
DEFINE_EDITS(cell, cell, Cell)
DEFINE_EDITS(portal, portal, Portal)
DEFINE_LIST(cell)
DEFINE_LIST(portal)
DEFINE_LIST(light)
DEFINE_LIST(terrain)
DEFINE_LIST(scatter)
DEFINE_LIST(water)

hv_status hv_scene_set_vertices(hv_scene* scene, hv_mesh_id id, const hv_vertex_update* update) {
    return guarded([&] { AT(scene).set_vertices(twin(id), read<VertexUpdate>(AT(update))); });
}

hv_status hv_scene_set_texels(hv_scene* scene, hv_texture_id id, hv_pixel corner, const hv_image* texels) {
    return guarded([&] { AT(scene).set_texels(twin(id), twin(corner), read<Image>(AT(texels))); });
}

hv_status hv_scene_find_joint(const hv_scene* scene, hv_skeleton_id id, const char* name, uint32_t* joint) {
    return guarded([&] { AT(joint) = AT(scene).find_joint(twin(id), &AT(name)); });
}

hv_status hv_scene_find_clip(const hv_scene* scene, hv_model_id id, const char* name, hv_clip_id* clip) {
    return guarded([&] { give(&AT(clip), AT(scene).find_clip(twin(id), &AT(name))); });
}

hv_status hv_scene_play(hv_scene* scene, hv_pose_id id, const hv_playback* playback) {
    return guarded([&] { AT(scene).play(twin(id), read<Playback>(AT(playback))); });
}

hv_status hv_scene_add_simple_model(hv_scene* scene, hv_mesh_id mesh, hv_material_id material, hv_model_id* id) {
    return guarded([&] { give(id, AT(scene).add_model(twin(mesh), twin(material))); });
}

hv_status hv_scene_set_parent(hv_scene* scene, hv_instance_id id, hv_instance_id parent, const uint32_t* joint) {
    return guarded(
        [&] { AT(scene).set_parent(twin(id), twin(parent), joint != nullptr ? std::optional(*joint) : std::nullopt); });
}

hv_status hv_scene_world_transform(const hv_scene* scene, hv_instance_id id, double time, hv_transform* transform) {
    return guarded([&] { give(&AT(transform), AT(scene).world_transform(twin(id), time)); });
}

hv_status hv_scene_joint_transform(const hv_scene* scene, hv_instance_id id, uint32_t joint, double time,
                                   hv_transform* transform) {
    return guarded([&] { give(&AT(transform), AT(scene).joint_transform(twin(id), joint, time)); });
}

hv_status hv_scene_add_instances(hv_scene* scene, const hv_instance* instances, size_t count, hv_instance_id* ids) {
    return guarded([&] {
        const std::vector<InstanceId> added = AT(scene).add_instances(read_list<Instance>(instances, count));
        for (std::size_t index = 0; ids != nullptr && index < count; ++index) give(&ids[index], added[index]);
    });
}

hv_status hv_scene_set_transforms(hv_scene* scene, const hv_instance_id* ids, const hv_transform* transforms,
                                  size_t count) {
    return guarded([&] { AT(scene).set_transforms(twins(ids, count), twins(transforms, count)); });
}

hv_status hv_scene_set_tints(hv_scene* scene, const hv_instance_id* ids, const hv_vec4* tints, size_t count) {
    return guarded([&] { AT(scene).set_tints(twins(ids, count), twins(tints, count)); });
}

hv_status hv_scene_set_visible(hv_scene* scene, const hv_instance_id* ids, size_t count, bool visible) {
    return guarded([&] { AT(scene).set_visible(twins(ids, count), visible); });
}

hv_status hv_scene_remove_instances(hv_scene* scene, const hv_instance_id* ids, size_t count) {
    return guarded([&] { AT(scene).remove(twins(ids, count)); });
}

hv_status hv_scene_cell_at(const hv_scene* scene, hv_position point, hv_cell_id* id) {
    return guarded([&] { give(&AT(id), AT(scene).cell_at(twin(point))); });
}

hv_status hv_scene_set_open(hv_scene* scene, hv_portal_id id, bool open) {
    return guarded([&] { AT(scene).set_open(twin(id), open); });
}

hv_status hv_scene_edit_terrain(hv_scene* scene, hv_terrain_id id, const hv_terrain_edit* edit) {
    return guarded([&] { AT(scene).edit_terrain(twin(id), read<TerrainEdit>(AT(edit))); });
}

hv_status hv_scene_set_terrain_layers(hv_scene* scene, hv_terrain_id id, const hv_terrain_layer* layers, size_t count) {
    return guarded([&] { AT(scene).set_terrain_layers(twin(id), read_list<TerrainLayer>(layers, count)); });
}

hv_status hv_scene_ground_at(const hv_scene* scene, hv_position point, bool* any, hv_ground* ground) {
    return guarded([&] { write_any(AT(any), AT(ground), AT(scene).ground_at(twin(point))); });
}

hv_status hv_scene_set_lighting(hv_scene* scene, const hv_lighting* lighting) {
    return guarded([&] {
        const std::optional<Environment>& environment = AT(scene).lighting().environment;
        Lighting value;
        Reader(environment ? environment->image : nullptr)(AT(lighting), value);
        scene->set_lighting(std::move(value));
    });
}

hv_status hv_scene_lighting(const hv_scene* scene, hv_lighting* lighting) {
    return guarded([&] { write(GETTER_WRITER, AT(lighting), AT(scene).lighting()); });
}

hv_status hv_scene_bounds(const hv_scene* scene, double time, bool* any, hv_bounds* bounds) {
    return guarded([&] {
        const std::optional<Bounds> found = AT(scene).bounds(time);
        give(&AT(bounds), found.value_or(Bounds{}));
        AT(any) = found.has_value();
    });
}

hv_status hv_scene_cast_ray(const hv_scene* scene, const hv_ray_query* query, bool* any, hv_ray_hit* hit) {
    return guarded([&] { write_any(AT(any), AT(hit), AT(scene).cast_ray(read<RayQuery>(AT(query)))); });
}

hv_status hv_scene_inventory(const hv_scene* scene, hv_inventory* inventory) {
    return guarded([&] { write_kept(GETTER_WRITER, AT(inventory), AT(scene).inventory()); });
}
