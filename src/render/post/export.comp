// Copies each pixel's nearest depth, and the instance there, into a buffer.
#include "render/post/exported.h"
#include "render/post/target.glsl"

layout(local_size_x = export_tile, local_size_y = export_tile) in;

layout(push_constant) uniform Push {
    ExportStep task;
};

PASS_TEXTURE(0) TARGET depth;
PASS_TEXTURE(1) TARGET instances;
PASS_TEXTURE(2) TARGET foreground_depth;
BUFFER_OF(Pixels, ExportedPixel, 4);

void main() {
    if (any(greaterThanEqual(gl_GlobalInvocationID.xy, task.size))) return;
    const ivec2 place = ivec2(task.corner + gl_GlobalInvocationID.xy);
    ExportedPixel pixel = ExportedPixel(0, 0, 0);
    for (int index = 0; index < target_samples; ++index) {
        const float world = texelFetch(depth, place, index).x;
        float foreground = 0;
        if (task.with_foreground != 0) foreground = texelFetch(foreground_depth, place, index).x;
        const bool nearest =
            foreground > pixel.foreground_depth || (pixel.foreground_depth == 0 && world > pixel.depth);
        if (nearest && task.with_instances != 0) pixel.instance = packUnorm4x8(texelFetch(instances, place, index));
        pixel.depth = max(pixel.depth, world);
        pixel.foreground_depth = max(pixel.foreground_depth, foreground);
    }
    Pixels(task.pixels).at[gl_GlobalInvocationID.y * task.size.x + gl_GlobalInvocationID.x] = pixel;
}
