#include "render/impostors/cached.h"

#include "assets/packing/cached.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_for_each.h>

namespace highvane::caching {

template <>
inline constexpr bool is_plain<glm::vec3> = true;
template <>
inline constexpr bool is_plain<glm::dmat4> = true;

HIGHVANE_MEMBERS(TextureId, index, generation);
HIGHVANE_MEMBERS(Sampler, magnify, minify, mip, wrap_u, wrap_v);
HIGHVANE_MEMBERS(Map, texture, sampler, uv_set, offset, rotation, scale, scroll);
HIGHVANE_MEMBERS(Flipbook, columns, rows, frames_per_second);
HIGHVANE_MEMBERS(Material, name, shading, base_color, metallic, roughness, emissive, normal_scale, occlusion_strength,
                 specular, specular_color, ior, glossiness, shininess, sphere_color, lightmap_intensity, vertex_color,
                 flipbook, double_sided, alpha_cutoff, blend, depth_write, depth_offset, priority, maps);
HIGHVANE_MEMBERS(render::ImpostorShape, radius, half_height, rings);
HIGHVANE_MEMBERS(render::ImpostorDesign, shape, to_model, extent, glows);

}  // namespace highvane::caching

namespace highvane::render {
namespace {

using ImageDigests = std::map<const Image*, caching::Digest>;

/// Models share their large images, so each is hashed once.
ImageDigests image_digests(std::span<const BlankImpostor> blanks) {
    ImageDigests digests;
    for (const BlankImpostor& blank : blanks) {
        for (const SubjectPart& part : *blank.subject) {
            for (const SharedImage& image : part.images) digests[image.get()];
        }
    }
    tbb::parallel_for_each(digests, [](auto& entry) { entry.second = digest_of(caching::Pieces(*entry.first)); });
    return digests;
}

std::vector<std::uint32_t> level_lengths(const StoredMesh& mesh, const Geometry& geometry) {
    std::vector<std::uint32_t> lengths;
    for (const std::uint32_t chunk : mesh.chunks) {
        for (const uvec2& range : geometry.chunks()[chunk].ranges) lengths.push_back(range.y);
    }
    return lengths;
}

std::vector<Size> map_sizes(MaterialId material, const Materials& materials) {
    std::vector<Size> sizes;
    for (const Textures::Hold& map : materials.textures_of(material.index)) {
        if (map) sizes.push_back(materials.textures()[*map].description().size);
    }
    return sizes;
}

/// By content, since names and handles differ from one scene to the next. An atlas is drawn from what the device holds,
/// so the detail that the memory budget has left counts too.
caching::Digest digest_of_part(const SubjectPart& part, const ImageDigests& digests, const Tables& tables) {
    const Material looks = bare_looks(part);
    std::vector<caching::Digest> images;
    images.reserve(part.images.size());
    for (const SharedImage& image : part.images) images.push_back(digests.at(image.get()));
    return digest_of(caching::Pieces(*part.source, looks, images, part.to_model,
                                     level_lengths(*part.mesh, tables.geometry()),
                                     map_sizes(part.material, tables.materials())));
}

}  // namespace

std::vector<MissingAtlas> load_atlases(gpu::Frame& frame, const Shot& shot, const Tables& tables) {
    const std::vector<BlankImpostor>& blanks = tables.impostors().fresh();
    std::vector<MissingAtlas> missing;
    missing.reserve(blanks.size());
    for (const BlankImpostor& blank : blanks) missing.push_back({blank});
    caching::Store* store = caching::Store::of(tables.cache());
    if (store == nullptr || blanks.empty()) return missing;

    const ImageDigests images = image_digests(blanks);
    // Devices and drivers round differently, and an atlas must be the one that this one would draw.
    const DeviceInfo& device = frame.device().info();
    std::mutex uploading;
    tbb::parallel_for(std::size_t{0}, missing.size(), [&](std::size_t index) {
        const auto [impostor, subject] = blanks[index];
        std::vector<caching::Digest> parts;
        for (const SubjectPart& part : *subject) parts.push_back(digest_of_part(part, images, tables));
        const caching::Key key = store->key(caching::Kind::impostor, parts, impostor->design, device.name,
                                            device.driver, shot.scene.lighting.classic, shot.settings.anisotropy);

        const std::uint64_t size = atlas_bytes(impostor->design);
        std::vector<std::byte> texels;
        if (store->load(key, texels, [&] { return texels.size() == size; })) {
            const std::scoped_lock lock(uploading);
            frame.upload(tables.materials().textures()[impostor->atlas], texels);
        } else {
            missing[index].key = key;
        }
    });
    std::erase_if(missing, [](const MissingAtlas& atlas) { return !atlas.key; });
    return missing;
}

void save_atlas(gpu::Frame& frame, const gpu::Texture& atlas, const Cache& cache, const caching::Key& key) {
    frame.read_back(atlas, [cache, key](std::span<const std::byte> texels) {
        caching::Store::of(cache)->save(key, caching::Pieces(texels));
    });
}

}  // namespace highvane::render
