// Copies each pixel's nearest depth, and the instance there, into a buffer.
#include "render/post/exported.h"
#include "render/post/target.glsl"

layout(local_size_x = export_tile, local_size_y = export_tile) in;

layout(push_constant) uniform Push {
    ExportStep task;
};

PASS_TEXTURE(0) TARGET depth;
PASS_TEXTURE(1) TARGET instances;
BUFFER_OF(Pixels, ExportedPixel, 8);

void main() {
    if (any(greaterThanEqual(gl_GlobalInvocationID.xy, task.size))) return;
    const ivec2 place = ivec2(gl_GlobalInvocationID.xy);
    ExportedPixel pixel = ExportedPixel(0, 0);
    for (int index = 0; index < target_samples; ++index) {
        const float here = texelFetch(depth, place, index).x;
        if (here <= pixel.depth) continue;
        pixel.depth = here;
        if (task.with_instances != 0) pixel.instance = packUnorm4x8(texelFetch(instances, place, index));
    }
    Pixels(task.pixels).at[place.y * task.size.x + place.x] = pixel;
}
