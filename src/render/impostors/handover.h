// Whether an instance shows as its parts or as its impostor. Each of its items works that out from the impostor's row
// alone, so exactly one of the two is drawn. GLSL includes this too.
#ifndef HIGHVANE_RENDER_IMPOSTORS_HANDOVER_H
#define HIGHVANE_RENDER_IMPOSTORS_HANDOVER_H

#include "render/visibility/rules.h"

SHARED_BEGIN

/// What a job's items are to impostors. Those that are certain to show count as `always_shown`.
SHARED_CONSTANT uint always_shown = 0, shown_near = 1, shown_far = 2;

/// How many pixels wide an impostor's texel may be, before the picture's corners stretch it. Taking the nearest texel
/// is off by half of that.
SHARED_FUNCTION float widest_texel(IN(Lens) lens) {
    return 1.25F * abs(lens.level_error);
}

/// The last three are of the impostor's row.
SHARED_FUNCTION bool is_shown(IN(Lens) lens, uint side, ivec3 cell, vec3 origin, float scale) {
    const float w = dot(lens.w_row, vec4(from_eye(lens, cell, origin), 1.0F));
    return (lens.pixels_a_unit * scale <= widest_texel(lens) * w) == (side == shown_far);
}

SHARED_END

#ifdef __cplusplus
#include "core/math.h"

#include <optional>

namespace highvane::render {

/// Bounds on the impostors of a group's members.
struct HandoverBounds {
    WorldBox origins;
    float least_scale = std::numeric_limits<float>::max();
    float most_scale = 0;

    /// What `side` comes to for this lens, which stands at `eye`. Nothing if no member shows.
    [[nodiscard]] std::optional<uint> narrowed(uint side, const Lens& lens, const glm::dvec3& eye) const {
        constexpr float slack = 1.01F;
        const vec2 w = range_over(lens.w_row, upright_box(origins.center() - eye, origins.extent()));
        const vec2 scale_allowed = w * widest_texel(lens) / lens.pixels_a_unit;
        const bool all_far = most_scale * slack <= scale_allowed.x;
        const bool all_near = least_scale > scale_allowed.y * slack;
        if (!all_far && !all_near) return side;
        return all_far == (side == shown_far) ? std::optional(always_shown) : std::nullopt;
    }
};

}  // namespace highvane::render
#endif

#endif
