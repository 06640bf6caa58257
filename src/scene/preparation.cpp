#include "scene/preparation.h"

#include <highvane/prepared.h>

#include "assets/packing/cached.h"
#include "scene/checks.h"
#include "scene/draw_state.h"
#include "scene/landscape_checks.h"
#include "scene/limits.h"
#include "scene/sprite_checks.h"

#include <tbb/parallel_for_each.h>

#include <functional>
#include <mutex>

namespace highvane {
namespace scene {
namespace {

void list_image(Preparation& preparation, const EarlyImage& needed) {
    if (needed.image && preparation.texels.try_emplace({needed.image, needed.use}).second)
        preparation.images.push_back(needed);
}

/// Adds an empty result for all that the model's parts need.
void list_needs(Preparation& preparation, std::size_t index, const ModelData& model, bool classic) {
    for (const PartData& part : model.parts) {
        const MaterialData& data = model.materials[part.material];
        const Map& normal = data.material.map(MapSlot::normal);
        const auto image = data.images.find(MapSlot::normal);
        const bool bumpy = normal.texture || (image != data.images.end() && image->second);
        const Mesh& mesh = model.meshes[part.mesh];
        if (!mesh.dynamic)
            preparation
                .meshes[{index, part.mesh, tangents_to_make(mesh, bumpy ? TangentSet(normal.uv_set) : TangentSet())}];
    }
    for (const MaterialData& data : model.materials) {
        for (const auto& [slot, image] : data.images)
            list_image(preparation, {image, texel_use(data.material, slot, classic), is_rationed(data.material, slot)});
    }
}

std::shared_ptr<const Preparation> prepare(std::span<const ModelData> models, const World& world,
                                           const Progress& progress, const Cache& cache) {
    const bool classic = world.lighting.classic;
    auto preparation = std::make_shared<Preparation>();
    for (std::size_t index = 0; index < models.size(); ++index) {
        within([&] { return named("model", models[index].name); }, [&] { check_assets(models[index]); });
        list_needs(*preparation, index, models[index], classic);
    }
    for (const Terrain& terrain : world.terrains) {
        within([&] { return named("terrain", terrain.name); }, [&] { scene::check(terrain.layers); });
        for (const TerrainLayer& layer : terrain.layers) {
            for (const auto& [image, use] : images_of(layer, classic)) list_image(*preparation, {image, use});
        }
    }
    check_images_of_art(world);
    const auto list_art = [&](const SharedImage& image) {
        if (image) list_image(*preparation, {image, use_as_art(*image, classic)});
    };
    std::ranges::for_each(world.sprites, list_art, &WorldSprite::image);
    std::ranges::for_each(world.emitters, list_art, &WorldEmitter::image);

    // A vertex takes about as long as this many bytes of an image.
    constexpr std::size_t cost_of_a_vertex = 2000;
    std::vector<std::pair<std::size_t, std::function<void()>>> jobs;
    for (auto& entry : preparation->meshes) {
        const Mesh& mesh = models[std::get<0>(entry.first)].meshes[std::get<1>(entry.first)];
        jobs.emplace_back(mesh.positions.size() * cost_of_a_vertex, [&] {
            entry.second =
                std::make_shared<assets::PreparedMesh>(assets::cached_mesh(cache, mesh, std::get<2>(entry.first)));
        });
    }
    for (auto& entry : preparation->texels) {
        jobs.emplace_back(entry.first.first->bytes.size(), [&] {
            entry.second = std::make_shared<assets::PreparedTexels>(
                assets::cached_texels(cache, *entry.first.first, entry.first.second));
        });
    }
    std::size_t total = 1;
    for (const auto& job : jobs) total += job.first;
    std::size_t done = 0;
    std::mutex mutex;
    tbb::parallel_for_each(jobs, [&](const auto& job) {
        job.second();
        const std::scoped_lock lock(mutex);
        done += job.first;
        if (progress) progress(static_cast<float>(done) / static_cast<float>(total));
    });
    if (progress) progress(1);
    return preparation;
}

/// The entries of one asset are neighbours, and each holds it once.
template <class Results>
void erase_unused(Results& results) {
    for (auto first = results.begin(); first != results.end();) {
        const auto end = std::find_if(first, results.end(),
                                      [&](const auto& entry) { return entry.first.first != first->first.first; });
        first = first->first.first.use_count() == std::distance(first, end) ? results.erase(first, end) : end;
    }
}

}  // namespace

std::array<std::pair<SharedImage, assets::TexelUse>, 4> images_of(const TerrainLayer& layer, bool classic) {
    return {{{layer.color, {.srgb = !classic}}, {layer.normal, {}}, {layer.roughness_map, {}}, {layer.where.mask, {}}}};
}

assets::TexelUse use_as_art(const Image& image, bool classic) {
    return {.srgb = !classic, .premultiplied = image.format <= PixelFormat::rgba32f};
}

assets::PreparedMesh ReadyAssets::mesh(const SharedMesh& source, TangentSet tangents, const Cache& cache) const {
    const auto found = meshes.find({source, tangents});
    return found != meshes.end() ? *found->second : assets::cached_mesh(cache, *source, tangents);
}

std::shared_ptr<const assets::PreparedTexels> ReadyAssets::image(const SharedImage& source, const assets::TexelUse& use,
                                                                 const Cache& cache) const {
    const auto found = texels.find({source, use});
    return found != texels.end() ? found->second
                                 : std::make_shared<assets::PreparedTexels>(assets::cached_texels(cache, *source, use));
}

void ReadyAssets::forget_unused() {
    erase_unused(meshes);
    erase_unused(texels);
}

}  // namespace scene

PreparedModel::PreparedModel(ModelData data, const Progress& progress, const Cache& cache)
    : data_(std::move(data)), preparation_(scene::prepare({&data_, 1}, {}, progress, cache)) {}

PreparedWorld::PreparedWorld(World world, const Progress& progress, const Cache& cache)
    : world_(std::move(world)), preparation_(scene::prepare(world_.models, world_, progress, cache)) {}

}  // namespace highvane
