#include "render/impostors/design.h"

#include "render/visibility/rules.h"

#include <glm/gtc/matrix_transform.hpp>

namespace highvane::render {
namespace {

/// Texels from corner to corner of the cylinder. An atlas grows with the fourth power of this.
constexpr int finest_side = 128;
constexpr int coarsest_side = 12;
/// With this many rings for each texel of radius, few rays are so far from a picture's that parallax passes its reach.
constexpr float rings_a_solid_texel = 3.0F / parallax_reach;
/// Leaves hide errors of parallax that walls would show, so a tree's bytes are better spent on texels.
constexpr float rings_a_leafy_texel = 0.7F * rings_a_solid_texel;
constexpr float fewest_rings = 5;
/// What a card costs, in triangles of a mesh: for itself, and for each of its texels.
constexpr float card_cost = 24;
constexpr float texel_cost = 1.0F / 16;
/// Cut-outs lie many deep, and each layer is paid for in pixels.
constexpr float cut_out_cost = 3;
constexpr std::uint64_t bytes_a_texel = 8;

bool fits_in_texels(const Material& material) {
    const Material usual;
    const auto lacks = [&](MapSlot slot) { return !material.map(slot).texture; };
    const bool still = material.flipbook.frames_per_second == 0 &&
                       std::ranges::all_of(material.maps, [](const Map& map) { return map.scroll == Vec2{}; });
    const bool usual_shine = material.shading == usual.shading && material.specular == usual.specular &&
                             material.specular_color == usual.specular_color && material.ior == usual.ior &&
                             lacks(MapSlot::specular) && lacks(MapSlot::specular_color);
    return still && (usual_shine || material.shading == Shading::unlit) &&
           material.vertex_color != VertexColor::emission && lacks(MapSlot::sphere) && lacks(MapSlot::palette_index) &&
           lacks(MapSlot::lightmap) && all(lessThanEqual(vec3(to_glm(material.base_color)), vec3(1)));
}

bool is_cut_out(const SubjectPart& part) {
    return part.looks.alpha_cutoff.value_or(0) > 0;
}

/// In triangles.
float cost_within(const Subject& subject, const Geometry& geometry, float error) {
    float corners = 0;
    for (const SubjectPart& part : subject) {
        const float cost = is_cut_out(part) ? cut_out_cost : 1;
        for (const std::uint32_t chunk : part.mesh->chunks)
            corners += cost * static_cast<float>(level_within(geometry.chunks()[chunk], part.to_model, error).y);
    }
    return corners / 3;
}

double area_of(const SubjectPart& part) {
    const Mesh& mesh = *part.source;
    const auto corner = [&](std::size_t index) {
        return glm::dmat3(part.to_model) * to_glm(mesh.positions[mesh.indices.empty() ? index : mesh.indices[index]]);
    };
    double area = 0;
    for (std::size_t first = 0; first < (mesh.indices.empty() ? mesh.positions.size() : mesh.indices.size());
         first += 3)
        area += length(cross(corner(first + 1) - corner(first), corner(first + 2) - corner(first))) / 2;
    return area;
}

bool is_foliage(const Subject& subject) {
    constexpr double most_solid_share = 0.2;
    if (std::ranges::none_of(subject, is_cut_out)) return false;
    double solid = 0;
    double all = 0;
    for (const SubjectPart& part : subject) {
        const double area = area_of(part);
        all += area;
        solid += is_cut_out(part) && !part.uncut ? 0 : area;
    }
    return solid <= most_solid_share * all;
}

}  // namespace

Material bare_looks(const SubjectPart& part) {
    Material looks = part.looks;
    looks.name.clear();
    for (Map& map : looks.maps) map.texture = {.generation = map.texture ? 1U : 0U};
    return looks;
}

bool look_alike(const Subject& a, const Subject& b) {
    return std::ranges::equal(a, b, [](const SubjectPart& one, const SubjectPart& other) {
        return one.mesh == other.mesh && one.images == other.images && one.to_model == other.to_model &&
               bare_looks(one) == bare_looks(other);
    });
}

Subject subject_of(const SubjectSources& sources, const Model& model) {
    const scene::State& scene = sources.shot.scene;
    Subject subject;
    for (const Part& part : model.parts) {
        const scene::SharedMesh& mesh = scene.meshes[part.mesh];
        const Material& material = scene.materials[part.material];
        const scene::MaterialNeeds& needs = sources.materials.needs(part.material);
        if (part.rigging || mesh->dynamic || mesh->topology != Topology::triangles || needs.state.ordered() ||
            !fits_in_texels(material))
            return {};
        std::vector<SharedImage> images;
        for (const Map& map : material.maps) {
            if (!map.texture) continue;
            const bool fed = std::ranges::count(sources.shot.feeds, map.texture, &Feed::texture) > 0;
            if (fed || scene.dynamic_textures.contains(map.texture.index)) return {};
            images.push_back(scene.textures[map.texture]);
        }
        subject.push_back({sources.geometry.request(scene, part.mesh, needs.tangent_uv_set), mesh, part.material,
                           material, std::move(images), to_glm(model.root) * to_glm(part.transform),
                           sources.materials.uncut(part.material)});
    }
    return subject;
}

std::optional<ImpostorDesign> design_impostor(const Subject& subject, const Geometry& geometry, const Space& space,
                                              std::uint64_t most_bytes) {
    if (cost_within(subject, geometry, 0) <= card_cost) return std::nullopt;
    const glm::dmat4 upright = to_glm(Space{}.to({.up = space.up}));
    WorldBox box;
    for_each_point(subject, transpose(upright), [&](const glm::dvec3& point) { box.add(point); });
    double radius = 0;
    for_each_point(subject, transpose(upright), [&](const glm::dvec3& point) {
        radius = max(radius, length((point - box.center()) * glm::dvec3(1, 0, 1)));
    });

    const bool glows =
        std::ranges::any_of(subject, [](const SubjectPart& part) { return part.looks.emissive != Vec3{}; });
    const bool foliage = is_foliage(subject);
    const float rings_a_texel = foliage ? rings_a_leafy_texel : rings_a_solid_texel;
    if (foliage) most_bytes *= foliage_allowances;
    for (int side = finest_side; side >= coarsest_side; side -= 2) {
        const double texel = 2 * std::hypot(radius, box.extent().y) / side;
        if (!std::isnormal(static_cast<float>(texel))) break;
        const vec2 half = max(ceil(glm::dvec2(radius, box.extent().y) / texel), 1.0);
        // See `tallness`. An odd number puts a ring on the horizon.
        const float deepest = max(half.x, std::sqrt(half.x * half.y));
        const ImpostorShape shape{half.x, half.y, max(2 * std::floor(deepest * rings_a_texel / 2) + 1, fewest_rings)};
        const ImpostorDesign design{shape, scale(translate(upright, box.center()), glm::dvec3(texel)),
                                    box.extent() / texel, glows};
        const vec2 cell = cell_size(shape);
        if (atlas_bytes(design) > most_bytes ||
            card_cost + texel_cost * cell.x * cell.y > cost_within(subject, geometry, static_cast<float>(texel)))
            continue;
        return design;
    }
    return std::nullopt;
}

Size pictures_size(const ImpostorShape& shape) {
    const auto rings = static_cast<uint>(shape.rings);
    const uvec2 cell = cell_size(shape);
    const uint columns = atlas_columns(shape);
    return {cell.x * columns, cell.y * ((views_below(rings, rings) + columns - 1) / columns)};
}

std::uint64_t atlas_bytes(const ImpostorDesign& design) {
    const Size size = pictures_size(design.shape);
    return (design.glows ? 2 : 1) * bytes_a_texel * size.width * size.height;
}

std::vector<ImpostorView> views_of(const ImpostorShape& shape) {
    const auto rings = static_cast<uint>(shape.rings);
    std::vector<ImpostorView> views;
    for (uint ring = 0; ring < rings; ++ring) {
        for (uint place = 0; views.size() < views_below(ring + 1, rings); ++place)
            views.push_back(impostor_view(shape, ring, place));
    }
    return views;
}

uvec2 level_within(const ChunkRow& chunk, const glm::dmat4& matrix, float error) {
    return chunk.ranges.at(level_for({.level_error = error}, stretch_of(mat3(matrix)), chunk.errors));
}

}  // namespace highvane::render
