#include "render/surfaces/lines.h"

#include "render/cells/outlines.h"
#include "render/shaders.h"

#include <cstddef>

namespace highvane::render {
namespace {

struct LineVertex {
    vec3 from_eye;
    vec4 color_and_on_top;
};

constexpr std::array<gpu::VertexStream, 1> line_streams{{{sizeof(LineVertex)}}};
constexpr std::array<gpu::VertexAttribute, 2> line_attributes{
    {{0, 0, gpu::Format::rgb32_float, offsetof(LineVertex, from_eye)},
     {1, 0, gpu::Format::rgba32_float, offsetof(LineVertex, color_and_on_top)}}};
constexpr gpu::VertexLayout line_layout{line_streams, line_attributes};

}  // namespace

void draw_lines(gpu::Frame& frame, const Shot& shot, gpu::Buffer& vertices, ViewTargets& targets) {
    const std::vector<DebugLine> portals =
        shot.settings.debug_view == DebugView::cells ? portal_outlines(shot) : std::vector<DebugLine>{};
    const std::size_t count = 2 * (shot.extras.lines.size() + portals.size());
    if (count == 0) return;
    vertices.reserve(frame.device(), count * sizeof(LineVertex));
    auto vertex = frame.stage<LineVertex>(vertices, 0, count).begin();
    const auto add = [&](const DebugLine& line) {
        for (const Position& end : {line.from, line.to})
            *vertex++ = {to_glm(end) - shot.eye.position, {to_glm(line.color), line.on_top ? 1 : 0}};
    };
    std::ranges::for_each(shot.extras.lines, add);
    std::ranges::for_each(portals, add);

    gpu::PipelineDescription pipeline = targets.pipeline();
    pipeline.vertex = &shaders::line_vertex;
    pipeline.fragment = &shaders::line_color;
    pipeline.layout = &line_layout;
    pipeline.topology = Topology::lines;
    pipeline.colors[1].write = gpu::ColorWrite::keep;
    std::vector<gpu::Use> uses{{vertices, gpu::Access::vertex_read}};
    targets.declare(uses, DrawLayer::world);
    frame.pass("debug_lines", uses, [&](gpu::Commands& commands) {
        targets.begin_drawing(commands, DrawLayer::world);
        commands.bind(pipeline);
        commands.bind_vertices({&vertices});
        commands.set({.depth_write = false});
        commands.push(mat4(shot.eye.to_clip()));
        commands.draw_vertices(0, static_cast<std::uint32_t>(count));
        commands.end_drawing();
    });
}

}  // namespace highvane::render
