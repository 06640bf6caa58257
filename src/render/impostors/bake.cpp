#include "render/impostors/bake.h"

#include "render/impostors/cached.h"
#include "render/shaders.h"
#include "render/surfaces/painter.h"
#include "render/tables/halves.h"
#include "render/tables/placement.h"
#include "render/uniforms.h"

namespace highvane::render {
namespace {

constexpr std::string_view bake_pass = "bake_impostors";
/// In texels. It adds to the impostor's own.
constexpr float baked_level_error = 0.5F;
constexpr uint views_a_handover = 32;

/// A model's parts, placed in its impostor's space.
struct Sitting {
    std::vector<DrawRecord> records;
    std::vector<gpu::DrawCommand> commands;
    std::vector<Batch> batches;
};

Sitting sitting_of(const Impostor& impostor, const Subject& subject, const Tables& tables) {
    const Grid grid(Space{});
    const Lens lens{.cell_size = static_cast<float>(grid.cell_size())};
    Sitting sitting;
    for (const SubjectPart& part : subject) {
        const glm::dmat4 matrix = inverse(impostor.design.to_model) * part.to_model;
        ItemRow row{.tint = to_halves(vec4(1)), .instance = no_index};
        const bool mirrored = set_placement(row, matrix, grid);
        sitting.batches.push_back(
            {.key = {{.plain = false, .double_sided = part.looks.double_sided, .mirrored = mirrored}, part.mesh->page},
             .first = static_cast<std::uint32_t>(sitting.commands.size()),
             .most = static_cast<std::uint32_t>(part.mesh->chunks.size())});
        for (const std::uint32_t index : part.mesh->chunks) {
            const ChunkRow& chunk = tables.geometry().chunks()[index];
            const uvec2 range = level_within(chunk, matrix, baked_level_error);
            sitting.commands.push_back(
                {range.y, 1, range.x, chunk.vertex_offset, static_cast<uint>(sitting.records.size())});
        }
        sitting.records.push_back(record_of(lens, row, tables.materials().heads()[part.material.index], 0));
    }
    return sitting;
}

/// To the view's cell of the atlas, with the height as depth.
mat4 to_cell_of(const ImpostorView& view, Size atlas) {
    const vec2 half = vec2(atlas.width, atlas.height) / 2.0F;
    return transpose(mat4(vec4(view.across, view.middle.x - half.x) / half.x,
                          vec4(view.down, view.middle.y - half.y) / half.y, vec4(view.rise / view.highest, 1) / 2.0F,
                          vec4(0, 0, 0, 1)));
}

/// What the views are drawn into.
struct Plates {
    gpu::Texture pictures;
    gpu::Texture glows;  ///< Empty if nothing does.
};

Plates draw_views(gpu::Frame& frame, const Tables& tables, const ImpostorDesign& design, const Sitting& sitting) {
    const Size size = pictures_size(design.shape);
    const auto target = [&](gpu::Format format) {
        return gpu::Texture(frame.device(), {.size = size, .format = format, .source = gpu::TextureSource::drawing});
    };
    Plates plates{target(gpu::Format::rg32_uint), design.glows ? target(gpu::Format::rg32_uint) : gpu::Texture{}};
    const gpu::Texture& pictures = plates.pictures;
    const gpu::Texture& glows = plates.glows;
    const gpu::Texture depth = target(gpu::Format::depth16);
    DrawBuffers buffers;
    gpu::Buffer constants;
    frame.replace<DrawRecord>(buffers.records, sitting.records);
    frame.replace<FrameConstants>(constants, std::array{FrameConstants{}});

    const DrawList list{.batches = sitting.batches, .buffers = &buffers, .direct = sitting.commands};
    std::vector<gpu::Use> uses{{pictures, gpu::Access::color_target},
                               {glows, gpu::Access::color_target},
                               {depth, gpu::Access::depth_target},
                               {constants, gpu::Access::graphics_read}};
    Painter::declare(uses, tables, list);
    frame.pass(bake_pass, uses, [&](gpu::Commands& commands) {
        commands.begin_drawing({.colors = {{{&pictures, 0, Vec4{}}, {glows ? &glows : nullptr, 0, Vec4{}}}},
                                .depth = {&depth, 0, Vec4{}}});
        Painter painter(commands, tables,
                        {.pipeline = {.colors = {{{pictures.description().format}, {glows.description().format}}},
                                      .depth = depth.description().format}});
        painter.bind({.constants = &constants});
        for (const ImpostorView& view : views_of(design.shape)) {
            painter.draw(list, to_cell_of(view, size), Fill::texels);
            if (view.number % views_a_handover == 0) commands.hand_over();
        }
        commands.end_drawing();
    });
    return plates;
}

void make_readable(gpu::Frame& frame, const gpu::Texture& atlas) {
    frame.pass(bake_pass, {{atlas, gpu::Access::graphics_read}}, [](gpu::Commands&) {});
}

void spread_heights(gpu::Frame& frame, const Plates& plates, const gpu::Texture& atlas) {
    const gpu::Texture& glows = plates.glows ? plates.glows : plates.pictures;
    frame.pass(bake_pass,
               {{plates.pictures, gpu::Access::graphics_read},
                {plates.glows, gpu::Access::graphics_read},
                {atlas, gpu::Access::color_target}},
               [&](gpu::Commands& commands) {
                   commands.begin_drawing({.colors = {{{&atlas}}}});
                   commands.bind({.vertex = &shaders::screen,
                                  .fragment = &shaders::spread_heights,
                                  .colors = {{{atlas.description().format}}}});
                   commands.bind(gpu::PassBindings{.textures = {{{&plates.pictures}, {&glows}}}});
                   commands.draw_triangle();
                   commands.end_drawing();
               });
}

}  // namespace

void bake_impostors(gpu::Frame& frame, const Shot& shot, const Tables& tables) {
    const gpu::TextureSet& textures = tables.materials().textures();
    const std::vector<MissingAtlas> missing = load_atlases(frame, shot, tables);
    // They are among the scene's textures already, so any draw counts as reading them.
    for (const auto& [blank, key] : missing) make_readable(frame, textures[blank.impostor->atlas]);
    for (const auto& [blank, key] : missing) {
        const Impostor& impostor = *blank.impostor;
        const gpu::Texture& atlas = textures[impostor.atlas];
        const Plates plates = draw_views(frame, tables, impostor.design, sitting_of(impostor, *blank.subject, tables));
        spread_heights(frame, plates, atlas);
        if (key) save_atlas(frame, atlas, tables.cache(), *key);
        make_readable(frame, atlas);
    }
}

}  // namespace highvane::render
