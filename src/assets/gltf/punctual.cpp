#include "assets/gltf/punctual.h"

#include "assets/io/transforms.h"
#include "assets/world/lights.h"
#include "assets/world/overrides.h"

#include <algorithm>

namespace highvane::files {
namespace {

constexpr std::string_view punctual = "KHR_lights_punctual";

void read_cone(const Json& spot, Light& light) {
    const auto read_angle = [](const Json& radians, float& degrees) {
        constexpr double right_angle = 1.571;  // As exporters round it.
        if (radians) degrees = std::min(static_cast<float>(glm::degrees(radians.number(0, right_angle))), 90.0F);
    };
    read_angle(spot["innerConeAngle"], light.inner_angle);
    read_angle(spot["outerConeAngle"], light.outer_angle);
    if (light.inner_angle > light.outer_angle) spot.fail("its inner angle is wider than its outer one");
}

/// In the space of its node. A directional light is one without a kind.
std::pair<Light, std::optional<LightKind>> read_punctual(const Json& json) {
    std::optional<LightKind> kind;
    json.at("type").read(kind, {{"point", LightKind::point}, {"spot", LightKind::spot}, {"directional", {}}});
    Light light{.kind = kind.value_or(LightKind::point), .name = name_of(json)};
    read_color(json["color"], light.color);
    json["intensity"].read(light.intensity, kind ? -std::numeric_limits<double>::infinity() : 0);
    float range = 0;  // Which is also what exporters write for none.
    json["range"].read(range, 0);
    if (range > 0) light.range = range;
    if (kind == LightKind::spot) read_cone(json["spot"], light);
    return {std::move(light), kind};
}

}  // namespace

void add_node_light(std::size_t node, const Nodes& nodes, const Rig& rig, Document& document, ModelData& model) {
    const Json reference = extension(nodes[node], punctual)["light"];
    if (!reference) return;
    const Json json = Table(extension(document.root(), punctual), "lights")[reference];
    auto [light, kind] = naming_light(json, [&] { return read_punctual(json); });

    const auto [joint, matrix] = kind ? rig.anchor(node) : Rig::Anchor{std::nullopt, nodes.to_model(node)};
    if (!is_finite(glm::dmat4(glm::mat4(matrix)))) nodes[node].fail("its transform is NaN or infinite");
    const std::optional<Vec3> direction = turned(matrix, light.direction);
    if (!direction && kind != LightKind::point) {
        document.warnings().add(nodes[node], "its transform gives no direction to shine in; the light is left out");
    } else if (kind) {
        light.position = from_glm(glm::dvec3(matrix[3]));
        light.direction = direction.value_or(light.direction);
        light.joint = joint;
        if (!name_of(nodes[node]).empty()) light.name = name_of(nodes[node]);
        document.loader().spend(nodes[node], light_bytes(light));
        model.lights.push_back(std::move(light));
    } else if (model.sun) {
        document.warnings().add(nodes[node], "only the first directional light is used; this one is left out");
    } else {
        model.sun = Sun{.direction = direction.value(), .color = light.color, .intensity = light.intensity};
    }
}

}  // namespace highvane::files
