#include "render/water/passes.h"

#include "render/shaders.h"
#include "render/water/ripples.h"

namespace highvane::render {
namespace {

constexpr std::string_view water_pass = "water";
constexpr std::string_view sight_pass = "water_sight";

/// The push constants of shade.frag.
struct ShadedBody {
    WaterBody body;
    std::array<vec4, 3> ray_terms;  ///< SeenWater::rays, with the view's width and height in the first two w.
};

}  // namespace

void WaterPasses::plan(gpu::Frame& frame, const Shot& shot, Tables& tables) {
    constexpr std::size_t most_mirrors = 2;
    if (shot.scene.waters.size() == 0 || shot.settings.debug_view != DebugView::none) {
        if (!mirrors_.empty()) *this = {};
        return;
    }
    bodies_ = water_in_sight(shot);
    const std::vector<double> levels = levels_to_mirror(bodies_);
    mirrors_.resize(std::clamp<std::size_t>(levels.size(), 1, most_mirrors));
    for (std::size_t index = 0; index < mirrors_.size(); ++index)
        mirrors_[index].plan(frame, shot, tables, index < levels.size() ? std::optional(levels[index]) : std::nullopt);
}

void WaterPasses::draw(gpu::Frame& frame, const Shot& shot, const SurfacePasses::Inputs& world) {
    if (mirrors_.empty()) return;
    if (!ripples_) {
        const Image slopes = ripple_slopes();
        ripples_ = upload_texture(frame, slopes, assets::prepare_texels(slopes, {}), false);
    }
    shaded_.ensure(frame.device(),
                   {.size = shot.eye.size, .format = gpu::Format::rgba16_float, .source = gpu::TextureSource::drawing});
    open_gates(frame, shot, world);
    for (Mirror& mirror : mirrors_) mirror.draw(frame, shot, world.tables, world.environment);
    shade(frame, shot, world);
    place(frame, shot, world);
}

const Mirror* WaterPasses::mirror_of(const SeenWater& body) const {
    const auto found = std::ranges::find(mirrors_, std::optional(body.level), &Mirror::level);
    return body.water->reflects && found != mirrors_.end() ? &*found : nullptr;
}

const gpu::Buffer& WaterPasses::gate_of(const SeenWater& body) const {
    const Mirror* mirror = mirror_of(body);
    return mirror != nullptr ? mirror->gate() : gate_;
}

std::vector<gpu::Use> WaterPasses::gate_uses(gpu::Access access) const {
    std::vector<gpu::Use> uses{{gate_, access}};
    for (const Mirror& mirror : mirrors_) uses.emplace_back(mirror.gate(), access);
    return uses;
}

void WaterPasses::open_gates(gpu::Frame& frame, const Shot& shot, const SurfacePasses::Inputs& world) {
    // With culling frozen, the pyramid is another camera's.
    const bool looks = shot.settings.reflection_culling && shot.settings.gpu_culling && !shot.extras.culling_camera;
    const Gate start{uvec4(looks ? 0 : 2 * gate_steps)};
    gate_.reserve(frame.device(), sizeof start);
    frame.stage<Gate>(gate_, 0, 1).front() = start;
    for (const Mirror& mirror : mirrors_) frame.stage<Gate>(mirror.gate(), 0, 1).front() = start;
    if (!looks) return;

    const Pyramid& pyramid = world.visibility.pyramid(frame, world.targets.depth());
    std::vector<gpu::Use> uses = gate_uses(gpu::Access::compute_write);
    uses.emplace_back(pyramid.texels(), gpu::Access::compute_read);
    frame.pass(sight_pass, uses, [&](gpu::Commands& commands) {
        const uvec2 groups = level_end(pyramid.layout(), sight_level) / sight_tile + 1U;
        commands.bind({.compute = &shaders::water_sight});
        for (const SeenWater& body : bodies_) {
            commands.push(WaterSight{body.outline, pyramid.layout(), commands.address(gate_of(body))});
            commands.dispatch(groups.x, groups.y);
        }
        if (!bodies_.empty()) return;
        // Some drivers compile a pipeline only at its first use. No pixel is inside this outline.
        commands.push(WaterSight{{.edges = {vec4(0, 0, -1, 0)}}, pyramid.layout(), Address{}});
        commands.dispatch(1, 1);
    });
}

template <class Prepare>
void WaterPasses::draw_bodies(gpu::Commands& commands, const Shot& shot, const gpu::PipelineDescription& pipeline,
                              const Prepare& prepare) const {
    constexpr std::uint32_t corners = 6;
    if (!commands.is_built(pipeline)) {
        prepare(nullptr);
        commands.push(ShadedBody{{.size = {1, 1}}, {}});
        commands.warm(pipeline, {});
    }
    for (const SeenWater& seen : bodies_) {
        const Mirror* mirror = mirror_of(seen);
        ShadedBody pushed{
            body_of(shot, *seen.water),
            {vec4(seen.rays[0], shot.eye.size.width), vec4(seen.rays[1], shot.eye.size.height), vec4(seen.rays[2], 0)}};
        pushed.body.mirrored = mirror != nullptr ? 1 : 0;
        pushed.body.gate = commands.address(gate_of(seen));
        commands.bind(pipeline);
        prepare(mirror);
        commands.push(pushed);
        commands.draw_vertices(0, corners);
    }
}

/// Into a texture of its own, since it reads the view's colour and depth.
void WaterPasses::shade(gpu::Frame& frame, const Shot& shot, const SurfacePasses::Inputs& world) {
    gpu::PipelineDescription pipeline{
        .vertex = &shaders::water_vertex,
        .fragment = shot.settings.msaa > 1 ? &shaders::water_over_samples : &shaders::water_over_pixels,
        .constants = world.targets.pipeline().constants,
        .colors = {{{shaded_.description().format}}}};
    pipeline.constants[has_sun_id] = shot.sun() != nullptr ? 1 : 0;
    pipeline.constants[shadow_taps_id] = world.sun_maps ? shot.settings.shadow_taps : 0;
    pipeline.constants[environment_lit_id] = shot.environment_lit() ? 1 : 0;
    gpu::PassBindings bindings{.constants = &world.constants};
    bindings.textures[shadow_slot] = {&world.sun_maps, gpu::PassSampler::shadow};
    bindings.textures[reflection_slot] = world.environment.textures()[reflection_slot];
    bindings.textures[ripple_slot] = {&ripples_, gpu::PassSampler::tiling};
    bindings.textures[behind_slot] = {&world.targets.light()};
    bindings.textures[behind_depth_slot] = {&world.targets.depth()};

    std::vector<gpu::Use> uses = gate_uses(gpu::Access::graphics_read);
    uses.insert(uses.end(), {{world.constants, gpu::Access::graphics_read}, {shaded_, gpu::Access::color_target}});
    for (const Mirror& mirror : mirrors_) uses.emplace_back(mirror.light(), gpu::Access::graphics_read);
    for (const gpu::PassTexture& each : bindings.textures) {
        if (each.texture != nullptr) uses.emplace_back(*each.texture, gpu::Access::graphics_read);
    }
    frame.pass(water_pass, uses, [&](gpu::Commands& commands) {
        commands.begin_drawing(
            {.colors = {{{.texture = &shaded_, .clear = bodies_.empty() ? std::nullopt : std::optional(Vec4{})}}}});
        draw_bodies(commands, shot, pipeline, [&](const Mirror* mirror) {
            bindings.textures[mirror_slot] = {mirror != nullptr ? &mirror->light() : nullptr, gpu::PassSampler::smooth};
            commands.bind(bindings);
        });
        commands.end_drawing();
    });
}

void WaterPasses::place(gpu::Frame& frame, const Shot& shot, const SurfacePasses::Inputs& world) {
    gpu::PipelineDescription pipeline = world.targets.pipeline();
    pipeline.vertex = &shaders::water_vertex;
    pipeline.fragment = &shaders::place_water;
    if (world.tables.rooms().any_cut_out()) pipeline.constants[cells_id] = cells_cut_out;
    // Some samples at a shore are covered in pixels that were not shaded.
    pipeline.colors[0].write = gpu::ColorWrite::over;
    gpu::PassBindings bindings{.constants = &world.constants};
    bindings.textures[behind_slot] = {&shaded_};

    std::vector<gpu::Use> uses = gate_uses(gpu::Access::graphics_read);
    uses.insert(uses.end(), {{world.constants, gpu::Access::graphics_read}, {shaded_, gpu::Access::graphics_read}});
    world.targets.declare(uses, DrawLayer::world);
    frame.pass(water_pass, uses, [&](gpu::Commands& commands) {
        world.targets.begin_drawing(commands, DrawLayer::world);
        commands.bind(bindings);
        draw_bodies(commands, shot, pipeline, [](const Mirror*) {});
        commands.end_drawing();
    });
}

}  // namespace highvane::render
