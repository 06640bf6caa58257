#include "viewer/selection.h"

#include "measure/vectors.h"

#include <fmt/format.h>

#include <algorithm>

namespace highvane::tools::viewer {
namespace {

std::string quoted(const std::string& name) {
    return name.empty() ? "unnamed" : fmt::format(R"("{}")", name);
}

Bounds bounds_of(const Mesh& mesh) {
    glm::dvec3 low = vector_of(mesh.positions.front());
    glm::dvec3 high = low;
    for (const Vec3& position : mesh.positions) {
        low = glm::min(low, vector_of(position));
        high = glm::max(high, vector_of(position));
    }
    return {position_of(low), position_of(high)};
}

}  // namespace

Selection selection_of(const Subject& subject, const RayHit& hit) {
    const Scene& scene = subject.scene;
    const auto [x, y, z] = hit.position;
    const Fact tag{"tag", fmt::to_string(hit.tag)};
    const Fact position{"position", fmt::format("{:.3f},{:.3f},{:.3f}", x, y, z)};
    const Fact distance{"distance", fmt::format("{:.3f}", hit.distance)};
    if (hit.terrain) return {hit, {{"terrain", quoted(scene.terrain(hit.terrain).name)}, tag, position, distance}};

    const Instance& instance = scene.instance(hit.instance);
    const Model& model = scene.model(instance.model);
    const Part& part = model.parts[hit.part];
    const auto own = std::ranges::find(instance.materials, hit.part, &MaterialOverride::part);
    const MaterialId material = own != instance.materials.end() ? own->material : part.material;
    const std::vector<InstanceId> all = instances_now(subject);
    const auto number = std::ranges::find(all, hit.instance) - all.begin() + 1;
    return {hit,
            {{"instance", fmt::format("{} {}", number, quoted(instance.name))},
             tag,
             {"model", quoted(model.name)},
             {"part", fmt::format("{} {}", hit.part, quoted(part.name))},
             {"material", quoted(scene.material(material).name)},
             position,
             distance},
            bounds_of(scene.mesh(part.mesh))};
}

std::string facts_text(const Selection& selection) {
    std::string text;
    for (const auto& [name, value] : selection.facts)
        text += fmt::format("{}{} {}", text.empty() ? "" : ", ", name, value);
    return text;
}

}  // namespace highvane::tools::viewer
