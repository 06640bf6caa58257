#include "render/sprites/effects.h"

#include "render/shaders.h"
#include "render/sky/air.h"
#include "render/sprites/quads.h"
#include "scene/sprite_shapes.h"

namespace highvane::render {
namespace {

gpu::PipelineDescription effect_pipeline(gpu::PipelineDescription pipeline, const gpu::Shader& vertex,
                                         ParticleStyle style) {
    if (!style.lit) {
        const auto all = std::exchange(pipeline.constants, {});
        for (const uint id : {tone_curve_id, classic_id, cells_id}) pipeline.constants.at(id) = all.at(id);
    }
    pipeline.constants[fetch_skip_id] = 0;
    pipeline.constants[soft_quads_id] = style.soft ? 1 : 0;
    pipeline.constants[lit_quads_id] = style.lit ? 1 : 0;
    pipeline.vertex = &vertex;
    pipeline.fragment = &shaders::quad_in_world;
    auto& [color, instance, surface] = pipeline.colors;
    color.write = gpu::ColorWrite::over;
    if (instance.format != gpu::Format::none) instance.write = gpu::ColorWrite::keep;
    return pipeline;
}

}  // namespace

void Effects::plan(gpu::Frame& frame, const Shot& shot, Tables& tables) {
    const SpriteTable& table = tables.sprites();
    if (!table.blends(shot) || shot.settings.debug_view != DebugView::none) {
        if (any_) *this = {};
        return;
    }
    any_ = true;
    const double sight = fog_wall(shot, tables.groups());
    sort_billboards(frame, shot, tables, sight);

    seen_.clear(shot);
    emitters_.clear();
    for (const PainterOrder::Entry& entry : table.emitters().standing()) {
        if (const auto draw = seen_.add(shot, table.emitters(), entry.slot, sight)) emitters_.push_back(*draw);
    }
    seen_.find_zones(shot, tables.zones());
    seen_.upload(frame);
    std::ranges::stable_sort(emitters_, std::greater{}, &SeenEmitters::Draw::depth);
    ranks_.clear();
    for (const SeenEmitters::Draw& each : emitters_)
        ranks_.push_back(static_cast<std::uint32_t>(ranks_.size()) + billboards_behind(each.depth));
    weather_.plan(frame, shot);
}

void Effects::sort_billboards(gpu::Frame& frame, const Shot& shot, Tables& tables, double sight) {
    const SpriteTable& table = tables.sprites();
    if (!shot.scene.cells.changes().read(cell_cursor_).empty()) outlook_.reset();
    if (!shot.scene.portals.changes().read(portal_cursor_).empty()) outlook_.reset();
    const Eye& eye = shot.culling_eye;
    const Outlook outlook{eye.position, eye.to_clip(), table.revision(),
                          sight,        eye.layers,    shot.settings.frustum_culling};
    if (std::exchange(outlook_, outlook) == outlook) return;

    const std::array planes = eye.planes(eye.near_plane, std::min(eye.far_plane, sight));
    std::vector<std::pair<float, uint>> seen;
    for (const PainterOrder::Entry& entry : table.billboards()) {
        if ((table.facts(entry.slot).layers & eye.layers) == 0) continue;
        const scene::SpriteShape shape = scene::shape_of(shot.scene.sprites, entry.slot);
        const glm::dvec4 origin(shape.origin - eye.position, 1);
        const auto reaches = [&, radius = shape.radius()](const glm::dvec4& plane) {
            return dot(plane, origin) >= -radius;
        };
        if (!outlook.culls || std::ranges::all_of(planes, reaches))
            seen.emplace_back(dot(glm::dvec3(origin), eye.forward()), entry.slot);
    }
    std::ranges::stable_sort(seen, std::greater{}, &std::pair<float, uint>::first);
    billboard_depths_.clear();
    for (const auto& [depth, slot] : seen) billboard_depths_.push_back(depth);
    billboard_indices_.reserve(frame.device(), seen.size() * indices_a_quad * sizeof(uint));
    list_quads(frame.stage<uint>(billboard_indices_, 0, seen.size() * indices_a_quad),
               [&](std::size_t index) { return seen[index].second; });

    if (shot.scene.cells.size() == 0) {
        billboard_zones_ = {};
        return;
    }
    std::vector<uint> zones(1);
    for (const auto& [depth, slot] : seen) {
        const WorldBox box = scene::box_of(scene::shape_of(shot.scene.sprites, slot), shot.scene.space);
        grown_to(zones, slot) = zone_around(shot.scene, tables.zones(), box.center(), box.extent());
    }
    frame.replace<uint>(billboard_zones_, zones);
}

std::uint32_t Effects::billboards_behind(float depth) const {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(billboard_depths_, depth, std::greater{}) -
                                      billboard_depths_.begin());
}

std::uint32_t Effects::behind(float depth) const {
    const auto emitters = std::ranges::lower_bound(emitters_, depth, std::greater{}, &SeenEmitters::Draw::depth);
    return billboards_behind(depth) + static_cast<std::uint32_t>(emitters - emitters_.begin());
}

void Effects::meet_depth(gpu::Frame& frame, const Shot& shot, const Tables& tables, Visibility& visibility,
                         const gpu::Texture& depth) {
    if (!any_) return;
    const std::set<ParticleStyle>& styles = tables.sprites().emitters().styles();
    // The first time also makes sure of the pipeline.
    if (std::ranges::any_of(styles, &ParticleStyle::soft) &&
        (!depth_ || std::ranges::any_of(emitters_, &ParticleStyle::soft, &SeenEmitters::Draw::style))) {
        depth_.ensure(frame.device(),
                      {.size = shot.eye.size, .format = gpu::Format::depth32, .source = gpu::TextureSource::drawing});
        const gpu::Shader& copy = depth.description().samples > 1 ? shaders::farthest_sample : shaders::same_depth;
        convert_picture(frame, "soft_depth", {.fragment = &copy}, depth, depth_);
    }

    // With culling frozen, the pyramid is another camera's.
    tested_ =
        !styles.empty() && shot.settings.gpu_culling && shot.settings.occlusion_culling && !shot.extras.culling_camera;
    if (!tested_) return;
    const Pyramid& pyramid = visibility.pyramid(frame, depth);
    const auto count = static_cast<uint>(emitters_.size());
    commands_.reserve(frame.device(), count * sizeof(gpu::DrawCommand));
    tallies_.reserve(frame.device(), count * sizeof(gpu::DrawTally));
    frame.pass("emitter_sight",
               {{pyramid.texels(), gpu::Access::compute_read},
                {seen_.buffer(), gpu::Access::compute_read},
                {commands_, gpu::Access::compute_write},
                {tallies_, gpu::Access::compute_write}},
               [&](gpu::Commands& commands) {
                   commands.bind({.compute = &shaders::emitter_sight});
                   commands.push(EmitterSight{shot.eye.to_clip(), pyramid.layout(), commands.address(seen_.buffer()),
                                              commands.address(commands_), commands.address(tallies_), count});
                   commands.dispatch(count / sprite_threads + 1, 1);
               });
}

void Effects::declare(std::vector<gpu::Use>& uses, const Tables& tables) const {
    uses.insert(uses.end(), {tables.use(gpu::Access::vertex_read | gpu::Access::graphics_read),
                             {billboard_indices_, gpu::Access::vertex_read},
                             {billboard_zones_, gpu::Access::graphics_read},
                             {seen_.buffer(), gpu::Access::graphics_read},
                             {commands_, gpu::Access::indirect_read},
                             {tallies_, gpu::Access::indirect_read}});
    weather_.declare(uses);
}

void Effects::draw(gpu::Commands& commands, const Shot& shot, const Tables& tables, const gpu::PipelineDescription& lit,
                   std::uint32_t first, std::uint32_t end, Counters& counters) const {
    const SpriteTable& table = tables.sprites();
    SpriteLens lens = table.lens_of(shot, shot.eye);
    lens.zones = billboard_zones_.address();
    const gpu::PipelineDescription billboards = effect_pipeline(lit, shaders::billboard_vertex, {});
    if (first == 0) {
        if (!table.billboards().empty()) warm_quads(commands, billboards, lens);
        for (const ParticleStyle style : table.emitters().styles())
            warm_quads(commands, effect_pipeline(lit, shaders::particle_in_world, style), seen_.push_for(shot, 0));
    }
    commands.set(quad_raster);

    const auto length = static_cast<std::uint32_t>(billboard_depths_.size() + emitters_.size());
    auto emitter = static_cast<std::size_t>(std::ranges::lower_bound(ranks_, first) - ranks_.begin());
    for (std::uint32_t rank = first; rank < std::min(end, length);) {
        if (const std::uint32_t stop = std::min(end, emitter < ranks_.size() ? ranks_[emitter] : length); rank < stop) {
            commands.bind(billboards);
            commands.bind_indices(billboard_indices_);
            commands.push(lens);
            draw_listed_sprites(commands, rank - emitter, stop - rank, shot.settings.sprite_batching, counters);
            rank = stop;
            continue;
        }
        const SeenEmitters::Draw& each = emitters_[emitter++];
        commands.bind(effect_pipeline(lit, shaders::particle_in_world, each.style));
        commands.bind_indices(table.emitters().indices());
        commands.push(seen_.push_for(shot, each.record));
        tested_ ? commands.draw_indirect(commands_, each.record, 1, tallies_, each.record)
                : draw_quads(commands, 0, each.count);
        ++rank;
    }

    // Weather is all around the eye, and so comes last.
    if (end <= length) return;
    const gpu::PipelineDescription falling = effect_pipeline(lit, shaders::weather_vertex, {.lit = true});
    for (const auto& [push, count] : weather_.draws()) {
        warm_quads(commands, falling, push);
        if (count == 0) continue;
        commands.bind(falling);
        commands.bind_indices(table.emitters().indices());
        commands.push(push);
        draw_quads(commands, 0, count);
    }
}

}  // namespace highvane::render
