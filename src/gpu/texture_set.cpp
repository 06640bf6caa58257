#include "gpu/native/texture_set.h"

#include "core/fail.h"
#include "gpu/bindings.h"
#include "gpu/native/resources.h"

#include <algorithm>
#include <array>

namespace highvane::gpu {
namespace {

vk::SamplerAddressMode to_vulkan(Wrap wrap) {
    if (wrap == Wrap::clamp) return vk::SamplerAddressMode::eClampToEdge;
    return wrap == Wrap::mirror ? vk::SamplerAddressMode::eMirroredRepeat : vk::SamplerAddressMode::eRepeat;
}

vk::Filter to_vulkan(Filter filter) {
    return filter == Filter::linear ? vk::Filter::eLinear : vk::Filter::eNearest;
}

void write(const Context& context, vk::DescriptorSet set, std::uint32_t binding, std::uint32_t index,
           const vk::DescriptorImageInfo& info) {
    const auto type = binding == samplers_binding ? vk::DescriptorType::eSampler : vk::DescriptorType::eSampledImage;
    context.device.updateDescriptorSets(vk::WriteDescriptorSet{.dstSet = set,
                                                               .dstBinding = binding,
                                                               .dstArrayElement = index,
                                                               .descriptorCount = 1,
                                                               .descriptorType = type,
                                                               .pImageInfo = &info},
                                        {});
}

}  // namespace

NativeTextureSet::NativeTextureSet(Context& context, std::uint32_t capacity) {
    const std::array<vk::DescriptorPoolSize, 2> sizes{
        {{vk::DescriptorType::eSampler, sampler_count}, {vk::DescriptorType::eSampledImage, capacity}}};
    pool = context.device.createDescriptorPool({.flags = vk::DescriptorPoolCreateFlagBits::eUpdateAfterBind,
                                                .maxSets = 1,
                                                .poolSizeCount = count_of(sizes),
                                                .pPoolSizes = sizes.data()});
    const vk::DescriptorSetVariableDescriptorCountAllocateInfo length{.descriptorSetCount = 1,
                                                                      .pDescriptorCounts = &capacity};
    set = context.allocate_set(*pool, *context.scene_layout, &length);
}

TextureSet::TextureSet(Device& device) : context_(&device.context()) {
    rebuild();
}

std::uint32_t TextureSet::add(Texture texture) {
    auto waiting = removed_.begin();
    for (; waiting != removed_.end() && waiting->first <= context_->frames_complete; ++waiting)
        slots_.give_back(waiting->second);
    removed_.erase(removed_.begin(), waiting);
    if (slots_.taken() == max_textures) fail("the scene uses more than {} distinct textures", max_textures);
    make_room(removed_, slots_.taken() + 1);
    const std::uint32_t index = slots_.take();
    grown_to(textures_, index) = std::move(texture);
    if (index < capacity_) {
        write_texture(index);
    } else {
        capacity_ = std::min(2 * capacity_, max_textures);
        rebuild();
    }
    return index;
}

void TextureSet::remove(std::uint32_t index) noexcept {
    textures_[index] = {};
    removed_.emplace_back(context_->frames_begun, index);
}

std::uint32_t TextureSet::add(const Sampler& sampler) {
    const auto [entry, added] = samplers_.emplace(sampler, count_of(samplers_));
    if (added) write_sampler(sampler, entry->second);
    return entry->second;
}

void TextureSet::set_anisotropy(std::uint32_t anisotropy) {
    anisotropy = std::min(anisotropy, context_->limits.anisotropy);
    if (std::exchange(anisotropy_, anisotropy) != anisotropy) rebuild();
}

NativeTextureSet& TextureSet::native() const {
    return static_cast<NativeTextureSet&>(*native_);
}

void TextureSet::rebuild() {
    native_ = {std::make_unique<NativeTextureSet>(*context_, capacity_).release(), {context_}};
    for (const auto& [sampler, index] : samplers_) write_sampler(sampler, index);
    for (std::uint32_t index = 0; index < textures_.size(); ++index) {
        if (textures_[index]) write_texture(index);
    }
}

void TextureSet::write_texture(std::uint32_t index) const {
    write(*context_, native().set, textures_binding, index,
          {.imageView = textures_[index].native().view, .imageLayout = vk::ImageLayout::eShaderReadOnlyOptimal});
}

void TextureSet::write_sampler(const Sampler& sampler, std::uint32_t index) const {
    // With no mips, this small range still tells minification from magnification.
    constexpr float first_level_only = 0.25F;
    const bool smooth =
        sampler.magnify == Filter::linear && sampler.minify == Filter::linear && sampler.mip == MipFilter::linear;
    const vk::raii::Sampler& made = native().samplers.emplace_back(context_->device.createSampler(
        {.magFilter = to_vulkan(sampler.magnify),
         .minFilter = to_vulkan(sampler.minify),
         .mipmapMode =
             sampler.mip == MipFilter::linear ? vk::SamplerMipmapMode::eLinear : vk::SamplerMipmapMode::eNearest,
         .addressModeU = to_vulkan(sampler.wrap_u),
         .addressModeV = to_vulkan(sampler.wrap_v),
         .anisotropyEnable = smooth && anisotropy_ > 1 ? VK_TRUE : VK_FALSE,
         .maxAnisotropy = static_cast<float>(smooth ? anisotropy_ : 1),
         .maxLod = sampler.mip == MipFilter::none ? first_level_only : VK_LOD_CLAMP_NONE}));
    write(*context_, native().set, samplers_binding, index, {.sampler = *made});
}

}  // namespace highvane::gpu
