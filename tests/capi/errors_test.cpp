// Bad calls give a status and a message.
#include "capi/support.h"

namespace highvane::test {
namespace {

/// Calls a function with zeros and null pointers alone.
template <class... Parameters>
hv_status with_nothing(hv_status (*function)(Parameters...)) {
    return function(Parameters{}...);
}

TEST(CErrors, EveryFunctionRefusesNullPointers) {
#define FUNCTION(name) EXPECT_REFUSED(with_nothing(name), "null");
#include "functions.inc"
#undef FUNCTION
    hv_instance_init(nullptr, sizeof(hv_instance));
    hv_cache_destroy(nullptr);
    hv_scene_destroy(nullptr);
    hv_renderer_destroy(nullptr);
    hv_view_destroy(nullptr);
    hv_window_destroy(nullptr);
    hv_model_asset_destroy(nullptr);
    hv_world_asset_destroy(nullptr);
    hv_image_asset_destroy(nullptr);
}

TEST_F(CScene, NamesWhatIsNullOrOutOfRangeAndChangesNothing) {
    auto mesh = FRESH(hv_mesh);
    EXPECT_REFUSED(hv_scene_add_mesh(nullptr, &mesh, nullptr), "scene is null");
    EXPECT_REFUSED(hv_scene_add_mesh(scene, nullptr, nullptr), "mesh is null");
    mesh.vertex_count = 3;
    EXPECT_REFUSED(hv_scene_add_mesh(scene, &mesh, nullptr), "an array that has a count is null");

    std::array instances{FRESH(hv_instance), FRESH(hv_instance)};
    instances[1].mobility = 256;
    EXPECT_REFUSED(hv_scene_add_instances(scene, instances.data(), 2, nullptr), "256 is not a Mobility");
    instances[1] = instances[0];
    instances[1].opacity = 2;
    instances[1].name = "ghost";
    EXPECT_REFUSED(hv_scene_add_instances(scene, instances.data(), 2, nullptr), "ghost");
    EXPECT_REFUSED(hv_scene_add_instances(scene, instances.data(), SIZE_MAX, nullptr), "too large");
    EXPECT_OK(hv_scene_add_instances(scene, nullptr, 0, nullptr));

    auto inventory = FRESH(hv_inventory);
    EXPECT_OK(hv_scene_inventory(scene, &inventory));
    EXPECT_EQ(inventory.instances + inventory.meshes.added, 0);
}

TEST(CErrors, TellADeviceFromAFileFromACallbackThatThrows) {
    auto options = FRESH(hv_renderer_options);
    options.device = "no such device";
    hv_renderer* renderer = nullptr;
    EXPECT_EQ(hv_renderer_create(&options, &renderer), HV_ERROR_DEVICE);
    EXPECT_THAT(hv_last_error(), testing::HasSubstr("no such device"));
    EXPECT_EQ(renderer, nullptr);

    hv_model_asset* asset = nullptr;
    EXPECT_REFUSED(hv_load_gltf("sjö.glb", nullptr, &asset), "sjö.glb: no such file");
    auto loading = FRESH(hv_load_options);
    loading.on_file = [](void*, const char*) { throw 1; };
    EXPECT_EQ(hv_load_gltf("a.glb", &loading, &asset), HV_ERROR_INTERNAL);
    loading.on_file = [](void*, const char*) { throw std::bad_alloc(); };
    EXPECT_EQ(hv_load_gltf("a.glb", &loading, &asset), HV_ERROR_MEMORY);
    EXPECT_EQ(asset, nullptr);
}

}  // namespace
}  // namespace highvane::test
