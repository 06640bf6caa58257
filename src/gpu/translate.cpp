#include "gpu/native/translate.h"

#include <array>

namespace highvane::gpu {
namespace {

struct FormatRow {
    vk::Format format;
    std::uint32_t bytes;  ///< Of a texel, or of a 4x4 block.
};

FormatRow row_of(Format format) {
    using F = vk::Format;
    switch (format) {
        case Format::none: break;
        case Format::rgba8: return {F::eR8G8B8A8Unorm, 4};
        case Format::rgba8_srgb: return {F::eR8G8B8A8Srgb, 4};
        case Format::bgra8: return {F::eB8G8R8A8Unorm, 4};
        case Format::bgra8_srgb: return {F::eB8G8R8A8Srgb, 4};
        case Format::rgb10_a2: return {F::eA2B10G10R10UnormPack32, 4};
        case Format::rgba16_unorm: return {F::eR16G16B16A16Unorm, 8};
        case Format::rgba16_snorm: return {F::eR16G16B16A16Snorm, 8};
        case Format::rgba16_float: return {F::eR16G16B16A16Sfloat, 8};
        case Format::rg32_float: return {F::eR32G32Sfloat, 8};
        case Format::rgb32_float: return {F::eR32G32B32Sfloat, 12};
        case Format::rgba32_float: return {F::eR32G32B32A32Sfloat, 16};
        case Format::rg32_uint: return {F::eR32G32Uint, 8};
        case Format::rgba32_uint: return {F::eR32G32B32A32Uint, 16};
        case Format::depth16: return {F::eD16Unorm, 2};
        case Format::depth32: return {F::eD32Sfloat, 4};
        case Format::bc1: return {F::eBc1RgbaUnormBlock, 8};
        case Format::bc1_srgb: return {F::eBc1RgbaSrgbBlock, 8};
        case Format::bc2: return {F::eBc2UnormBlock, 16};
        case Format::bc2_srgb: return {F::eBc2SrgbBlock, 16};
        case Format::bc3: return {F::eBc3UnormBlock, 16};
        case Format::bc3_srgb: return {F::eBc3SrgbBlock, 16};
        case Format::bc4: return {F::eBc4UnormBlock, 8};
        case Format::bc5: return {F::eBc5UnormBlock, 16};
        case Format::bc6h: return {F::eBc6HUfloatBlock, 16};
        case Format::bc7: return {F::eBc7UnormBlock, 16};
        case Format::bc7_srgb: return {F::eBc7SrgbBlock, 16};
    }
    return {F::eUndefined, 0};
}

using Stage = vk::PipelineStageFlagBits2;
using Flag = vk::AccessFlagBits2;

struct AccessRow {
    Access access;
    vk::PipelineStageFlags2 stages;
    vk::AccessFlags2 reads;
    vk::AccessFlags2 writes;
};

constexpr vk::AccessFlags2 shader_reads = Flag::eShaderRead | Flag::eUniformRead;

constexpr std::array<AccessRow, 10> access_rows{{
    {Access::transfer_read, Stage::eTransfer, Flag::eTransferRead, {}},
    {Access::indirect_read, Stage::eDrawIndirect, Flag::eIndirectCommandRead, {}},
    {Access::vertex_read, Stage::eVertexInput, Flag::eIndexRead | Flag::eVertexAttributeRead, {}},
    {Access::graphics_read, Stage::eVertexShader | Stage::eFragmentShader, shader_reads, {}},
    {Access::compute_read, Stage::eComputeShader, shader_reads, {}},
    {Access::transfer_write, Stage::eTransfer, {}, Flag::eTransferWrite},
    {Access::compute_write, Stage::eComputeShader, shader_reads, Flag::eShaderWrite},
    {Access::color_target, Stage::eColorAttachmentOutput, Flag::eColorAttachmentRead, Flag::eColorAttachmentWrite},
    {Access::depth_target, Stage::eEarlyFragmentTests | Stage::eLateFragmentTests, Flag::eDepthStencilAttachmentRead,
     Flag::eDepthStencilAttachmentWrite},
    {Access::anything, Stage::eAllCommands, Flag::eMemoryRead, Flag::eMemoryWrite},
}};

}  // namespace

vk::Format to_vulkan(Format format) {
    return row_of(format).format;
}

Format target_format(vk::Format format) {
    for (const Format each : {Format::rgba8, Format::rgba8_srgb, Format::bgra8, Format::bgra8_srgb, Format::rgb10_a2,
                              Format::rgba16_float}) {
        if (to_vulkan(each) == format) return each;
    }
    return Format::none;
}

vk::ImageLayout to_vulkan(Layout layout) {
    switch (layout) {
        case Layout::undefined: break;
        case Layout::transfer_source: return vk::ImageLayout::eTransferSrcOptimal;
        case Layout::transfer_destination: return vk::ImageLayout::eTransferDstOptimal;
        case Layout::sampled: return vk::ImageLayout::eShaderReadOnlyOptimal;
        case Layout::storage: return vk::ImageLayout::eGeneral;
        case Layout::attachment: return vk::ImageLayout::eAttachmentOptimal;
    }
    return vk::ImageLayout::eUndefined;
}

vk::MemoryBarrier2 to_vulkan(const Barrier& barrier) {
    vk::MemoryBarrier2 result;
    for (const AccessRow& row : access_rows) {
        if (overlap(barrier.before, row.access)) {
            result.srcStageMask |= row.stages;
            result.srcAccessMask |= row.writes;
        }
        if (overlap(barrier.after, row.access)) {
            result.dstStageMask |= row.stages;
            result.dstAccessMask |= row.reads | row.writes;
        }
    }
    return result;
}

vk::ImageMemoryBarrier2 to_vulkan(const Barrier& barrier, vk::Image image, const vk::ImageSubresourceRange& range) {
    const vk::MemoryBarrier2 scope = to_vulkan(barrier);
    return {.srcStageMask = scope.srcStageMask,
            .srcAccessMask = scope.srcAccessMask,
            .dstStageMask = scope.dstStageMask,
            .dstAccessMask = scope.dstAccessMask,
            .oldLayout = to_vulkan(barrier.from),
            .newLayout = to_vulkan(barrier.to),
            .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .image = image,
            .subresourceRange = range};
}

std::uint64_t image_bytes(Format format, Size size) {
    const std::uint32_t block = is_compressed(format) ? 4 : 1;
    return std::uint64_t{(size.width + block - 1) / block} * ((size.height + block - 1) / block) * row_of(format).bytes;
}

}  // namespace highvane::gpu
