#include "scenery.h"

#include "measure/vectors.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace highvane::race {
namespace {

/// Gives one address for all images of equal content.
class Album {
public:
    const Image* image(const MaterialData& material, MapSlot slot) {
        const auto found = material.images.find(slot);
        if (found == material.images.end()) return nullptr;
        const Image* image = found->second.get();
        const auto same = std::ranges::find_if(images_, [&](auto* each) { return each == image || *each == *image; });
        return same == images_.end() ? images_.emplace_back(image) : *same;
    }

private:
    std::vector<const Image*> images_;
};

bool has_holes(const Image& image, float cutoff) {
    for (std::size_t alpha = 3; alpha < image.face_bytes(0); alpha += 4) {
        if (static_cast<float>(image.bytes[alpha]) < cutoff * 255) return true;
    }
    return false;
}

Surface surface_of(const MaterialData& data, const Mesh& mesh, Album& album) {
    const Material& material = data.material;
    const auto is_tinted = [](const Vec4& color) { return std::min({color.x, color.y, color.z}) < 0.99F; };
    Surface surface{.color_map = album.image(data, MapSlot::base_color),
                    .normal_map = album.image(data, MapSlot::normal),
                    .color = {material.base_color.x, material.base_color.y, material.base_color.z},
                    .metallic = material.metallic,
                    .roughness = material.roughness,
                    .two_sided = material.double_sided,
                    .vertex_colors = std::ranges::any_of(mesh.colors, is_tinted)};
    if (material.alpha_cutoff && surface.color_map != nullptr && has_holes(*surface.color_map, *material.alpha_cutoff))
        surface.cutoff = *material.alpha_cutoff;
    return surface;
}

Shape shape_of(const Mesh& mesh) {
    Shape shape{.vertices = std::vector<Vertex>(mesh.positions.size()), .indices = mesh.indices};
    const auto fill = [&]<class T>(T Vertex::* attribute, const auto& values) {
        for (std::size_t index = 0; index < values.size(); ++index)
            shape.vertices[index].*attribute = std::bit_cast<T>(values[index]);
    };
    fill(&Vertex::position, mesh.positions);
    fill(&Vertex::normal, mesh.normals);
    fill(&Vertex::uv, mesh.uvs[0]);
    fill(&Vertex::color, mesh.colors);
    if (shape.indices.empty()) {
        shape.indices.resize(shape.vertices.size());
        std::iota(shape.indices.begin(), shape.indices.end(), 0U);
    }
    return shape;
}

std::vector<Batch> batches_of(const ModelData& model, Album& album) {
    std::vector<Batch> batches;
    for (const PartData& part : model.parts) {
        const Mesh& mesh = model.meshes[part.mesh];
        const Surface surface = surface_of(model.materials[part.material], mesh, album);
        Shape shape = shape_of(mesh);
        if (shape.indices.empty()) continue;
        if (surface.normal_map != nullptr) make_tangents(shape);
        const auto same = std::ranges::find(batches, surface, &Batch::surface);
        Batch& batch = same == batches.end() ? batches.emplace_back(Batch{surface}) : *same;
        append(batch.shape, shape, tools::matrix_of(part.transform));
    }
    for (Batch& batch : batches) optimize(batch.shape);
    return batches;
}

}  // namespace

mat4 Prop::matrix_at(double time) const {
    const std::vector<TransformKey>& keys = instance->keys;
    if (keys.empty()) return matrix;
    time = keys.back().time > 0 ? std::fmod(time, keys.back().time) : 0;
    const auto after = std::ranges::upper_bound(keys, time, {}, &TransformKey::time);
    glm::dvec3 position = tools::vector_of((after == keys.begin() ? *after : after[-1]).position);
    if (after != keys.begin() && after != keys.end()) {
        const double share = (time - after[-1].time) / (after->time - after[-1].time);
        position = glm::mix(position, tools::vector_of(after->position), share);
    }
    return {matrix[0], matrix[1], matrix[2], vec4(position, 1)};
}

Scenery::Scenery(const World& world) {
    Album album;
    for (const ModelData& model : world.models) models.push_back(batches_of(model, album));

    std::vector<bool> only_ground(models.size(), true);
    for (const WorldInstance& placed : world.instances) {
        const Instance& instance = placed.instance;
        if (models[placed.model].empty()) continue;
        Prop prop{placed.model, &instance, tools::matrix_of(instance.transform)};
        prop.matrix = prop.matrix_at(0);
        Box bounds;
        for (const Batch& batch : models[prop.model]) {
            const Box part = batch.shape.box.moved(prop.matrix);
            for (const vec3 corner : {part.low, part.high}) {
                bounds.add(corner);
                box.add(corner);
            }
        }
        prop.ground = instance.mobility == Mobility::fixed && instance.keys.empty() && bounds.high.y < 0.02F &&
                      bounds.size().y < 0.01F * bounds.radius();
        if (!prop.ground) only_ground[prop.model] = false;
        props.push_back(prop);
    }

    // The back faces of such a slab never show.
    for (std::size_t model = 0; model < models.size(); ++model) {
        if (!only_ground[model]) continue;
        for (Batch& batch : models[model]) batch.surface.two_sided = false;
    }
}

}  // namespace highvane::race
