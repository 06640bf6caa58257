// The Vulkan side of a pipeline.
#pragma once

#include "gpu/native/vulkan.h"
#include "gpu/pipelines.h"

namespace highvane::gpu {

struct Pipeline {
    vk::raii::Pipeline pipeline;
    vk::PipelineBindPoint bind_point;
};

}  // namespace highvane::gpu
