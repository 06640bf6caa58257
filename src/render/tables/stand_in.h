// One triangle and its record, for the draws that show nothing and only make a driver finish a pipeline.
#pragma once

#include "render/tables/geometry.h"
#include "render/visibility/rules.h"

namespace highvane::render {

struct StandIn {
    /// The triangle lies inside clip space, since a driver may leave part of its work until one gets that far.
    StandIn(gpu::Frame& frame, const Storage& storage)
        : geometry(VertexBuffers::within(storage)), record(storage.make_buffer(sizeof(DrawRecord))) {
        geometry.upload(frame, {.positions = {{0, 0, 0.5F}, {0, 1, 0.5F}, {1, 0, 0.5F}}}, 0, 0);
        frame.stage<DrawRecord>(record, 0, 1).front() = {
            .to_eye = {vec4(1, 0, 0, 0), vec4(0, 1, 0, 0), vec4(0, 0, 1, 0)}};
    }

    VertexBuffers geometry;
    gpu::Buffer record;
};

}  // namespace highvane::render
