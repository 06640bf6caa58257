// Where on the screen something is needed, as the device finds out in the middle of a frame. GLSL includes this too.
#ifndef HIGHVANE_RENDER_VISIBILITY_GATE_H
#define HIGHVANE_RENDER_VISIBILITY_GATE_H

#include "render/shared.h"

SHARED_BEGIN

SHARED_CONSTANT uint gate_steps = 1U << 16U;

/// How far a rectangle reaches towards -X, -Y, +X and +Y, in steps from the opposite edge of the screen. So each only
/// grows, and zeros are a closed gate.
struct Gate {
    uvec4 reaches;
};

SHARED_END

#ifndef __cplusplus
BUFFER_OF(Gates, Gate, 16);

/// No address stands for a gate that is always open.
bool is_closed(Address gate) {
    return gate != Address(0) && Gates(gate).at[0].reaches.x == 0;
}
#endif

#endif
