// The locations of the vertex attributes. GLSL includes this too.
#ifndef HIGHVANE_RENDER_SURFACES_ATTRIBUTES_H
#define HIGHVANE_RENDER_SURFACES_ATTRIBUTES_H

#include "render/shared.h"

SHARED_BEGIN

/// Each kind of vertex shader reads the first so many of these. Rows take three locations.
SHARED_CONSTANT uint position_attribute = 0, to_eye_attribute = 1;
SHARED_CONSTANT uint caster_attribute_count = 4;
SHARED_CONSTANT uint normal_attribute = 4, uv_attribute = 5, color_attribute = 6, normal_rows_attribute = 7;
SHARED_CONSTANT uint tint_attribute = 10, names_attribute = 11;
SHARED_CONSTANT uint lean_attribute_count = 12;
SHARED_CONSTANT uint tangent_attribute = 12, second_uv_attribute = 13;
SHARED_CONSTANT uint full_attribute_count = 14;
/// The full kind reads this as well, and so does any kind that deforms.
SHARED_CONSTANT uint addresses_attribute = 14;

/// The ids of specialisation constants, apart from those of the fragment stage.
SHARED_CONSTANT uint skins_on_device_id = 11, corner_colors_id = 15;

/// The push constants.
struct VertexPush {
    mat4 to_clip;
    vec4 toward_eye;  ///< The direction from a point is `xyz - point * w`.
    vec3 shift;       ///< From where culling measured, to the eye that draws.
};

SHARED_END

#endif
