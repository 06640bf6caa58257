#include "render/post/targets.h"

#include "render/post/tone_map.h"
#include "render/shaders.h"
#include "render/uniforms.h"

#include <algorithm>
#include <cstring>

namespace highvane::render {

static_assert(aces_curve == static_cast<uint>(ToneMap::aces) && clipping_curve == static_cast<uint>(ToneMap::none));

void ViewTargets::prepare(gpu::Device& device, const Shot& shot, const Tables& tables, const ViewOptions& options) {
    const Settings& settings = shot.settings;
    const Lighting& lighting = shot.scene.lighting;
    had_transients_ = had_transients_ || !shot.transients.empty();
    const bool blends = std::ranges::any_of(tables.groups().trees(), [](const auto& tree) {
        return tree.first.batch.state.blending != scene::Blending::none;
    });
    // Transient meshes mostly blend, and come and go.
    const bool direct = settings.lean_shaders && settings.msaa == 1 && !blends && !had_transients_ && !lighting.classic;

    const auto ensure = [&](gpu::Texture& texture, bool needed, gpu::Format format, std::uint32_t samples) {
        if (!needed) texture = {};
        if (!needed) return;
        texture.ensure(
            device,
            {.size = options.size, .format = format, .source = gpu::TextureSource::drawing, .samples = samples});
    };
    ensure(picture_, true, gpu::Format::rgba8_srgb, 1);
    ensure(light_, !direct, gpu::Format::rgba16_float, settings.msaa);
    ensure(depth_, true, gpu::Format::depth32, settings.msaa);
    // Four bytes and not an integer format, which a device need not offer with MSAA.
    ensure(instances_, options.instance_ids, gpu::Format::rgba8, settings.msaa);

    options_ = options;
    const bool debugging = settings.debug_view != DebugView::none;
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

void ViewTargets::declare(std::vector<gpu::Use>& uses) const {
    uses.insert(uses.end(), {{color(), gpu::Access::color_target},
                             {instances_, gpu::Access::color_target},
                             {depth_, gpu::Access::depth_target}});
}

gpu::Targets ViewTargets::attachments(bool clear) const {
    const auto attachment = [&](const gpu::Texture& texture, Vec4 value) {
        return gpu::Attachment{.texture = texture ? &texture : nullptr,
                               .clear = clear ? std::optional(value) : std::nullopt};
    };
    return {{attachment(color(), background_), attachment(instances_, {})}, attachment(depth_, {})};
}

void ViewTargets::finish(gpu::Frame& frame) const {
    if (!light_) return;
    gpu::PipelineDescription pipeline{
        .vertex = &shaders::screen,
        .fragment = pipeline_.samples > 1 ? &shaders::resolve_samples : &shaders::resolve_pixels,
        .colors = {{{picture_.description().format}}}};
    pipeline.constants[tone_curve_id] = tone_curve_;
    pipeline.constants[classic_id] = pipeline_.constants[classic_id];
    frame.pass("tone_map", {{light_, gpu::Access::graphics_read}, {picture_, gpu::Access::color_target}},
               [&](gpu::Commands& commands) {
                   commands.begin_drawing({.colors = {{{&picture_}}}});
                   commands.bind(pipeline);
                   commands.bind(gpu::PassBindings{.textures = {{{&light_}}}});
                   commands.draw_triangle();
                   commands.end_drawing();
               });
}

void ViewTargets::export_pixels(gpu::Frame& frame, std::vector<ExportedPixel>& pixels) const {
    const uvec2 size(options_.size.width, options_.size.height);
    pixels.resize(std::size_t{size.x} * size.y);
    const gpu::Buffer buffer(frame.device(), std::span(pixels).size_bytes());
    constexpr auto read = gpu::Access::compute_read;
    frame.pass(
        "export", {{depth_, read}, {instances_, read}, {buffer, gpu::Access::compute_write}},
        [&](gpu::Commands& commands) {
            commands.bind({.compute = pipeline_.samples > 1 ? &shaders::export_samples : &shaders::export_pixels});
            commands.bind(gpu::PassBindings{.textures = {{{&depth_}, {&instances_}}}});
            commands.push(ExportStep{commands.address(buffer), size, instances_ ? 1U : 0U});
            commands.dispatch((size.x + export_tile - 1) / export_tile, (size.y + export_tile - 1) / export_tile);
        });
    frame.read_back(buffer, buffer.size(), [&pixels](std::span<const std::byte> bytes) {
        std::memcpy(pixels.data(), bytes.data(), bytes.size());
    });
}

}  // namespace highvane::render
