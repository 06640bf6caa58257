// A light at a place. A scene can have any number, and a pixel pays only for those near it.
#pragma once

#include <highvane/instance.h>

#include <cstdint>
#include <optional>
#include <string>

namespace highvane {

enum class LightKind : std::uint8_t {
    point,
    spot,
    ambient,  ///< A soft fill: it lights a matte surface as if that faced it, and gives no highlight.
};

/// As in fixed-function pipelines: light is divided by `constant + linear * d + quadratic * d * d`, with d in metres.
/// The default is the inverse square of physics.
struct Falloff {
    float constant = 0;
    float linear = 0;
    float quadratic = 1;
    bool operator==(const Falloff&) const = default;
};

struct Light {
    LightKind kind = LightKind::point;
    Position position{};       ///< In its parent's space, or the world's.
    Vec3 direction{0, 0, -1};  ///< Where a spot light points.
    Vec3 color{1, 1, 1};
    float intensity = 1;  ///< In candela. Below 0 it takes light away.
    /// In the scene's units, whatever the parent's scale. The light is multiplied by `1 - (d / range)^4`, and ends
    /// there. By default, where it has fallen to 0.005 lux.
    std::optional<float> range{};
    Falloff falloff{};
    /// From a spot light's axis, in degrees: full light within the first, and none past the second.
    float inner_angle = 0;
    float outer_angle = 45;

    bool shadows = false;  ///< The `local_shadows` most important lights that ask for one get one.
    /// It adds no light. Where its shadow falls, it takes what it would have added out of ambient and baked light.
    bool shadow_only = false;
    LayerMask layers = all_layers;  ///< It lights, and is blocked by, the instances that share a bit with this.

    InstanceId parent{};                ///< The light follows it, is hidden with it, and is removed with it.
    std::optional<JointIndex> joint{};  ///< Of the skeleton that moves the parent.
    std::string name{};
    /// If it has any, it lights only what is in these, of which `outside` may be one.
    std::vector<CellId> cells{};
};

}  // namespace highvane
