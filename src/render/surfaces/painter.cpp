#include "render/surfaces/painter.h"

#include "assets/packing/vertices.h"
#include "render/shaders.h"
#include "render/surfaces/attributes.h"
#include "render/surfaces/deferral.h"
#include "render/uniforms.h"

#include <cstddef>

namespace highvane::render {
namespace {

enum Stream : std::uint32_t { position_stream, record_stream, surface_stream, detail_stream };

constexpr std::array<gpu::VertexStream, 4> vertex_streams{
    {{sizeof(Vec3)}, {sizeof(DrawRecord), true}, {sizeof(assets::SurfaceVertex)}, {sizeof(assets::DetailVertex)}}};

constexpr gpu::VertexAttribute to_eye_row(std::uint32_t row) {
    return {to_eye_attribute + row, record_stream, gpu::Format::rgba32_float,
            static_cast<std::uint32_t>(offsetof(DrawRecord, to_eye) + row * sizeof(vec4))};
}

constexpr gpu::VertexAttribute normal_row(std::uint32_t row) {
    return {normal_rows_attribute + row, record_stream, gpu::Format::rgba16_float,
            static_cast<std::uint32_t>(offsetof(DrawRecord, normal_rows) + row * sizeof(uvec2))};
}

constexpr std::array<gpu::VertexAttribute, 1 + full_attribute_count> vertex_attributes{{
    {addresses_attribute, record_stream, gpu::Format::rgba32_uint, offsetof(DrawRecord, material)},
    {position_attribute, position_stream, gpu::Format::rgb32_float, 0},
    to_eye_row(0),
    to_eye_row(1),
    to_eye_row(2),
    {normal_attribute, surface_stream, gpu::Format::rgba16_snorm, offsetof(assets::SurfaceVertex, normal)},
    {uv_attribute, surface_stream, gpu::Format::rg32_float, offsetof(assets::SurfaceVertex, uv)},
    {color_attribute, surface_stream, gpu::Format::rgba16_unorm, offsetof(assets::SurfaceVertex, color)},
    normal_row(0),
    normal_row(1),
    normal_row(2),
    {tint_attribute, record_stream, gpu::Format::rgba16_float, offsetof(DrawRecord, color)},
    {names_attribute, record_stream, gpu::Format::rgba32_uint, offsetof(DrawRecord, layers)},
    {tangent_attribute, detail_stream, gpu::Format::rgba16_snorm, offsetof(assets::DetailVertex, tangent)},
    {second_uv_attribute, detail_stream, gpu::Format::rg32_float, offsetof(assets::DetailVertex, second_uv)},
}};

struct VertexStage {
    gpu::VertexLayout layout;
    const gpu::Shader* shader;
};

/// One as it is, and one that deforms.
using VertexStages = std::array<VertexStage, 2>;

constexpr VertexStages stages_reading(std::size_t attributes, Stream last, const gpu::Shader& rigid,
                                      const gpu::Shader& deformed) {
    const auto streams = std::span(vertex_streams).first(last + 1);
    const auto with_addresses = std::span(vertex_attributes).first(1 + attributes);
    return {{{{streams, with_addresses.subspan(last == detail_stream ? 0 : 1)}, &rigid},
             {{streams, with_addresses}, &deformed}}};
}

struct ShaderSet {
    VertexStages vertex;
    const gpu::Shader* solid;
    const gpu::Shader* masked;
    const gpu::Shader* cut_out;
};

constexpr VertexStages caster_stages =
    stages_reading(caster_attribute_count, record_stream, shaders::caster_vertex, shaders::caster_deformed);
constexpr ShaderSet lean_set{
    stages_reading(lean_attribute_count, surface_stream, shaders::lean_vertex, shaders::lean_deformed),
    &shaders::lean_solid, &shaders::lean_masked, &shaders::lean_cut_out};
constexpr ShaderSet full_set{
    stages_reading(full_attribute_count, detail_stream, shaders::full_vertex, shaders::full_deformed),
    &shaders::full_solid, &shaders::full_masked, &shaders::full_cut_out};
/// It reads what a lean one that deforms does.
constexpr VertexStage impostor_stage{lean_set.vertex[1].layout, &shaders::impostor_vertex};
constexpr ShaderSet impostor_set{{impostor_stage}, nullptr, &shaders::impostor_lit, &shaders::impostor_depth};

/// A patch reads no vertex but its place in the grid. It is never deformed.
constexpr std::array terrain_attributes{
    vertex_attributes[0], vertex_attributes[1], to_eye_row(0),
    to_eye_row(1),        to_eye_row(2),        normal_row(0),
    normal_row(1),        normal_row(2),        vertex_attributes[1 + names_attribute]};
constexpr VertexStages terrain_stages(std::size_t attributes, const gpu::Shader& shader) {
    return {{{{std::span(vertex_streams).first(record_stream + 1), std::span(terrain_attributes).first(attributes)},
              &shader}}};
}
constexpr VertexStages terrain_caster_stages = terrain_stages(terrain_attributes.size() - 1, shaders::terrain_caster);
constexpr ShaderSet terrain_set{terrain_stages(terrain_attributes.size(), shaders::terrain_vertex),
                                &shaders::terrain_solid, &shaders::terrain_masked, &shaders::terrain_cut_out};

const ShaderSet& set_for(const scene::DrawState& state) {
    if (state.impostor) return impostor_set;
    if (state.terrain) return terrain_set;
    return state.plain ? lean_set : full_set;
}

const gpu::Shader& storing_shader(const scene::DrawState& state) {
    if (state.impostor) return shaders::impostor_deferred;
    return state.masked ? shaders::lean_masked_deferred : shaders::lean_solid_deferred;
}

gpu::ColorWrite color_write(const scene::DrawState& state, uint debug_view, gpu::ColorWrite usual) {
    if (state.blending == scene::Blending::over || debug_view == overdraw_view) return gpu::ColorWrite::over;
    return state.blending == scene::Blending::multiply && debug_view == 0 ? gpu::ColorWrite::multiply : usual;
}

}  // namespace

void Painter::declare(std::vector<gpu::Use>& uses, const Tables& tables, const DrawList& list) {
    uses.insert(uses.end(), {tables.use(gpu::Access::vertex_read | gpu::Access::graphics_read),
                             {list.buffers->records, gpu::Access::vertex_read},
                             {list.buffers->commands, gpu::Access::indirect_read},
                             {list.buffers->tallies, gpu::Access::indirect_read}});
    if (list.transients == nullptr) return;
    const auto& [positions, surfaces, details, indices] = *list.transients;
    for (const gpu::Buffer* buffer : {&positions, &surfaces, &details, &indices})
        uses.emplace_back(*buffer, gpu::Access::vertex_read);
}

void Painter::bind(const gpu::PassBindings& bindings) {
    commands_->bind(tables_->materials().textures());
    commands_->bind(bindings);
}

/// An indirect draw may turn out empty, and would then leave the driver's work for a later frame.
void Painter::warm(const DrawList& list, Fill fill) {
    for (const Batch& batch : list.batches) {
        const gpu::PipelineDescription pipeline = pipeline_for(batch.key.state, fill);
        if (commands_->is_built(pipeline)) continue;
        bind_geometry(tables_->stand_in().geometry, tables_->stand_in().record);
        commands_->push(VertexPush{mat4(1), vec4(0, 0, 1, 0), vec3(0)});
        commands_->warm(pipeline, raster_for(batch.key.state, fill));
    }
}

void Painter::draw(const DrawList& list, const mat4& to_clip, Fill fill) {
    if (list.batches.empty()) return;
    warm(list, fill);
    // The eye is the one point that has no place in the picture.
    const glm::dvec4 eye = inverse(glm::dmat4(to_clip))[2];
    commands_->push(VertexPush{to_clip, normalize(eye), style_.shift});
    const auto in_two_goes = [&](const Batch& batch) {
        return batch.close && batch.key.state.double_sided && fill == Fill::all;
    };
    // Cut-outs cost mostly pixels, so the threads that fill those should not wait for the last vertex.
    const auto leads_to_cut_outs = [&](const Batch& batch) {
        return fill == Fill::all && list.direct.empty() && &batch != &list.batches.back() &&
               !batch.key.state.ordered() && (&batch)[1].key.state.masked;
    };
    for (const Batch& batch : list.batches) {
        draw(list, batch, fill, in_two_goes(batch) ? std::optional(gpu::Faces::front) : std::nullopt);
        if (batch.close || batch.ends_part || (batch.most > 0 && leads_to_cut_outs(batch))) commands_->hand_over();
    }
    for (const Batch& batch : list.batches) {
        if (in_two_goes(batch)) draw(list, batch, fill, gpu::Faces::back);
    }
}

void Painter::draw(const DrawList& list, const Batch& batch, Fill fill, std::optional<gpu::Faces> faces) {
    if (batch.most == 0) return;
    bind_geometry(batch.key.page == transient_page ? *list.transients : tables_->geometry().page(batch.key.page),
                  list.buffers->records);
    commands_->bind(pipeline_for(batch.key.state, fill));
    gpu::Raster raster = raster_for(batch.key.state, fill);
    raster.faces = faces.value_or(raster.faces);
    commands_->set(raster);
    if (list.direct.empty()) {
        commands_->draw_indirect(list.buffers->commands, list.first_command + batch.first, batch.most,
                                 list.buffers->tallies, list.first_tally + batch.tally);
    } else {
        for (const gpu::DrawCommand& command : list.direct.subspan(batch.first, batch.most)) commands_->draw(command);
    }
}

gpu::PipelineDescription Painter::pipeline_for(const scene::DrawState& state, Fill fill) const {
    gpu::PipelineDescription pipeline = style_.pipeline;
    const ShaderSet& set = set_for(state);
    const VertexStages* stages = &set.vertex;
    pipeline.topology = state.topology;
    auto& [color, instance, surface] = pipeline.colors;
    if (fill == Fill::texels) {
        pipeline.fragment = &shaders::impostor_texels;
    } else if (fill != Fill::depth && surface.format != gpu::Format::none && deferrable(state)) {
        color.write = gpu::ColorWrite::keep;
        pipeline.constants = {};
        pipeline.constants[samples_id] = 1;
        pipeline.fragment = &storing_shader(state);
    } else if (fill != Fill::depth) {
        pipeline.fragment = state.masked ? set.masked : set.solid;
        color.write = color_write(state, pipeline.constants[debug_view_id], color.write);
        if (!state.depth_write) instance.write = gpu::ColorWrite::keep;
    } else {
        color.write = instance.write = surface.write = gpu::ColorWrite::keep;
        pipeline.constants = {};
        pipeline.constants[samples_id] = pipeline.samples;
        pipeline.fragment = state.masked ? set.cut_out : nullptr;
        if (!state.masked) stages = state.terrain ? &terrain_caster_stages : &caster_stages;
    }
    pipeline.constants[impostor_glows_id] = state.impostor && !state.plain ? 1 : 0;
    if (!state.terrain) pipeline.constants[fetch_skip_id] = 0;
    if (instance.format == gpu::Format::none) instance = {};
    if (surface.format == gpu::Format::none) surface = {};
    const VertexStage& stage = stages->at(state.deformed ? 1 : 0);
    pipeline.layout = &stage.layout;
    pipeline.vertex = stage.shader;
    const bool has_map = pipeline.fragment != nullptr && !state.terrain && !state.masked;
    pipeline.constants[corner_colors_id] = has_map && style_.corner_colors ? 1 : 0;
    pipeline.constants[skins_on_device_id] = state.deformed && style_.skins_on_device ? 1 : 0;
    return pipeline;
}

gpu::Raster Painter::raster_for(const scene::DrawState& state, Fill fill) const {
    // In perspective a step is a share of the distance, and this many outweigh the rounding of two different
    // triangles. Without, it is a share of the whole depth range, and few are enough.
    const float steps = style_.perspective ? 512 : 8;
    constexpr float slope = 0.25F;
    const float offset = state.depth_offset;
    return {.faces = state.double_sided ? gpu::Faces::both : gpu::Faces::front,
            .clockwise = state.mirrored != style_.mirrored,
            // A cut-out that writes no depth can be tested before it is shaded.
            .depth_write = state.depth_write && !(fill == Fill::color && state.masked),
            .bias_steps = offset * steps,
            .bias_slope = offset * slope};
}

void Painter::bind_geometry(const VertexBuffers& geometry, const gpu::Buffer& records) {
    if (std::exchange(bound_, {&geometry, &records}) == std::pair(&geometry, &records)) return;
    commands_->bind_vertices({&geometry.positions, &records, &geometry.surfaces, &geometry.details});
    commands_->bind_indices(geometry.indices);
}

}  // namespace highvane::render
