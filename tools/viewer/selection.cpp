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
    const Instance& instance = scene.instance(hit.instance);
    const Model& model = scene.model(instance.model);
    const Part& part = model.parts[hit.part];
    const auto own = std::ranges::find(instance.materials, hit.part, &MaterialOverride::part);
    const MaterialId material = own != instance.materials.end() ? own->material : part.material;
    const auto number = std::ranges::find(subject.instances, hit.instance) - subject.instances.begin() + 1;
    const auto [x, y, z] = hit.position;
    return {hit,
            {{"instance", fmt::format("{} {}", number, quoted(instance.name))},
             {"tag", fmt::to_string(hit.tag)},
             {"model", quoted(model.name)},
             {"part", fmt::format("{} {}", hit.part, quoted(part.name))},
             {"material", quoted(scene.material(material).name)},
             {"position", fmt::format("{:.3f},{:.3f},{:.3f}", x, y, z)},
             {"distance", fmt::format("{:.3f}", hit.distance)}},
            bounds_of(scene.mesh(part.mesh))};
}

std::string facts_text(const Selection& selection) {
    std::string text;
    for (const auto& [name, value] : selection.facts)
        text += fmt::format("{}{} {}", text.empty() ? "" : ", ", name, value);
    return text;
}

}  // namespace highvane::tools::viewer
