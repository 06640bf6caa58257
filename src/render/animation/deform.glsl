// Morphs and skins a vertex.
#include "render/animation/posed.h"

BUFFER_OF(Palette, JointRows, 16);
BUFFER_OF(Influences, uint, 4);
BUFFER_OF(MorphWeights, MorphWeight, 8);
BUFFER_OF(Vectors, VertexVectors, 4);

mat3 vectors_at(Address address, uint index) {
    mat3 vectors;
    UNROLLED for (uint i = 0; i < 9; ++i) vectors[i / 3][i % 3] = Vectors(address).at[index].values[i];
    return vectors;
}

/// The columns of `vectors` are the position, the normal and the tangent.
mat3 deformed(Address part, mat3 vectors) {
#define PART PosedParts(part).at[0]
    // Only a draw that shows nothing, to build the pipeline, has no part.
    if (part == Address(0)) return vectors;
    const uint vertex = gl_VertexIndex - PART.first_vertex;
    if (!skins_on_device) return vectors_at(PART.vertices, vertex);

    const uint morph_count = PART.morph_count;
    for (uint index = 0; index < morph_count; ++index) {
        const MorphWeight morph = MorphWeights(PART.morph_weights).at[index];
        vectors += vectors_at(PART.deltas, morph.first_vertex + vertex) * morph.weight;
    }

    const uint count = PART.influence_count;
    if (count == 0) return vectors;
    const Address influences = PART.influences, palette = PART.palette;
    mat3x4 rows = mat3x4(0);
    // They come by falling weight and add up to exactly 1, so most vertices stop early.
    for (uint index = vertex * count, left = 0xFFFF; left > 0; ++index) {
        const uint influence = Influences(influences).at[index];
        const JointRows joint = Palette(palette).at[influence >> joint_shift];
        rows += mat3x4(joint.rows[0], joint.rows[1], joint.rows[2]) * unpackUnorm2x16(influence).x;
        left -= influence & 0xFFFF;
    }
    return mat3(vec4(vectors[0], 1) * rows, vectors[1] * normal_matrix(mat3(rows)), vectors[2] * mat3(rows));
#undef PART
}
