#include "render/post/targets.h"

#include "gpu/host.h"
#include "render/post/tone_map.h"
#include "render/shaders.h"
#include "render/surfaces/deferral.h"
#include "render/uniforms.h"

#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <bit>

namespace highvane::render {

static_assert(aces_curve == static_cast<uint>(ToneMap::aces) && clipping_curve == static_cast<uint>(ToneMap::none));

gpu::PipelineDescription resolving(std::uint32_t samples, std::uint32_t tone_curve, bool classic) {
    gpu::PipelineDescription pipeline{.fragment = samples > 1 ? &shaders::resolve_samples : &shaders::resolve_pixels};
    pipeline.constants[tone_curve_id] = tone_curve;
    pipeline.constants[classic_id] = classic ? 1 : 0;
    return pipeline;
}

void convert_picture(gpu::Frame& frame, std::string_view name, gpu::PipelineDescription pipeline,
                     const gpu::Texture& from, const gpu::Texture& to) {
    const gpu::Format format = to.description().format;
    const bool depth = gpu::is_depth(format);
    pipeline.vertex = &shaders::screen;
    (depth ? pipeline.depth : pipeline.colors.front().format) = format;
    frame.pass(
        name, {{from, gpu::Access::graphics_read}, {to, depth ? gpu::Access::depth_target : gpu::Access::color_target}},
        [&](gpu::Commands& commands) {
            commands.begin_drawing(depth ? gpu::Targets{.depth = {.texture = &to, .clear = Vec4{}}}
                                         : gpu::Targets{.colors = {{{&to}}}});
            commands.bind(pipeline);
            commands.bind(gpu::PassBindings{.textures = {{{&from}}}});
            commands.push(vec2(0));  // The corner, for compose.frag.
            commands.draw_triangle();
            commands.end_drawing();
        });
}

void ViewTargets::prepare(gpu::Device& device, const Shot& shot, const Tables& tables, const ViewSetup& setup) {
    const ViewOptions& options = setup.options;
    const Settings& settings = shot.settings;
    const Lighting& lighting = shot.day.lighting;
    had_transients_ = had_transients_ || !shot.extras.transients.empty();
    const bool blends = std::ranges::any_of(tables.groups().trees(), [](const auto& tree) {
        return tree.first.batch.state.blending != scene::Blending::none;
    });
    const bool curve_can_be_undone = settings.lean_refraction && settings.tonemap != ToneMap::aces;
    const bool water_needs_light = shot.reflection || (shot.scene.waters.size() > 0 && !curve_can_be_undone);
    // Transient meshes mostly blend, and come and go.
    const bool direct = settings.lean_shaders && settings.msaa == 1 && !blends && !had_transients_ &&
                        !water_needs_light && !tables.sprites().blends(shot) && !lighting.classic &&
                        !setup.pass(vulkan::PassPoint::after_opaque);

    const bool on_cpu = device.info().kind == DeviceKind::cpu;
    const auto ensure = [&](gpu::Texture& texture, bool needed, gpu::Format format, std::uint32_t samples) {
        if (!needed) texture = {};
        if (!needed) return;
        texture.ensure(device, {.size = options.size,
                                .format = format,
                                .source = gpu::TextureSource::drawing,
                                .samples = samples,
                                .takes_encoded = on_cpu && &texture == &picture_});
    };
    ensure(picture_, true, gpu::Format::rgba8_srgb, 1);
    ensure(light_, !direct, gpu::Format::rgba16_float, settings.msaa);
    ensure(depth_, true, gpu::Format::depth32, settings.msaa);
    ensure(foreground_depth_, tables.groups().has(DrawLayer::foreground), gpu::Format::depth32, settings.msaa);
    ensure(resolved_depth_, settings.msaa > 1 && setup.pass(vulkan::PassPoint::after_tone_mapping),
           gpu::Format::depth32, 1);
    // Four bytes and not an integer format, which a device need not offer with MSAA.
    ensure(instances_, options.instance_ids, gpu::Format::rgba8, settings.msaa);
    ensure(surfaces_, defers_lighting(shot, tables), gpu::Format::rgba32_uint, 1);

    options_ = options;
    start_again();
    const bool debugging = settings.debug_view != DebugView::none;
    surfaces_encode_ = direct && on_cpu && !debugging;
    tone_curve_ = lighting.classic || debugging ? clipping_curve : static_cast<uint>(settings.tonemap);
    pipeline_ = {.colors = {{{color().description().format}, {instances_.description().format}}},
                 .depth = depth_.description().format,
                 .samples = settings.msaa};
    pipeline_.constants[tone_curve_id] = direct || lighting.classic ? tone_curve_ : no_curve_yet;
    pipeline_.constants[samples_id] = settings.msaa;
    pipeline_.constants[classic_id] = lighting.classic ? 1 : 0;
    const vec3 background = exposed(to_glm(lighting.background), settings.exposure, pipeline_.constants[tone_curve_id]);
    background_ = options.transparent ? Vec4{} : from_glm(vec4(debugging ? vec3(0) : background, 1));
}

gpu::PipelineDescription ViewTargets::pipeline(Drawing drawing) const {
    gpu::PipelineDescription pipeline = pipeline_;
    if (drawing == Drawing::anything) return pipeline;
    if (surfaces_encode_) pipeline.colors[color_target].format = gpu::Format::rgba8;
    pipeline.constants[encodes_id] = surfaces_encode_ ? 1 : 0;
    if (drawing == Drawing::opaque) pipeline.colors[surface_target].format = surfaces_.description().format;
    if (drawing == Drawing::stored) {
        pipeline.colors[instance_target] = {};
        pipeline.depth = gpu::Format::none;
    }
    return pipeline;
}

void ViewTargets::declare(std::vector<gpu::Use>& uses, DrawLayer layer, Drawing drawing) const {
    uses.emplace_back(color(), gpu::Access::color_target);
    if (drawing == Drawing::stored) return;
    uses.insert(uses.end(), {{instances_, gpu::Access::color_target}, {depth_of(layer), gpu::Access::depth_target}});
    if (drawing == Drawing::opaque) uses.emplace_back(surfaces_, gpu::Access::color_target);
}

void ViewTargets::begin_drawing(gpu::Commands& commands, DrawLayer layer, Drawing drawing) {
    const bool first = !std::exchange(cleared_, true);
    const auto attachment = [](const gpu::Texture& texture, Vec4 value, bool clear) {
        return gpu::Attachment{.texture = texture ? &texture : nullptr,
                               .clear = clear ? std::optional(value) : std::nullopt};
    };
    const bool encoded = drawing != Drawing::anything && surfaces_encode_;
    const Vec4 background = encoded ? from_glm(glm::convertLinearToSRGB(to_glm(background_), 2.4F)) : background_;
    gpu::Targets targets{{attachment(color(), background, first)}};
    targets.colors[color_target].encoded = encoded;
    if (drawing != Drawing::stored) {
        targets.colors[instance_target] = attachment(instances_, {}, first);
        targets.depth = attachment(depth_of(layer), {}, first || layer == DrawLayer::foreground);
    }
    // Stored surfaces are read only where there is depth, so they need clearing only if something else has left some.
    if (drawing == Drawing::opaque)
        targets.colors[surface_target] = attachment(surfaces_, {}, !std::exchange(surfaces_begun_, true) && !first);
    commands.begin_drawing(targets);
    if (layer == DrawLayer::background) commands.set_viewport({.size = options_.size}, background_depth_scale);
}

void ViewTargets::finish(gpu::Frame& frame) const {
    if (!light_) return;
    const bool classic = pipeline_.constants[classic_id] != 0;
    convert_picture(frame, "tone_map", resolving(pipeline_.samples, tone_curve_, classic), light_, picture_);
}

void ViewTargets::run_host_pass(gpu::Frame& frame, const Shot& shot, const ViewSetup& setup,
                                vulkan::PassPoint point) const {
    if (!setup.pass(point)) return;
    const bool finished = point == vulkan::PassPoint::after_tone_mapping;
    const std::string_view name = finished ? "host_after_tone_mapping" : "host_after_opaque";
    const gpu::Texture& drawn = finished ? picture_ : light_;
    const gpu::Texture& depth = finished && resolved_depth_ ? resolved_depth_ : depth_;
    if (&depth != &depth_) convert_picture(frame, name, {.fragment = &shaders::nearest_sample}, depth_, depth);
    constexpr auto anything = gpu::Access::anything;
    frame.pass(name, {{drawn, gpu::Access::color_target | anything}, {depth, gpu::Access::depth_target | anything}},
               [&](gpu::Commands&) {
                   setup.pass(point)({.commands = gpu::commands_of(frame),
                                      .color = gpu::attachment_of(drawn),
                                      .depth = gpu::attachment_of(depth),
                                      .size = options_.size,
                                      .samples = static_cast<VkSampleCountFlagBits>(depth.description().samples),
                                      .eye = from_glm(shot.eye.position),
                                      .to_clip = std::bit_cast<Matrix>(shot.eye.to_clip()),
                                      .exposure = shot.settings.exposure});
               });
}

void ViewTargets::export_pixels(gpu::Frame& frame, const gpu::Rectangle& area,
                                std::function<void(std::span<const ExportedPixel>)> receiver) const {
    const uvec2 size(area.size.width, area.size.height);
    const gpu::Buffer buffer(frame.device(), std::size_t{size.x} * size.y * sizeof(ExportedPixel));
    constexpr auto read = gpu::Access::compute_read;
    frame.pass(
        "export", {{depth_, read}, {instances_, read}, {foreground_depth_, read}, {buffer, gpu::Access::compute_write}},
        [&](gpu::Commands& commands) {
            commands.bind({.compute = pipeline_.samples > 1 ? &shaders::export_samples : &shaders::export_pixels});
            commands.bind(gpu::PassBindings{.textures = {{{&depth_}, {&instances_}, {&foreground_depth_}}}});
            commands.push(ExportStep{
                commands.address(buffer), {area.x, area.y}, size, instances_ ? 1U : 0U, foreground_depth_ ? 1U : 0U});
            commands.dispatch((size.x + export_tile - 1) / export_tile, (size.y + export_tile - 1) / export_tile);
        });
    frame.read_back(buffer, buffer.size(), [receiver = std::move(receiver)](std::span<const std::byte> bytes) {
        receiver({reinterpret_cast<const ExportedPixel*>(bytes.data()), bytes.size() / sizeof(ExportedPixel)});
    });
}

}  // namespace highvane::render
