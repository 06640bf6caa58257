#include "render/sprites/canvas.h"

#include "render/post/tone_map.h"
#include "render/shaders.h"
#include "render/sprites/places.h"
#include "render/sprites/quads.h"

namespace highvane::render {

constexpr std::string_view sprite_pass = "sprites";

void Canvas::draw(gpu::Frame& frame, const Shot& shot, const Tables& tables, const gpu::Buffer& constants,
                  const ViewTargets& targets) {
    if (tables.sprites().runs().empty()) {
        if (outlook_) *this = {};
        return;
    }
    on_device_ = shot.settings.gpu_culling && shot.settings.sprite_batching;
    if (on_device_ && shot.settings.near_first && tables.sprites().any_solid()) {
        depths_.reserve(frame.device(), shot.scene.sprites.bodies.size() * sizeof(float));
        stack_.ensure(frame.device(),
                      {.size = shot.eye.size, .format = gpu::Format::depth32, .source = gpu::TextureSource::drawing});
    } else {
        depths_ = {};
        stack_ = {};
    }
    cull(frame, shot, tables);
    const bool classic = shot.scene.lighting.classic;
    if (!classic && !targets.options().transparent) {
        lifted_ = {};
        return paint(frame, shot, tables, constants, targets.picture());
    }
    lifted_.ensure(frame.device(),
                   {.size = shot.eye.size, .format = gpu::Format::rgba16_float, .source = gpu::TextureSource::drawing});
    // Composing premultiplies, and resolving undoes it.
    const gpu::PipelineDescription lift{.fragment = &shaders::compose, .constants = {0, classic ? 1U : 0U}};
    convert_picture(frame, sprite_pass, lift, targets.picture(), lifted_);
    paint(frame, shot, tables, constants, lifted_);
    convert_picture(frame, sprite_pass, resolving(1, clipping_curve, classic), lifted_, targets.picture());
}

SpriteLens Canvas::lens_of(const Shot& shot, const SpriteTable& table, const Eye& eye) const {
    SpriteLens lens = table.lens_of(shot, eye);
    // A painting that slants away may pass the eye, and clipping it there leaves its depth too rough to tell its order.
    if (!shot.eye.perspective() ||
        (shot.eye.forward().x == 0 && dot(shot.eye.forward(), glm::dvec3(lens.vertical)) == 0))
        lens.depths = depths_.address();
    return lens;
}

void Canvas::cull(gpu::Frame& frame, const Shot& shot, const Tables& tables) {
    const SpriteTable& table = tables.sprites();
    const SpriteLens lens = lens_of(shot, table, shot.culling_eye);
    const mat4 to_clip = shot.culling_eye.to_clip();
    const Outlook outlook{std::bit_cast<std::tuple_element_t<0, Outlook>>(lens), to_clip, table.revision(), on_device_};
    if (std::exchange(outlook_, outlook) == outlook || !table.any_painted()) return;
    indices_.reserve(frame.device(), table.order().size() * indices_a_quad * sizeof(uint));
    on_device_ ? cull_on_device(frame, tables, to_clip, lens) : cull_on_host(frame, shot, table, to_clip, lens);
}

void Canvas::cull_on_device(gpu::Frame& frame, const Tables& tables, const mat4& to_clip, const SpriteLens& lens) {
    const SpriteTable& table = tables.sprites();
    const auto words = static_cast<uint>(table.order().size() / sprites_a_word);
    const auto runs = static_cast<uint>(table.runs().size());
    words_.reserve(frame.device(), words * sizeof(uvec4));
    commands_.reserve(frame.device(), runs * sizeof(gpu::DrawCommand));
    tallies_.reserve(frame.device(), runs * sizeof(gpu::DrawTally));
    frame.replace<SpriteCull>(
        cull_constants_,
        std::array{SpriteCull{to_clip, lens, table.order_address(), table.runs_address(), words_.address(),
                              indices_.address(), commands_.address(), tallies_.address(), words, runs}});
    std::vector<gpu::Use> uses{tables.use(gpu::Access::compute_read), {cull_constants_, gpu::Access::compute_read}};
    for (const gpu::Buffer* buffer : {&words_, &indices_, &depths_, &commands_, &tallies_})
        uses.emplace_back(*buffer, gpu::Access::compute_write);
    for (const gpu::Shader* step : {&shaders::mark_sprites, &shaders::rank_sprites, &shaders::list_sprites}) {
        frame.pass("sprite_cull", uses, [&](gpu::Commands& commands) {
            commands.bind({.compute = step});
            commands.bind(gpu::PassBindings{.constants = &cull_constants_});
            step == &shaders::rank_sprites ? commands.dispatch_list(runs)
                                           : commands.dispatch(words / sprite_threads + 1, 1);
        });
    }
}

void Canvas::cull_on_host(gpu::Frame& frame, const Shot& shot, const SpriteTable& table, const mat4& to_clip,
                          const SpriteLens& lens) {
    std::vector<SpritePlace> places(shot.scene.sprites.bodies.size());
    place_sprites(shot.scene, 0, places);
    std::vector<uint> seen;
    run_ends_.clear();
    for (const SpriteTable::Run& run : table.runs()) {
        for (const uint slot : table.order().subspan(run.first_word * sprites_a_word, run.words * sprites_a_word)) {
            if (slot != no_sprite &&
                painted_in_sight(to_clip, lens, places[slot], table.facts(slot).flags, table.facts(slot).layers))
                seen.push_back(slot);
        }
        run_ends_.push_back(static_cast<std::uint32_t>(seen.size()));
    }
    list_quads(frame.stage<uint>(indices_, 0, seen.size() * indices_a_quad),
               [&](std::size_t index) { return seen[index]; });
}

void Canvas::paint(gpu::Frame& frame, const Shot& shot, const Tables& tables, const gpu::Buffer& constants,
                   const gpu::Texture& target) {
    const SpriteTable& table = tables.sprites();
    std::vector<std::optional<SeenEmitters::Draw>> emitters(table.runs().size());
    seen_.clear(shot);
    for (std::size_t run = 0; const PainterOrder::Entry& entry : table.emitters().painted())
        emitters[run++] = seen_.add(shot, table.emitters(), entry.slot, std::numeric_limits<double>::infinity());
    seen_.upload(frame);

    gpu::PipelineDescription sprites{.vertex = &shaders::painted_sprite,
                                     .fragment = &shaders::painted_quad,
                                     .colors = {{{target.description().format, gpu::ColorWrite::over}}},
                                     .depth = stack_.description().format};
    gpu::PipelineDescription particles = sprites;
    particles.vertex = &shaders::painted_particle;
    sprites.constants[stacked_quads_id] = stack_ ? 1 : 0;
    const SpriteLens lens = lens_of(shot, table, shot.eye);
    Counters counters;
    const auto draw_run = [&](gpu::Commands& commands, std::uint32_t run) {
        commands.bind(sprites);
        commands.bind_indices(indices_);
        commands.push(lens);
        commands.set({.depth_write = lens.depths != Address{}});
        if (on_device_) {
            commands.draw_indirect(commands_, run, 1, tallies_, run);
            ++counters.sprite_draws;
        } else {
            const std::uint32_t first = run > 0 ? run_ends_[run - 1] : 0;
            draw_listed_sprites(commands, first, run_ends_[run] - first, shot.settings.sprite_batching, counters);
        }
    };

    const std::vector<gpu::Use> uses{tables.use(gpu::Access::vertex_read | gpu::Access::graphics_read),
                                     {constants, gpu::Access::graphics_read},
                                     {seen_.buffer(), gpu::Access::graphics_read},
                                     {indices_, gpu::Access::vertex_read},
                                     {commands_, gpu::Access::indirect_read},
                                     {tallies_, gpu::Access::indirect_read},
                                     {depths_, gpu::Access::graphics_read},
                                     {stack_, gpu::Access::depth_target},
                                     {target, gpu::Access::color_target}};
    frame.pass(sprite_pass, uses, [&](gpu::Commands& commands) {
        commands.begin_drawing(
            {.colors = {{{&target}}}, .depth = {.texture = stack_ ? &stack_ : nullptr, .clear = Vec4{}}});
        commands.bind(tables.materials().textures());
        commands.bind(gpu::PassBindings{.constants = &constants});
        if (table.any_painted()) warm_quads(commands, sprites, lens);
        if (!table.emitters().painted().empty()) warm_quads(commands, particles, seen_.push_for(shot, 0));
        for (std::uint32_t run = 0; run < emitters.size(); ++run) {
            if (table.runs()[run].words > 0) draw_run(commands, run);
            if (!emitters[run]) continue;
            commands.bind(particles);
            commands.set(quad_raster);
            commands.bind_indices(table.emitters().indices());
            commands.push(seen_.push_for(shot, emitters[run]->record));
            draw_quads(commands, 0, emitters[run]->count);
        }
        commands.end_drawing();
    });
    frame.count(sprite_pass, counters);
}

}  // namespace highvane::render
