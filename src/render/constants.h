// Fills in what shaders know about a frame.
#pragma once

#include "render/cells/openings.h"
#include "render/shadows/cascades.h"
#include "render/shot.h"
#include "render/sky/environment.h"
#include "render/tables/tables.h"
#include "render/uniforms.h"

namespace highvane::render {

FrameConstants constants_of(const Shot& shot, const Tables& tables, const EnvironmentMaps& environment,
                            const SunShadowConstants& shadow, const LocalLightConstants& lights);

/// The openings follow them in the buffer.
void upload_constants(gpu::Frame& frame, gpu::Buffer& buffer, FrameConstants constants, const Openings& openings);

}  // namespace highvane::render
