#include "gpu/native/pipelines.h"

#include "gpu/native/context.h"
#include "gpu/native/translate.h"

#include <vector>

namespace highvane::gpu {
namespace {

/// The shader stages of a description, and what they point to.
class Stages {
public:
    Stages(const Context& context, const PipelineDescription& description) {
        constexpr std::uint32_t word = sizeof(std::uint32_t);
        for (std::uint32_t id = 0; id < description.constants.size(); ++id) entries_.push_back({id, id * word, word});
        constants_ = {count_of(entries_), entries_.data(), sizeof description.constants, description.constants.data()};
        add(context, description.compute, vk::ShaderStageFlagBits::eCompute);
        add(context, description.vertex, vk::ShaderStageFlagBits::eVertex);
        add(context, description.fragment, vk::ShaderStageFlagBits::eFragment);
    }

    [[nodiscard]] std::span<const vk::PipelineShaderStageCreateInfo> infos() const { return infos_; }

private:
    void add(const Context& context, const Shader* shader, vk::ShaderStageFlagBits stage) {
        if (shader == nullptr) return;
        const vk::raii::ShaderModule& code = modules_.emplace_back(
            context.device.createShaderModule({.codeSize = shader->code.size_bytes(), .pCode = shader->code.data()}));
        infos_.push_back({.stage = stage, .module = *code, .pName = "main", .pSpecializationInfo = &constants_});
    }

    std::vector<vk::SpecializationMapEntry> entries_;
    vk::SpecializationInfo constants_;
    std::vector<vk::raii::ShaderModule> modules_;
    std::vector<vk::PipelineShaderStageCreateInfo> infos_;
};

vk::PipelineColorBlendAttachmentState to_vulkan(ColorWrite write) {
    using Factor = vk::BlendFactor;
    using Channel = vk::ColorComponentFlagBits;
    constexpr auto add = vk::BlendOp::eAdd;
    constexpr auto rgba = Channel::eR | Channel::eG | Channel::eB | Channel::eA;
    switch (write) {
        case ColorWrite::replace: return {.colorWriteMask = rgba};
        case ColorWrite::over:
            return {VK_TRUE, Factor::eOne, Factor::eOneMinusSrcAlpha, add, Factor::eOne, Factor::eOneMinusSrcAlpha,
                    add,     rgba};
        case ColorWrite::multiply:
            return {VK_TRUE, Factor::eDstColor, Factor::eZero, add, Factor::eZero, Factor::eOne, add, rgba};
        case ColorWrite::keep: break;
    }
    return {};
}

vk::PrimitiveTopology to_vulkan(Topology topology) {
    if (topology == Topology::triangles) return vk::PrimitiveTopology::eTriangleList;
    return topology == Topology::lines ? vk::PrimitiveTopology::eLineList : vk::PrimitiveTopology::ePointList;
}

vk::raii::Pipeline build_graphics(const Context& context, const PipelineDescription& description,
                                  const Stages& stages) {
    const VertexLayout layout = description.layout != nullptr ? *description.layout : VertexLayout{};
    std::vector<vk::VertexInputBindingDescription> streams;
    for (const VertexStream& stream : layout.streams) {
        streams.push_back({count_of(streams), stream.stride,
                           stream.per_instance ? vk::VertexInputRate::eInstance : vk::VertexInputRate::eVertex});
    }
    std::vector<vk::VertexInputAttributeDescription> attributes;
    for (const VertexAttribute& each : layout.attributes) {
        attributes.push_back({each.location, each.stream, gpu::to_vulkan(each.format), each.offset});
    }
    std::vector<vk::Format> formats;
    std::vector<vk::PipelineColorBlendAttachmentState> writes;
    for (const ColorTarget& target : description.colors) {
        if (target.format == Format::none) continue;
        formats.resize(&target - description.colors.data(), vk::Format::eUndefined);
        writes.resize(formats.size());
        formats.push_back(gpu::to_vulkan(target.format));
        writes.push_back(to_vulkan(target.write));
    }
    formats.resize(std::max(count_of(formats), context.least_color_targets()), vk::Format::eUndefined);
    writes.resize(formats.size());
    using Dynamic = vk::DynamicState;
    constexpr std::array dynamic{Dynamic::eViewport,        Dynamic::eScissor,   Dynamic::eCullMode,
                                 Dynamic::eFrontFace,       Dynamic::eDepthBias, Dynamic::eDepthBiasEnable,
                                 Dynamic::eDepthWriteEnable};

    const vk::PipelineVertexInputStateCreateInfo input{.vertexBindingDescriptionCount = count_of(streams),
                                                       .pVertexBindingDescriptions = streams.data(),
                                                       .vertexAttributeDescriptionCount = count_of(attributes),
                                                       .pVertexAttributeDescriptions = attributes.data()};
    const vk::PipelineInputAssemblyStateCreateInfo assembly{.topology = to_vulkan(description.topology)};
    const vk::PipelineViewportStateCreateInfo viewport{.viewportCount = 1, .scissorCount = 1};
    const vk::PipelineRasterizationStateCreateInfo raster{
        .depthClampEnable = description.clamp_depth ? VK_TRUE : VK_FALSE, .lineWidth = 1};
    const vk::PipelineMultisampleStateCreateInfo multisample{
        .rasterizationSamples = static_cast<vk::SampleCountFlagBits>(description.samples)};
    const vk::PipelineDepthStencilStateCreateInfo depth{
        .depthTestEnable = description.depth != Format::none ? VK_TRUE : VK_FALSE,
        .depthCompareOp = vk::CompareOp::eGreaterOrEqual};
    const vk::PipelineColorBlendStateCreateInfo blend{.attachmentCount = count_of(writes),
                                                      .pAttachments = writes.data()};
    const vk::PipelineDynamicStateCreateInfo dynamic_state{.dynamicStateCount = count_of(dynamic),
                                                           .pDynamicStates = dynamic.data()};
    const vk::PipelineRenderingCreateInfo targets{.colorAttachmentCount = count_of(formats),
                                                  .pColorAttachmentFormats = formats.data(),
                                                  .depthAttachmentFormat = gpu::to_vulkan(description.depth)};
    return context.device.createGraphicsPipeline(nullptr, {.pNext = &targets,
                                                           .stageCount = count_of(stages.infos()),
                                                           .pStages = stages.infos().data(),
                                                           .pVertexInputState = &input,
                                                           .pInputAssemblyState = &assembly,
                                                           .pViewportState = &viewport,
                                                           .pRasterizationState = &raster,
                                                           .pMultisampleState = &multisample,
                                                           .pDepthStencilState = &depth,
                                                           .pColorBlendState = &blend,
                                                           .pDynamicState = &dynamic_state,
                                                           .layout = *context.pipeline_layout});
}

Pipeline build(const Context& context, const PipelineDescription& description) {
    const Stages stages(context, description);
    if (description.compute == nullptr) {
        return {build_graphics(context, description, stages), vk::PipelineBindPoint::eGraphics};
    }
    return {context.device.createComputePipeline(nullptr,
                                                 {.stage = stages.infos().front(), .layout = *context.pipeline_layout}),
            vk::PipelineBindPoint::eCompute};
}

}  // namespace

Pipelines::Pipelines(Device& device) : context_(&device.context()) {}

Pipelines::~Pipelines() = default;

Pipeline& Pipelines::get(const PipelineDescription& description) {
    auto found = cache_.find(description);
    if (found == cache_.end()) {
        found = cache_.emplace(description, std::make_unique<Pipeline>(build(*context_, description))).first;
    }
    return *found->second;
}

}  // namespace highvane::gpu
