// Decides whether a model is worth an impostor, and how fine a one.
#pragma once

#include "render/impostors/views.h"
#include "render/tables/geometry.h"
#include "render/tables/materials.h"

#include <optional>
#include <vector>

namespace highvane::render {

/// All that an impostor's texels depend on, of one part.
struct SubjectPart {
    Geometry::Hold mesh;
    scene::SharedMesh source;
    MaterialId material;
    Material looks;
    std::vector<SharedImage> images;
    glm::dmat4 to_model;
    bool uncut = false;  ///< See Materials::uncut.
    bool operator==(const SubjectPart&) const = default;
};
using Subject = std::vector<SubjectPart>;

/// A part's material without its name and its handles, which differ between equal models.
Material bare_looks(const SubjectPart& part);
bool look_alike(const Subject& a, const Subject& b);

/// Foliage is the dearest as a mesh, so its atlas may take this many times what it is allowed.
inline constexpr std::uint64_t foliage_allowances = 2;

struct SubjectSources {
    const Shot& shot;
    const Materials& materials;
    Geometry& geometry;
};

/// Empty for a model that moves, changes with time, or has looks that an impostor's texels cannot hold.
Subject subject_of(const SubjectSources& sources, const Model& model);

/// Calls `visit(point)` for each vertex.
template <class Visit>
void for_each_point(const Subject& subject, const glm::dmat4& from_model, Visit visit) {
    for (const SubjectPart& part : subject) {
        const glm::dmat4 matrix = from_model * part.to_model;
        for (const Vec3& position : part.source->positions) visit(glm::dvec3(matrix * glm::dvec4(to_glm(position), 1)));
    }
}

struct ImpostorDesign {
    ImpostorShape shape;
    glm::dmat4 to_model;  ///< From the impostor's space.
    vec3 extent;          ///< Of the model's box in that space.
    bool glows;
};

/// The finest whose atlas fits in `most_bytes` and is cheaper to draw than the meshes that it stands for.
std::optional<ImpostorDesign> design_impostor(const Subject& subject, const Geometry& geometry, const Space& space,
                                              std::uint64_t most_bytes);

/// Of its pictures. The atlas of one that glows is twice as wide.
Size pictures_size(const ImpostorShape& shape);
std::uint64_t atlas_bytes(const ImpostorDesign& design);
std::vector<ImpostorView> views_of(const ImpostorShape& shape);

/// The indices of the coarsest level whose error, through `matrix`, is within `error`.
uvec2 level_within(const ChunkRow& chunk, const glm::dmat4& matrix, float error);

}  // namespace highvane::render
