// The C API's file loaders.
#include <highvane/files.h>

#include "capi/assets.h"

using namespace highvane;
using namespace highvane::capi;

namespace {

std::string text_of(const std::filesystem::path& path) {
    const std::u8string letters = path.generic_u8string();
    return {letters.begin(), letters.end()};
}

}  // namespace

namespace highvane::capi {

inline void link(Writer& /*io*/, hv_load_options& /*c*/, const LoadOptions& /*defaults*/) {}

inline void link(Reader& io, const hv_load_options& c, LoadOptions& it) {
    if (c.root != nullptr) it.root = path_of(c.root);
    it.cache = cache_of(c.cache);
    io.optional(c.has_scene, c.scene, it.scene);
    if (c.on_file != nullptr) it.on_file = [c](const auto& path) { c.on_file(c.user, text_of(path).c_str()); };
    if (c.read == nullptr) return;
    it.read = [c](const auto& path) -> std::optional<std::vector<std::uint8_t>> {
        const std::uint8_t* first = nullptr;
        std::size_t count = 0;
        if (!c.read(c.user, text_of(path).c_str(), &first, &count)) return std::nullopt;
        const std::span<const std::uint8_t> bytes = twins(first, count);
        return std::vector(bytes.begin(), bytes.end());
    };
}

}  // namespace highvane::capi

DEFINE_DESCRIPTION(hv_load_options, LoadOptions)

hv_status hv_load_gltf(const char* path, const hv_load_options* options, hv_model_asset** asset) {
    return guarded([&] {
        hv_model_asset*& made = AT(asset);
        made = new hv_model_asset{load_gltf(path_of(&AT(path)), read_optional<LoadOptions>(options))};
    });
}

hv_status hv_load_world(const char* path, const hv_load_options* options, hv_world_asset** asset) {
    return guarded([&] {
        hv_world_asset*& made = AT(asset);
        made = new hv_world_asset{load_world(path_of(&AT(path)), read_optional<LoadOptions>(options))};
    });
}

hv_status hv_load_image(const char* path, const hv_load_options* options, hv_image_asset** asset) {
    return guarded([&] {
        hv_image_asset*& made = AT(asset);
        made = new hv_image_asset{load_image(path_of(&AT(path)), read_optional<LoadOptions>(options))};
    });
}

hv_status hv_load_heightmap(const char* path, const hv_load_options* options, hv_terrain* terrain) {
    return guarded([&] {
        Heightmap map = load_heightmap(path_of(&AT(path)), read_optional<LoadOptions>(options));
        write_kept(GETTER_WRITER, AT(terrain), Terrain{.samples = map.samples, .heights = std::move(map.heights)});
    });
}

hv_status hv_save_png(const hv_image* image, const char* path) {
    return guarded([&] { save_png(read<Image>(AT(image)), path_of(&AT(path))); });
}
