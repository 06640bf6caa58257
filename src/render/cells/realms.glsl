// Follows a pixel's ray into and out of cut-out cells.

layout(constant_id = cells_id) const uint cells_use = cells_ignored;

layout(buffer_reference, std430, buffer_reference_align = 16) readonly buffer OpeningList {
    OpeningBands bands;
    Opening at[];
};

/// The one that the ray is in where it gets to this fragment.
uint realm_here() {
    const uint most_crossings = 8;
    uint realm = frame.cells.eye_realm;
    if (frame.cells.openings == Address(0)) return realm;
#define OPENINGS OpeningList(frame.cells.openings)
    const vec3 pixel = vec3(gl_FragCoord.xy, 1);
    const uvec2 band = min(uvec2(pixel.xy * frame.cells.bands_a_pixel), opening_bands - 1);
    const uvec4 candidates = OPENINGS.bands.columns[band.x] & OPENINGS.bands.rows[band.y];
    // Without perspective, rays start at the near plane.
    float passed = frame.toward_eye.w == 0 ? 1 : 1e30;
    for (uint crossing = 0; crossing < most_crossings && candidates != uvec4(0); ++crossing) {
        float nearest = gl_FragCoord.z;
        uint next = realm;
        for (uint word = 0; word < 4; ++word) {
            for (uint bits = candidates[word]; bits != 0; bits &= bits - 1) {
                const uint index = word * 32 + findLSB(bits);
                const float depth = dot(OPENINGS.at[index].depth, pixel);
                bool through = OPENINGS.at[index].from == realm && depth > nearest && depth < passed;
                for (uint edge = 0; through && edge < OPENINGS.at[index].edge_count; ++edge)
                    through = dot(OPENINGS.at[index].edges[edge].xyz, pixel) >= 0;
                if (!through) continue;
                nearest = depth;
                next = OPENINGS.at[index].to;
            }
        }
        if (next == realm) break;
        realm = next;
        passed = nearest;
    }
#undef OPENINGS
    return realm;
}
