// The C API's whole models, worlds and images.
#include "capi/assets.h"

using namespace highvane;
using namespace highvane::capi;

namespace {

const ModelData& data_of(const hv_model_asset& asset) {
    const auto* prepared = std::get_if<PreparedModel>(&asset.held);
    return prepared != nullptr ? prepared->data() : std::get<ModelData>(asset.held);
}

Progress progress_through(hv_progress progress, void* user) {
    return [=](float share) {
        if (progress != nullptr && !progress(user, share)) throw Error("the progress callback ended the work");
    };
}

}  // namespace

DEFINE_DESCRIPTION(hv_slot_image, SlotImage)
DEFINE_DESCRIPTION(hv_material_data, MaterialData)
DEFINE_DESCRIPTION(hv_part_data, PartData)
DEFINE_DESCRIPTION(hv_model_data, ModelData)
DEFINE_DESCRIPTION(hv_world_animation, WorldAnimation)
DEFINE_DESCRIPTION(hv_world_instance, WorldInstance)
DEFINE_DESCRIPTION(hv_world_light, WorldLight)
DEFINE_DESCRIPTION(hv_world_scatter, WorldScatter)
DEFINE_DESCRIPTION(hv_world, World)
DEFINE_DESCRIPTION(hv_world_sprite, WorldSprite)
DEFINE_DESCRIPTION(hv_world_emitter, WorldEmitter)

hv_status hv_model_asset_create(const hv_model_data* data, hv_model_asset** asset) {
    return guarded([&] {
        hv_model_asset*& made = AT(asset);
        made = new hv_model_asset{read<ModelData>(AT(data))};
    });
}

void hv_model_asset_destroy(hv_model_asset* asset) {
    delete asset;
}

hv_status hv_model_asset_data(const hv_model_asset* asset, hv_model_data* data) {
    return guarded([&] { write(GETTER_WRITER, AT(data), data_of(AT(asset))); });
}

hv_status hv_model_asset_prepare(hv_model_asset* asset, hv_progress progress, void* user, const hv_cache* cache) {
    return guarded(
        [&] { asset->held = PreparedModel(data_of(AT(asset)), progress_through(progress, user), cache_of(cache)); });
}

hv_status hv_world_asset_create(const hv_world* world, hv_world_asset** asset) {
    return guarded([&] {
        hv_world_asset*& made = AT(asset);
        made = new hv_world_asset{read<World>(AT(world))};
    });
}

void hv_world_asset_destroy(hv_world_asset* asset) {
    delete asset;
}

hv_status hv_world_asset_data(const hv_world_asset* asset, hv_world* world) {
    return guarded([&] { write(GETTER_WRITER, AT(world), AT(asset).data()); });
}

hv_status hv_world_asset_prepare(hv_world_asset* asset, hv_progress progress, void* user, const hv_cache* cache) {
    return guarded(
        [&] { asset->held = PreparedWorld(AT(asset).data(), progress_through(progress, user), cache_of(cache)); });
}

hv_status hv_scene_add_model_asset(hv_scene* scene, const hv_model_asset* asset, hv_model_id* id) {
    return guarded(
        [&] { give(id, std::visit([&](const auto& held) { return AT(scene).add_model(held); }, AT(asset).held)); });
}

hv_status hv_scene_add_world_asset(hv_scene* scene, const hv_world_asset* asset, const hv_instance_id** ids,
                                   size_t* count) {
    return guarded([&] {
        // Nothing may fail once the world is in.
        Writer& writer = GETTER_WRITER;
        auto& added = writer.keep(std::vector<InstanceId>{});
        added = std::visit([&](const auto& held) { return AT(scene).add_world(held); }, AT(asset).held);
        if (ids == nullptr || count == nullptr) return;
        *ids = nullptr;
        writer.array(*ids, *count, added);
    });
}

void hv_image_asset_destroy(hv_image_asset* asset) {
    delete asset;
}

hv_status hv_image_asset_data(const hv_image_asset* asset, hv_image* image) {
    return guarded([&] { write(GETTER_WRITER, AT(image), AT(asset).held); });
}
