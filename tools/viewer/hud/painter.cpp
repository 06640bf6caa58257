#include "viewer/hud/painter.h"

#include <imgui.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace highvane::tools::viewer {
namespace {

constexpr std::uint32_t vertex_code[]{
#include "hud.vert.inc"
};
constexpr std::uint32_t fragment_code[]{
#include "hud.frag.inc"
};
constexpr VkShaderStageFlags both_stages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

VkRect2D scissor_of(const ImVec4& clip, const ImVec2& hud_size, Size size) {
    const auto pixel = [](float place, float extent, std::uint32_t pixels) {
        return static_cast<std::int32_t>(
            std::lround(std::clamp(place / extent, 0.F, 1.F) * static_cast<float>(pixels)));
    };
    const VkOffset2D low{pixel(clip.x, hud_size.x, size.width), pixel(clip.y, hud_size.y, size.height)};
    const VkOffset2D high{pixel(clip.z, hud_size.x, size.width), pixel(clip.w, hud_size.y, size.height)};
    return {low,
            {static_cast<std::uint32_t>(std::max(high.x - low.x, 0)),
             static_cast<std::uint32_t>(std::max(high.y - low.y, 0))}};
}

}  // namespace

Painter::Painter(const Renderer& renderer, ImFontAtlas& fonts) : vk_(renderer) {
    unsigned char* texels = nullptr;
    int width = 0;
    int height = 0;
    fonts.GetTexDataAsAlpha8(&texels, &width, &height);
    font_ = vk_.make_buffer(static_cast<std::size_t>(width) * height);
    std::memcpy(font_.bytes.data(), texels, font_.bytes.size());
    push_ = {.font_size = {static_cast<float>(width), static_cast<float>(height)},
             .solid = {fonts.TexUvWhitePixel.x, fonts.TexUvWhitePixel.y},
             .font = font_.address};

    const VkPushConstantRange range{both_stages, 0, sizeof(Push)};
    layout_ = vk_.make(vk_.vkCreatePipelineLayout,
                       VkPipelineLayoutCreateInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                                  .pushConstantRangeCount = 1,
                                                  .pPushConstantRanges = &range},
                       vk_.vkDestroyPipelineLayout);
}

Painter::~Painter() {
    vk_.vkDeviceWaitIdle(vk_.handles.device);
}

void Painter::build_pipeline(VkFormat format) {
    const auto module_of = [&](std::span<const std::uint32_t> code) {
        return vk_.make(vk_.vkCreateShaderModule,
                        VkShaderModuleCreateInfo{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0,
                                                 code.size_bytes(), code.data()},
                        vk_.vkDestroyShaderModule);
    };
    const auto stage_of = [](VkShaderStageFlagBits stage, const Owned<VkShaderModule>& code) {
        return VkPipelineShaderStageCreateInfo{
            VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, nullptr, 0, stage, code.get(), "main"};
    };
    const std::array modules{module_of(vertex_code), module_of(fragment_code)};
    const std::array stages{stage_of(VK_SHADER_STAGE_VERTEX_BIT, modules[0]),
                            stage_of(VK_SHADER_STAGE_FRAGMENT_BIT, modules[1])};

    const VkVertexInputBindingDescription binding{0, sizeof(ImDrawVert), VK_VERTEX_INPUT_RATE_VERTEX};
    const std::array<VkVertexInputAttributeDescription, 3> attributes{
        {{0, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(ImDrawVert, pos)},
         {1, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(ImDrawVert, uv)},
         {2, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(ImDrawVert, col)}}};
    const VkPipelineVertexInputStateCreateInfo vertices{VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
                                                        nullptr,
                                                        0,
                                                        1,
                                                        &binding,
                                                        attributes.size(),
                                                        attributes.data()};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineColorBlendAttachmentState over{
        .blendEnable = VK_TRUE,
        .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
        .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
        .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
        .colorWriteMask =
            VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT};
    const VkPipelineColorBlendStateCreateInfo blending{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO, .attachmentCount = 1, .pAttachments = &over};
    const std::array changing{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO, nullptr, 0,
                                                   changing.size(), changing.data()};
    const VkPipelineRenderingCreateInfo targets{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                .colorAttachmentCount = 1,
                                                .pColorAttachmentFormats = &format};

    const VkGraphicsPipelineCreateInfo pipeline{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                                .pNext = &targets,
                                                .stageCount = stages.size(),
                                                .pStages = stages.data(),
                                                .pVertexInputState = &vertices,
                                                .pInputAssemblyState = &assembly,
                                                .pViewportState = &viewport,
                                                .pRasterizationState = &raster,
                                                .pMultisampleState = &samples,
                                                .pColorBlendState = &blending,
                                                .pDynamicState = &dynamic,
                                                .layout = layout_.get()};
    const auto create = [&](VkPipeline* made) {
        return vk_.vkCreateGraphicsPipelines(vk_.handles.device, VK_NULL_HANDLE, 1, &pipeline, nullptr, made);
    };
    pipeline_ = vk_.own(create, vk_.vkDestroyPipeline);
}

void Painter::upload(const ImDrawData& triangles, VkCommandBuffer commands) {
    const std::size_t first_index_byte = triangles.TotalVtxCount * sizeof(ImDrawVert);
    const std::size_t size = first_index_byte + triangles.TotalIdxCount * sizeof(ImDrawIdx);
    HostBuffer& host = buffers_[++turn_ % buffers_.size()];
    if (host.bytes.size() < size) host = vk_.make_buffer(std::bit_ceil(size));

    std::byte* vertices = host.bytes.data();
    std::byte* indices = vertices + first_index_byte;
    const auto append = [](const auto& values, std::byte*& end) {
        end = std::ranges::copy(std::as_bytes(std::span(values.Data, values.Size)), end).out;
    };
    for (int list = 0; list < triangles.CmdListsCount; ++list) {
        append(triangles.CmdLists[list]->VtxBuffer, vertices);
        append(triangles.CmdLists[list]->IdxBuffer, indices);
    }
    VkBuffer buffer = host.buffer.get();
    const VkDeviceSize start = 0;
    vk_.vkCmdBindVertexBuffers(commands, 0, 1, &buffer, &start);
    vk_.vkCmdBindIndexBuffer(commands, buffer, first_index_byte,
                             sizeof(ImDrawIdx) == 2 ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32);
}

void Painter::paint(const ImDrawData& triangles, const vulkan::PassContext& pass) {
    if (triangles.TotalIdxCount == 0) return;
    if (!pipeline_) build_pipeline(pass.color.format);
    VkCommandBuffer commands = pass.commands;
    upload(triangles, commands);

    const auto [width, height] = pass.size;
    const VkRenderingAttachmentInfo color{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                          .imageView = pass.color.view,
                                          .imageLayout = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL,
                                          .loadOp = VK_ATTACHMENT_LOAD_OP_LOAD,
                                          .storeOp = VK_ATTACHMENT_STORE_OP_STORE};
    const VkRenderingInfo rendering{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                    .renderArea = {{}, {width, height}},
                                    .layerCount = 1,
                                    .colorAttachmentCount = 1,
                                    .pColorAttachments = &color};
    vk_.vkCmdBeginRendering(commands, &rendering);
    vk_.vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_.get());
    const VkViewport viewport{0, 0, static_cast<float>(width), static_cast<float>(height), 0, 1};
    vk_.vkCmdSetViewport(commands, 0, 1, &viewport);
    push_.to_clip = {2 / triangles.DisplaySize.x, 2 / triangles.DisplaySize.y};
    vk_.vkCmdPushConstants(commands, layout_.get(), both_stages, 0, sizeof push_, &push_);

    std::uint32_t first_index = 0;
    std::int32_t first_vertex = 0;
    for (int index = 0; index < triangles.CmdListsCount; ++index) {
        const ImDrawList& list = *triangles.CmdLists[index];
        for (const ImDrawCmd& draw : list.CmdBuffer) {
            const VkRect2D scissor = scissor_of(draw.ClipRect, triangles.DisplaySize, pass.size);
            vk_.vkCmdSetScissor(commands, 0, 1, &scissor);
            vk_.vkCmdDrawIndexed(commands, draw.ElemCount, 1, first_index + draw.IdxOffset,
                                 first_vertex + static_cast<std::int32_t>(draw.VtxOffset), 0);
        }
        first_index += list.IdxBuffer.Size;
        first_vertex += list.VtxBuffer.Size;
    }
    vk_.vkCmdEndRendering(commands);
}

}  // namespace highvane::tools::viewer
