#include "render/sky/environment.h"

#include "assets/packing/cached.h"
#include "render/shaders.h"
#include "render/sky/air.h"
#include "render/sky/filtering.h"
#include "render/tables/textures.h"
#include "render/uniforms.h"

#include <bit>
#include <numbers>

namespace highvane::render {
namespace {

constexpr std::uint32_t irradiance_side = 16;
constexpr std::uint32_t irradiance_samples = 1024;
constexpr std::uint32_t brdf_side = 64;
/// Only the mirror level needs so many texels, so a source that has no more than half of that gets half.
constexpr std::uint32_t reflection_side = 256;
/// A wider lobe needs more samples, and has fewer texels to take them for.
constexpr std::array<std::uint32_t, reflection_levels> reflection_samples{1, 32, 128, 256, 512, 1024};

gpu::Texture computed_texture(gpu::Device& device, std::uint32_t side, gpu::TextureShape shape, std::uint32_t levels) {
    return {device,
            {.size = {side, side},
             .format = gpu::Format::rgba16_float,
             .source = gpu::TextureSource::compute,
             .shape = shape,
             .layers = shape == gpu::TextureShape::cube ? 6U : 1U,
             .levels = levels}};
}

}  // namespace

void EnvironmentMaps::update(gpu::Frame& frame, const Shot& shot, const Cache& cache) {
    const Lighting& lighting = shot.scene.lighting;
    const SharedImage image = lighting.environment ? lighting.environment->image : nullptr;
    if (image != image_ || lighting.classic != classic_) {
        *this = {};
        image_ = image;
        classic_ = lighting.classic;
    }
    if (image_ && !source_) {
        const assets::TexelUse use{.srgb = !classic_, .scale = assets::scale_to_fit_halves(*image_)};
        stored_scale_ = use.scale;
        source_ = upload_texture(frame, *image_, assets::cached_texels(cache, *image_, use), use.srgb);
    }
    // Water mirrors it even if it lights nothing.
    if (image_ && (shot.environment_lit() || shot.scene.waters.size() > 0) && !reflection_) prefilter(frame);
}

void EnvironmentMaps::prefilter(gpu::Frame& frame) {
    const std::uint32_t source_side = image_->size.width / (is_cube() ? 1 : 4);
    const std::uint32_t side = source_side > reflection_side / 2 ? reflection_side : reflection_side / 2;
    reflection_ = computed_texture(frame.device(), side, gpu::TextureShape::cube, reflection_levels);
    irradiance_ = computed_texture(frame.device(), irradiance_side, gpu::TextureShape::cube, 1);
    brdf_ = computed_texture(frame.device(), brdf_side, gpu::TextureShape::flat, 1);

    const auto fill = [&](const gpu::Shader& shader, const gpu::Texture& target, std::uint32_t level, FilterStep step) {
        frame.pass("prefilter", {{source_, gpu::Access::compute_read}, {target, gpu::Access::compute_write}},
                   [&](gpu::Commands& commands) {
                       gpu::PassBindings bindings{.storage = &target, .storage_level = level};
                       bindings.textures[background_slot] = textures()[background_slot];
                       commands.bind({.compute = &shader});
                       commands.bind(bindings);
                       commands.push(step);
                       const std::uint32_t tiles = max((target.description().size.width >> level) / filter_tile, 1U);
                       commands.dispatch(tiles, tiles, target.description().layers);
                   });
    };
    const gpu::Shader& blur = is_cube() ? shaders::prefilter_cube : shaders::prefilter_panorama;
    for (std::uint32_t level = 0; level < reflection_levels; ++level) {
        const float roughness = static_cast<float>(level) / (reflection_levels - 1);
        fill(blur, reflection_, level, {roughness, reflection_samples.at(level), texel_angle()});
    }
    fill(blur, irradiance_, 0, {-1, irradiance_samples, texel_angle()});
    fill(shaders::integrate_brdf, brdf_, 0, {});
}

void EnvironmentMaps::draw_background(gpu::Commands& commands, const Eye& eye,
                                      gpu::PipelineDescription pipeline) const {
    BackgroundRays rays = rays_of(eye);
    const float pixel_angle = 2 * length(rays.down) / static_cast<float>(eye.size.height);
    rays.level = std::log2(max(pixel_angle / texel_angle(), 1.0F));

    pipeline.vertex = &shaders::screen;
    pipeline.fragment = is_cube() ? &shaders::cube_background : &shaders::panorama_background;
    commands.bind(pipeline);
    commands.set({.depth_write = false});
    commands.push(rays);
    commands.draw_triangle();
}

std::array<gpu::PassTexture, gpu::pass_texture_count> EnvironmentMaps::textures() const {
    std::array<gpu::PassTexture, gpu::pass_texture_count> textures{};
    textures[reflection_slot] = {&reflection_, gpu::PassSampler::smooth};
    textures[irradiance_slot] = {&irradiance_, gpu::PassSampler::smooth};
    textures[brdf_slot] = {&brdf_, gpu::PassSampler::smooth};
    textures[background_slot] = {&source_, gpu::PassSampler::panorama};
    return textures;
}

float EnvironmentMaps::texel_angle() const {
    return std::numbers::pi_v<float> * (is_cube() ? 0.5F : 2) / static_cast<float>(image_->size.width);
}

}  // namespace highvane::render
