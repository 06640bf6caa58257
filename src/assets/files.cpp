#include <highvane/files.h>

#include "assets/gltf/model.h"
#include "assets/image/decode.h"
#include "assets/world/lights.h"
#include "assets/world/outline.h"
#include "assets/world/studio.h"
#include "assets/world/world.h"

namespace highvane {

ModelData load_gltf(const std::filesystem::path& path, const LoadOptions& options) {
    files::Loader loader(options);
    loader.confine(path);
    return files::read_gltf(path, loader.read(path), options.scene, loader);
}

World load_world(const std::filesystem::path& path, const LoadOptions& options) {
    if (files::is_world_file(path)) {
        if (options.scene) fail("{}: only a glTF file has scenes to choose from", files::display(path));
        files::Loader loader(options);
        loader.confine(path);
        return files::read_world(path, loader.read(path, files::max_json_bytes), loader);
    }
    World world{.instances = {WorldInstance{}}, .lighting = files::studio_lighting()};
    const ModelData& model = world.models.emplace_back(load_gltf(path, options));
    if (!model.clips.empty()) {
        world.instances[0].animation.emplace();
        world.instances[0].instance.mobility = Mobility::moving;
    }
    if (model.sun || !model.lights.empty()) {
        world.lighting.environment.reset();
        world.lighting.sun = model.sun;
    }
    files::Budget budget(files::max_decoded_bytes);
    files::with_place([&] { return files::display(path); }, [&] { files::add_model_lights(world, budget); });
    world.cameras = model.cameras;
    world.warnings = model.warnings;
    return world;
}

Image load_image(const std::filesystem::path& path, const LoadOptions& options) {
    files::Loader loader(options);
    loader.confine(path);
    const files::Bytes encoded = loader.read(path);
    return files::with_place([&] { return files::display(path); },
                             [&] { return files::decode_image(encoded, loader.budget(), options.cache); });
}

Heightmap load_heightmap(const std::filesystem::path& path, const LoadOptions& options) {
    files::Loader loader(options);
    loader.confine(path);
    return loader.heightmap(path);
}

void save_png(const Image& image, const std::filesystem::path& path) {
    const auto [width, height] = image.size;
    if (image.format != PixelFormat::rgba8) fail("{}: only an rgba8 image can be saved as PNG", files::display(path));
    if (width == 0 || height == 0 || width > max_image_side || height > max_image_side) {
        fail("{}: cannot save an image of {}x{}; a side is from 1 to {}", files::display(path), width, height,
             max_image_side);
    }
    if (image.bytes.size() < image.face_bytes(0)) {
        fail("{}: an image of {}x{} needs {} bytes, and this has {}", files::display(path), width, height,
             image.face_bytes(0), image.bytes.size());
    }
    files::write_file(path, files::encode_png(image));
}

}  // namespace highvane
