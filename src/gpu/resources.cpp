#include "gpu/native/resources.h"

#include "core/fail.h"
#include "gpu/native/translate.h"

#include <algorithm>

namespace highvane::gpu {
namespace {

vk::BufferUsageFlags usage_of(MemoryUse use) {
    using Usage = vk::BufferUsageFlagBits;
    const auto transfer = Usage::eTransferSrc | Usage::eTransferDst;
    if (use != MemoryUse::buffer) return transfer;
    return transfer | Usage::eUniformBuffer | Usage::eStorageBuffer | Usage::eIndexBuffer | Usage::eVertexBuffer |
           Usage::eIndirectBuffer | Usage::eUniformTexelBuffer | Usage::eShaderDeviceAddress;
}

vk::ImageUsageFlags usage_of(const TextureDescription& description) {
    using Usage = vk::ImageUsageFlagBits;
    if (description.source == TextureSource::upload) return Usage::eSampled | Usage::eTransferDst;
    if (description.source == TextureSource::revision)
        return Usage::eSampled | Usage::eTransferDst | Usage::eTransferSrc;
    if (description.source == TextureSource::compute) return Usage::eSampled | Usage::eStorage;
    const auto attachment = is_depth(description.format) ? Usage::eDepthStencilAttachment : Usage::eColorAttachment;
    return attachment | Usage::eSampled | Usage::eTransferSrc | Usage::eTransferDst;
}

vk::raii::Image make_image(const Context& context, const TextureDescription& description) {
    const auto [width, height] = description.size;
    if (std::max(width, height) > context.limits.image_side) {
        fail("an image of {}x{} is past the {} a side that {} allows", width, height, context.limits.image_side,
             context.info.name);
    }
    if (is_compressed(description.format) && !context.limits.block_compression) {
        fail_device("a texture is block-compressed, and {} lacks textureCompressionBC", context.info.name);
    }
    vk::ImageCreateFlags flags;
    if (description.shape == TextureShape::cube) flags |= vk::ImageCreateFlagBits::eCubeCompatible;
    if (description.takes_encoded) flags |= vk::ImageCreateFlagBits::eMutableFormat;
    return context.device.createImage({.flags = flags,
                                       .imageType = vk::ImageType::e2D,
                                       .format = to_vulkan(description.format),
                                       .extent = {width, height, 1},
                                       .mipLevels = description.levels,
                                       .arrayLayers = description.layers,
                                       .samples = static_cast<vk::SampleCountFlagBits>(description.samples),
                                       .usage = usage_of(description)});
}

vk::ImageViewType view_type(TextureShape shape) {
    if (shape == TextureShape::flat) return vk::ImageViewType::e2D;
    return shape == TextureShape::cube ? vk::ImageViewType::eCube : vk::ImageViewType::e2DArray;
}

}  // namespace

void Retire::operator()(Retirable* object) const {
    context->retire(std::unique_ptr<Retirable>(object));
}

NativeBuffer::NativeBuffer(Context& context, vk::DeviceSize size, MemoryUse use)
    : buffer(context.device, vk::BufferCreateInfo{.size = size, .usage = usage_of(use)}),
      memory(context.allocator.allocate(buffer.getMemoryRequirements(), use)) {
    buffer.bindMemory(memory.memory(), memory.offset());
}

Buffer::Buffer(Device& device, std::uint64_t size, std::shared_ptr<Hazards> hazards)
    : hazards_(hazards ? std::move(hazards) : std::make_shared<Hazards>(Hazards::Kind::buffer)), size_(size) {
    Context& context = device.context();
    if (size > context.limits.buffer_bytes) {
        fail_device("a buffer of {} MiB is past the {} MiB that {} allows", size >> 20U,
                    context.limits.buffer_bytes >> 20U, context.info.name);
    }
    native_ = {std::make_unique<NativeBuffer>(context, size, MemoryUse::buffer).release(), {&context}};
    address_ = Address{context.device.getBufferAddress({.buffer = *native().buffer})};
}

bool Buffer::reserve(Device& device, std::uint64_t size) {
    constexpr std::uint64_t least = 4096;
    if (native_ && size <= size_) return false;
    const std::uint64_t roomy = std::min(round_up(size + size / 2 + 1, least), device.limits().buffer_bytes);
    *this = Buffer(device, std::max(size, roomy), hazards_);
    return true;
}

const NativeBuffer& Buffer::native() const {
    return static_cast<const NativeBuffer&>(*native_);
}

NativeTexture::Owned::Owned(Context& context, const TextureDescription& description)
    : image(make_image(context, description)),
      memory(context.allocator.allocate(image.getMemoryRequirements(), MemoryUse::image)) {
    image.bindMemory(memory.memory(), memory.offset());
}

NativeTexture::NativeTexture(vk::Image borrowed, vk::ImageView attachment, const vk::ImageSubresourceRange& range)
    : image(borrowed), whole(range), view(attachment), parts{attachment} {
    hazards.use(Access::color_target);
}

NativeTexture::NativeTexture(Context& context, const TextureDescription& description)
    : owned(std::in_place, context, description),
      image(*owned->image),
      whole{is_depth(description.format) ? vk::ImageAspectFlagBits::eDepth : vk::ImageAspectFlagBits::eColor, 0,
            description.levels, 0, description.layers} {
    // BC4 holds one channel, which shows as grey.
    constexpr auto red = vk::ComponentSwizzle::eR;
    const auto channels =
        description.format == Format::bc4 ? vk::ComponentMapping{red, red, red} : vk::ComponentMapping{};
    const auto make_view = [&](vk::ImageViewType type, const vk::ImageSubresourceRange& range,
                               std::optional<Format> as = {}) {
        return *owned->views.emplace_back(
            context.device.createImageView({.image = image,
                                            .viewType = type,
                                            .format = to_vulkan(as.value_or(description.format)),
                                            .components = channels,
                                            .subresourceRange = range}));
    };
    view = make_view(view_type(description.shape), whole);
    if (description.takes_encoded) encoded = make_view(vk::ImageViewType::e2D, whole, Format::rgba8);
    for (std::uint32_t layer = 0; description.source == TextureSource::drawing && layer < description.layers; ++layer) {
        parts.push_back(make_view(vk::ImageViewType::e2D, {whole.aspectMask, 0, 1, layer, 1}));
    }
    for (std::uint32_t level = 0; description.source == TextureSource::compute && level < description.levels; ++level) {
        parts.push_back(make_view(vk::ImageViewType::e2DArray, {whole.aspectMask, level, 1, 0, description.layers}));
    }
}

Texture::Texture(Device& device, const TextureDescription& description)
    : Texture(device, description, std::make_unique<NativeTexture>(device.context(), description)) {}

Texture::Texture(Device& device, const TextureDescription& description, std::unique_ptr<NativeTexture> native)
    : native_(native.release(), {&device.context()}), description_(description) {}

void Texture::ensure(Device& device, const TextureDescription& description) {
    if (native_ && description_ == description) return;
    *this = {};
    *this = Texture(device, description);
}

NativeTexture& Texture::native() const {
    return static_cast<NativeTexture&>(*native_);
}

}  // namespace highvane::gpu
