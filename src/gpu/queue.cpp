#include "gpu/queue.h"

#include "gpu/native/recording.h"

#include <algorithm>
#include <limits>

namespace highvane::gpu {

struct FrameSlot {
    FrameSlot(Device& device, Pipelines& pipelines)
        : recording(device, pipelines),
          pool(device.context().device, vk::CommandPoolCreateInfo{.flags = vk::CommandPoolCreateFlagBits::eTransient,
                                                                  .queueFamilyIndex = device.context().queue_family}),
          commands(std::move(
              device.context().device.allocateCommandBuffers({.commandPool = *pool, .commandBufferCount = 1}).front())),
          done(device.context().device, vk::FenceCreateInfo{}) {}

    enum class State : std::uint8_t { free, recording, submitted, with_host };

    Recording recording;
    vk::raii::CommandPool pool;
    vk::raii::CommandBuffer commands;
    vk::raii::Fence done;
    std::optional<MaybeBorrowed<vk::raii::CommandBuffer>> host_commands;
    State state = State::free;
};

Queue::~Queue() {
    Context& context = device_->context();
    context.wait_for_queue();
    under_way_.clear();
    context.complete(context.frames_begun);
}

Frame Queue::begin(Lane& lane, VkCommandBuffer host) {
    constexpr std::size_t frames_in_flight = 2;
    const auto is_free = [](const auto& slot) { return slot->state == FrameSlot::State::free; };
    poll();
    std::ranges::sort(lane, {}, [](const auto& slot) { return slot->recording.number; });
    if (host == VK_NULL_HANDLE && lane.size() >= frames_in_flight)
        complete_submitted(lane[lane.size() - frames_in_flight]->recording.number + 1, true);
    const auto free = std::ranges::find_if(lane, is_free);
    FrameSlot& slot = *under_way_.emplace_back(
        free != lane.end() ? *free : lane.emplace_back(std::make_shared<FrameSlot>(*device_, *pipelines_)));
    slot.state = FrameSlot::State::recording;
    slot.recording.number = ++device_->context().frames_begun;
    slot.host_commands.reset();
    if (host != VK_NULL_HANDLE) {
        slot.recording.begin(
            slot.host_commands.emplace(vk::raii::CommandBuffer(device_->context().device, host, VK_NULL_HANDLE), true));
    } else {
        slot.pool.reset();
        slot.commands.begin({.flags = vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
        slot.recording.begin(slot.commands);
    }
    return Frame(slot.recording);
}

void Queue::end(const Semaphores& semaphores) {
    FrameSlot& slot = *under_way_.back();
    if (slot.host_commands) {
        slot.state = FrameSlot::State::with_host;
        return;
    }
    const Context& context = device_->context();
    const vk::Semaphore before(semaphores.before);
    const vk::Semaphore after(semaphores.after);
    const vk::PipelineStageFlags stages = vk::PipelineStageFlagBits::eAllCommands;
    slot.commands.end();
    context.device.resetFences(*slot.done);
    context.queue.submit(vk::SubmitInfo{.waitSemaphoreCount = before ? 1U : 0U,
                                        .pWaitSemaphores = &before,
                                        .pWaitDstStageMask = &stages,
                                        .commandBufferCount = 1,
                                        .pCommandBuffers = &*slot.commands,
                                        .signalSemaphoreCount = after ? 1U : 0U,
                                        .pSignalSemaphores = &after},
                         *slot.done, *context.device.getDispatcher());
    slot.state = FrameSlot::State::submitted;
}

void Queue::abandon_from(std::uint64_t frame) {
    std::erase_if(under_way_, [&](const std::shared_ptr<FrameSlot>& slot) {
        if (slot->recording.number < frame || slot->state == FrameSlot::State::submitted) return false;
        // Through the C function, which cannot throw. If it fails, `begin` tries again.
        const vk::raii::Device& device = device_->context().device;
        device.getDispatcher()->vkResetCommandPool(*device, *slot->pool, 0);
        slot->recording.discard();
        slot->state = FrameSlot::State::free;
        return true;
    });
}

std::uint64_t Queue::next_frame() const {
    return device_->context().frames_begun + 1;
}

std::size_t Queue::waiting_for_host() const {
    return std::ranges::count(under_way_, FrameSlot::State::with_host, &FrameSlot::state);
}

void Queue::complete_before(std::uint64_t frame) {
    // Validation wants to have seen a fence signalled before it is used again.
    complete_submitted(frame, true);
    complete_first(std::ranges::count_if(under_way_, [&](const auto& slot) { return slot->recording.number < frame; }));
}

void Queue::complete_submitted(std::uint64_t before, bool block) {
    const std::uint64_t timeout = block ? std::numeric_limits<std::uint64_t>::max() : 0;
    for (std::size_t index = 0; index < under_way_.size() && under_way_[index]->recording.number < before;) {
        const FrameSlot& slot = *under_way_[index++];
        if (slot.state != FrameSlot::State::submitted) continue;
        if (device_->context().device.waitForFences(*slot.done, VK_TRUE, timeout) != vk::Result::eSuccess) return;
        complete_first(std::exchange(index, 0));
    }
    if (under_way_.empty()) device_->context().complete(device_->context().frames_begun);
}

void Queue::complete_first(std::size_t count) {
    for (; count > 0; --count) {
        const std::shared_ptr<FrameSlot> slot = std::move(under_way_.front());
        under_way_.pop_front();
        slot->state = FrameSlot::State::free;
        slot->recording.complete();
    }
}

}  // namespace highvane::gpu
