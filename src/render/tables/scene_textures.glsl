// The scene's textures, by the words that materials and art hold.

layout(set = scene_set, binding = samplers_binding) uniform sampler scene_samplers[sampler_count];
layout(set = scene_set, binding = textures_binding) uniform texture2D scene_textures[];

/// One draw covers many materials, and neighbouring pixels of different ones may run together.
#define TEXTURE(word)                                                                            \
    nonuniformEXT(sampler2D(scene_textures[nonuniformEXT((word) & ((1U << sampler_shift) - 1))], \
                            scene_samplers[nonuniformEXT((word) >> sampler_shift)]))
