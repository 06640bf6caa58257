// A posed part, as culling and the vertex stage find it. GLSL includes this too.
#ifndef HIGHVANE_RENDER_ANIMATION_POSED_H
#define HIGHVANE_RENDER_ANIMATION_POSED_H

#include "render/shared.h"

SHARED_BEGIN

/// The rows of an affine transform.
struct JointRows {
    ARRAY(vec4, 3) rows;
};

/// A position, a normal and a tangent: of a vertex that the CPU posed, or what a morph target adds to one.
struct VertexVectors {
    ARRAY(float, 9) values;
};

struct MorphWeight {
    uint first_vertex;  ///< Of the target, among the mesh's deltas.
    float weight;
};

/// An influence is a weight from 0 to 1 in the low half of a word, and a joint in the high half.
SHARED_CONSTANT uint joint_shift = 16;

struct PosedPart {
    JointRows carrier;  ///< Moves the part as a whole. Culling applies it, so a rigid part is drawn like any other.
    vec3 center;        ///< Of its box, before that.
    float stretch;      ///< The most that any length of the mesh has grown. At 0, the part is not drawn.
    vec3 extent;
    uint first_vertex;  ///< Of the mesh, in its page.
    Address palette;
    Address influences;
    Address morph_weights;  ///< Only those that are not 0.
    Address deltas;
    Address vertices;  ///< If set, the CPU has done the skinning and morphing.
    uint influence_count;
    uint morph_count;
};
SHARED_SIZE(PosedPart, 128)

SHARED_END

#ifndef __cplusplus
BUFFER_OF(PosedParts, PosedPart, 16);
#endif

#endif
