#include "gpu/commands.h"

#include "gpu/native/pipelines.h"
#include "gpu/native/recording.h"
#include "gpu/native/texture_set.h"
#include "gpu/native/translate.h"

#include <algorithm>
#include <stdexcept>

namespace highvane::gpu {
namespace {

static_assert(sizeof(DrawCommand) == sizeof(vk::DrawIndexedIndirectCommand));

constexpr Access shader_access = Access::graphics_read | Access::compute_read | Access::compute_write;

vk::RenderingAttachmentInfo to_vulkan(const Attachment& attachment) {
    const Vec4 clear = attachment.clear.value_or(Vec4{});
    const NativeTexture& texture = attachment.texture->native();
    return {.imageView = attachment.encoded ? texture.encoded : texture.parts[attachment.layer],
            .imageLayout = gpu::to_vulkan(Layout::attachment),
            .loadOp = attachment.clear ? vk::AttachmentLoadOp::eClear : vk::AttachmentLoadOp::eLoad,
            .storeOp = vk::AttachmentStoreOp::eStore,
            .clearValue = is_depth(attachment.texture->description().format)
                              ? vk::ClearValue(vk::ClearDepthStencilValue{clear.x, 0})
                              : vk::ClearValue(std::array{clear.x, clear.y, clear.z, clear.w})};
}

vk::Rect2D area_of(const Rectangle& area) {
    return {{static_cast<std::int32_t>(area.x), static_cast<std::int32_t>(area.y)},
            {area.size.width, area.size.height}};
}

}  // namespace

void Commands::require(const Use& use) const {
    const bool declared = std::ranges::any_of(*recording_->declared, [&](const Use& each) {
        return each.hazards == use.hazards && overlap(each.access, use.access);
    });
    if (!declared) throw std::logic_error("pass " + recording_->passes.back().name + " uses a resource undeclared");
}

void Commands::begin_drawing(const Targets& targets) {
    const auto attach = [&](const Attachment& attachment, Access access) {
        require({*attachment.texture, access});
        target_size_ = attachment.texture->description().size;
        return to_vulkan(attachment);
    };
    std::array<vk::RenderingAttachmentInfo, max_color_targets> colors;
    std::uint32_t color_count = 0;
    for (std::uint32_t index = 0; index < colors.size(); ++index) {
        if (targets.colors.at(index).texture == nullptr) continue;
        colors.at(index) = attach(targets.colors.at(index), Access::color_target);
        color_count = index + 1;
    }
    color_count = std::max(color_count, recording_->device->context().least_color_targets());
    vk::RenderingAttachmentInfo depth;
    if (targets.depth.texture != nullptr) depth = attach(targets.depth, Access::depth_target);

    const vk::raii::CommandBuffer& commands = *recording_->commands;
    commands.beginRendering({.renderArea = area_of({.size = target_size_}),
                             .layerCount = 1,
                             .colorAttachmentCount = color_count,
                             .pColorAttachments = colors.data(),
                             .pDepthAttachment = targets.depth.texture != nullptr ? &depth : nullptr});
    set_viewport({.size = target_size_});
    confine({.size = target_size_});
    set({});
}

void Commands::end_drawing() {
    recording_->commands->endRendering();
}

void Commands::confine(const Rectangle& area) {
    confined_ = area;
    recording_->commands->setScissor(0, area_of(area));
}

void Commands::set_viewport(const Rectangle& area, float nearest) {
    const auto real = [](std::uint32_t value) { return static_cast<float>(value); };
    recording_->commands->setViewport(
        0, vk::Viewport{real(area.x), real(area.y), real(area.size.width), real(area.size.height), 0, nearest});
}

void Commands::clear_depth(std::span<const Rectangle> areas) {
    if (areas.empty()) return;
    std::vector<vk::ClearRect> rectangles;
    for (const Rectangle& area : areas) rectangles.push_back({area_of(area), 0, 1});
    const vk::ClearAttachment depth{vk::ImageAspectFlagBits::eDepth, 0, vk::ClearDepthStencilValue{0, 0}};
    recording_->commands->clearAttachments(depth, rectangles);
}

void Commands::bind(const PipelineDescription& description) {
    if (!is_built(description)) ++recording_->counters().pipelines_built;
    const Pipeline& pipeline = recording_->pipelines->get(description);
    if (std::exchange(pipeline_, &pipeline) == &pipeline) return;
    topology_ = description.topology;
    recording_->commands->bindPipeline(pipeline.bind_point, *pipeline.pipeline);
    ++recording_->counters().pipeline_binds;
}

bool Commands::is_built(const PipelineDescription& description) const {
    return recording_->pipelines->contains(description);
}

void Commands::warm(const PipelineDescription& description, const Raster& raster) {
    bind(description);
    set(raster);
    recording_->commands->setScissor(0, vk::Rect2D{});
    recording_->commands->draw(3, 1, 0, 0);
    recording_->commands->setScissor(0, area_of(confined_));
    ++recording_->counters().draw_calls;
}

void Commands::bind(const TextureSet& textures) {
    recording_->commands->bindDescriptorSets(vk::PipelineBindPoint::eGraphics,
                                             *recording_->device->context().pipeline_layout, scene_set,
                                             textures.native().set, {});
    ++recording_->counters().resource_binds;
}

void Commands::bind(const PassBindings& bindings) {
    const Context& context = recording_->device->context();
    const vk::DescriptorSet set = recording_->sets.take();
    std::vector<vk::WriteDescriptorSet> writes;
    const auto write = [&](std::uint32_t binding, vk::DescriptorType type) -> vk::WriteDescriptorSet& {
        return writes.emplace_back(
            vk::WriteDescriptorSet{.dstSet = set, .dstBinding = binding, .descriptorCount = 1, .descriptorType = type});
    };
    vk::DescriptorBufferInfo constants;
    if (const Buffer* buffer = bindings.constants) {
        require({*buffer, shader_access});
        constants = vk::DescriptorBufferInfo{*buffer->native().buffer, bindings.constants_offset,
                                             std::min(buffer->size() - bindings.constants_offset, constants_window)};
        write(constants_binding, vk::DescriptorType::eUniformBuffer).pBufferInfo = &constants;
    }
    vk::DescriptorImageInfo storage;
    if (const Texture* texture = bindings.storage) {
        require({*texture, Access::compute_write});
        storage = {{}, texture->native().parts[bindings.storage_level], gpu::to_vulkan(Layout::storage)};
        write(storage_image_binding, vk::DescriptorType::eStorageImage).pImageInfo = &storage;
    }
    if (const Buffer* buffer = bindings.texels; buffer != nullptr && buffer->size() > 0) {
        require({*buffer, shader_access});
        vk::raii::BufferView& view = buffer->native().texels;
        if (!*view) {
            view = context.device.createBufferView(
                {.buffer = *buffer->native().buffer, .format = vk::Format::eR32G32B32A32Uint, .range = VK_WHOLE_SIZE});
        }
        write(texel_buffer_binding, vk::DescriptorType::eUniformTexelBuffer).pTexelBufferView = &*view;
    }
    std::array<vk::DescriptorImageInfo, pass_texture_count> images;
    for (std::uint32_t i = 0; i < pass_texture_count; ++i) {
        const auto [texture, sampler] = bindings.textures.at(i);
        if (texture == nullptr || !*texture) continue;
        require({*texture, shader_access});
        images.at(i) = {*context.pass_samplers[static_cast<std::size_t>(sampler)], texture->native().view,
                        gpu::to_vulkan(Layout::sampled)};
        write(first_pass_texture_binding + i, vk::DescriptorType::eCombinedImageSampler).pImageInfo = &images.at(i);
    }
    context.device.updateDescriptorSets(writes, {});
    const bool drawing = target_size_ != Size{};
    recording_->commands->bindDescriptorSets(
        drawing ? vk::PipelineBindPoint::eGraphics : vk::PipelineBindPoint::eCompute, *context.pipeline_layout,
        pass_set, set, {});
    ++recording_->counters().resource_binds;
}

void Commands::bind_vertices(std::initializer_list<const Buffer*> streams) {
    std::vector<vk::Buffer> buffers;
    for (const Buffer* stream : streams) {
        require({*stream, Access::vertex_read});
        buffers.push_back(*stream->native().buffer);
    }
    const std::vector<vk::DeviceSize> offsets(buffers.size());
    recording_->commands->bindVertexBuffers(0, buffers, offsets);
    ++recording_->counters().resource_binds;
}

void Commands::bind_indices(const Buffer& indices) {
    require({indices, Access::vertex_read});
    recording_->commands->bindIndexBuffer(*indices.native().buffer, 0, vk::IndexType::eUint32);
    ++recording_->counters().resource_binds;
}

void Commands::set(const Raster& raster) {
    const vk::raii::CommandBuffer& commands = *recording_->commands;
    using Culled = vk::CullModeFlagBits;
    commands.setCullMode(
        std::array{Culled::eNone, Culled::eBack, Culled::eFront}.at(static_cast<std::size_t>(raster.faces)));
    commands.setFrontFace(raster.clockwise ? vk::FrontFace::eClockwise : vk::FrontFace::eCounterClockwise);
    commands.setDepthWriteEnable(raster.depth_write ? VK_TRUE : VK_FALSE);
    commands.setDepthBiasEnable(raster.bias_steps != 0 || raster.bias_slope != 0 ? VK_TRUE : VK_FALSE);
    commands.setDepthBias(raster.bias_steps, 0, raster.bias_slope);
    ++recording_->counters().raster_changes;
}

void Commands::push_bytes(std::span<const std::byte> bytes) {
    recording_->commands->pushConstants<std::byte>(*recording_->device->context().pipeline_layout, all_stages, 0,
                                                   {count_of(bytes), bytes.data()});
}

Address Commands::address(const Buffer& buffer) const {
    if (buffer.size() > 0) require({buffer, shader_access});
    return buffer.address();
}

void Commands::draw(const DrawCommand& command) {
    recording_->commands->drawIndexed(command.index_count, command.instance_count, command.first_index,
                                      command.vertex_offset, command.first_instance);
    const std::uint64_t triangles = topology_ == Topology::triangles ? command.index_count / 3 : 0;
    recording_->counters() +=
        {.draw_calls = 1, .triangles = triangles * command.instance_count, .instances_drawn = command.instance_count};
}

void Commands::draw_indirect(const Buffer& commands, std::uint32_t first, std::uint32_t most, const Buffer& tallies,
                             std::uint32_t tally) {
    require({commands, Access::indirect_read});
    require({tallies, Access::indirect_read});
    recording_->commands->drawIndexedIndirectCount(*commands.native().buffer, first * sizeof(DrawCommand),
                                                   *tallies.native().buffer, tally * sizeof(DrawTally), most,
                                                   sizeof(DrawCommand));
    recording_->tallies.push_back({&tallies, tally, recording_->passes.size() - 1});
    ++recording_->counters().draw_calls;
}

/// Mesa's does so at a timestamp. Otherwise it keeps all but one core idle until the pass ends.
void Commands::hand_over() {
    if (recording_->device->info().kind != DeviceKind::cpu || !*recording_->timestamps) return;
    if (recording_->hand_overs == max_hand_overs) return;
    recording_->commands->writeTimestamp2(vk::PipelineStageFlagBits2::eAllCommands, *recording_->timestamps,
                                          max_timestamps + recording_->hand_overs++);
}

void Commands::draw_triangle() {
    recording_->commands->draw(3, 1, 0, 0);
    recording_->counters() += {.draw_calls = 1, .triangles = 1};
}

void Commands::draw_vertices(std::uint32_t first, std::uint32_t count) {
    recording_->commands->draw(count, 1, first, 0);
    ++recording_->counters().draw_calls;
}

void Commands::dispatch(std::uint32_t x, std::uint32_t y, std::uint32_t z) {
    recording_->commands->dispatch(x, y, z);
    ++recording_->counters().dispatches;
}

void Commands::dispatch_list(std::uint32_t count) {
    dispatch(std::min(count, workgroups_a_row), (count + workgroups_a_row - 1) / workgroups_a_row);
}

}  // namespace highvane::gpu
