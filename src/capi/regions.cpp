// The C API's regions and streamers.
#include <highvane/streamer.h>

#include "capi/assets.h"

using namespace highvane;
using namespace highvane::capi;

struct hv_streamer : Streamer {};

namespace {

PreparedWorld prepared_copy(const hv_world_asset& asset) {
    return std::visit([](const auto& held) { return PreparedWorld(held); }, asset.held);
}

}  // namespace

namespace highvane::capi {

void link(auto& io, Like<hv_streamed_world> auto& c, Like<StreamedWorld> auto& it) {
    io(c.position, it.position);
    io(c.distance, it.distance);
    io(c.name, it.name);
    if constexpr (std::is_same_v<decltype(io), Reader&>) {
        if (c.load == nullptr) return;
        it.load = [load = c.load, user = c.user, name = it.name] {
            const std::unique_ptr<hv_world_asset> asset(load(user));
            if (!asset) throw Error("streamed world \"" + name + "\": its callback gave no world");
            return asset->data();
        };
    }
}

}  // namespace highvane::capi

DEFINE_DESCRIPTION(hv_streamed_world, StreamedWorld)

hv_status hv_scene_add_region(hv_scene* scene, const hv_world_asset* asset, hv_region_id* id) {
    return guarded([&] { give(id, AT(scene).add_region(prepared_copy(AT(asset)))); });
}

hv_status hv_scene_begin_region(hv_scene* scene, const hv_world_asset* asset, hv_region_id* id) {
    return guarded([&] { give(id, AT(scene).begin_region(prepared_copy(AT(asset)))); });
}

hv_status hv_scene_advance(hv_scene* scene, hv_region_id id, uint64_t bytes, bool may_appear, bool* done) {
    return guarded([&] {
        bool& result = AT(done);
        result = AT(scene).advance(twin(id), bytes, may_appear);
    });
}

hv_status hv_scene_region_instances(const hv_scene* scene, hv_region_id id, const hv_instance_id** ids, size_t* count) {
    return guarded([&] {
        const std::span<const InstanceId> all = AT(scene).region_instances(twin(id));
        write_list(GETTER_WRITER, AT(ids), AT(count), std::vector(all.begin(), all.end()));
    });
}

hv_status hv_scene_region_lighting(const hv_scene* scene, hv_region_id id, hv_lighting* lighting) {
    return guarded([&] { write(GETTER_WRITER, AT(lighting), AT(scene).region_lighting(twin(id))); });
}

hv_status hv_scene_remove_region(hv_scene* scene, hv_region_id id) {
    return guarded([&] { AT(scene).remove(twin(id)); });
}

hv_status hv_streamer_create(const hv_world_asset* asset, const hv_cache* cache, hv_streamer** streamer) {
    return guarded([&] {
        hv_streamer*& made = AT(streamer);
        made = new hv_streamer{
            Streamer(asset != nullptr ? asset->data().streamed : std::vector<StreamedWorld>(), cache_of(cache))};
    });
}

void hv_streamer_destroy(hv_streamer* streamer) {
    delete streamer;
}

hv_status hv_streamer_add(hv_streamer* streamer, const hv_streamed_world* world) {
    return guarded([&] { AT(streamer).add(read<StreamedWorld>(AT(world))); });
}

hv_status hv_streamer_update(hv_streamer* streamer, hv_scene* scene, hv_position eye, hv_renderer* renderer,
                             bool* complete) {
    return guarded([&] {
        const bool all = AT(streamer).update(AT(scene), twin(eye), AT(renderer).settings());
        if (complete != nullptr) *complete = all;
    });
}

hv_status hv_streamer_settle(hv_streamer* streamer, hv_scene* scene, hv_position eye) {
    return guarded([&] { AT(streamer).settle(AT(scene), twin(eye)); });
}

hv_status hv_streamer_clear(hv_streamer* streamer, hv_scene* scene) {
    return guarded([&] { AT(streamer).clear(AT(scene)); });
}

hv_status hv_streamer_regions(const hv_streamer* streamer, const hv_region_id** ids, size_t* count) {
    return guarded([&] { write_list(GETTER_WRITER, AT(ids), AT(count), AT(streamer).regions()); });
}

hv_status hv_streamer_take_warnings(hv_streamer* streamer, const char* const** lines, size_t* count) {
    return guarded([&] {
        const char* const*& first = AT(lines);
        size_t& length = AT(count);
        write_list(GETTER_WRITER, first, length, AT(streamer).take_warnings());
    });
}
