#include "gpu/queue.h"

#include "gpu/native/recording.h"

#include <algorithm>
#include <limits>

namespace highvane::gpu {

struct Queue::Slot {
    Slot(Device& device, Pipelines& pipelines)
        : recording(device, pipelines),
          pool(device.context().device, vk::CommandPoolCreateInfo{.flags = vk::CommandPoolCreateFlagBits::eTransient,
                                                                  .queueFamilyIndex = device.context().queue_family}),
          commands(std::move(
              device.context().device.allocateCommandBuffers({.commandPool = *pool, .commandBufferCount = 1}).front())),
          done(device.context().device, vk::FenceCreateInfo{}) {}

    Recording recording;
    vk::raii::CommandPool pool;
    vk::raii::CommandBuffer commands;
    vk::raii::Fence done;
    bool under_way = false;
};

Queue::Queue(Device& device, Pipelines& pipelines) : device_(&device) {
    constexpr int frames_in_flight = 2;
    for (int i = 0; i < frames_in_flight; ++i) slots_.push_back(std::make_unique<Slot>(device, pipelines));
}

Queue::~Queue() {
    // Through the C function, which cannot throw: a lost device has nothing left to wait for.
    Context& context = device_->context();
    context.device.getDispatcher()->vkDeviceWaitIdle(*context.device);
    context.complete(context.frames_begun);
}

Frame Queue::begin() {
    complete(*slots_.front(), true);
    std::ranges::rotate(slots_, slots_.begin() + 1);
    Slot& slot = *slots_.back();
    slot.pool.reset();
    slot.commands.begin({.flags = vk::CommandBufferUsageFlagBits::eOneTimeSubmit});
    slot.recording.begin(slot.commands);
    return Frame(slot.recording);
}

void Queue::submit() {
    Slot& slot = *slots_.back();
    const Context& context = device_->context();
    slot.commands.end();
    context.device.resetFences(*slot.done);
    context.device.getQueue(context.queue_family, 0)
        .submit(vk::SubmitInfo{.commandBufferCount = 1, .pCommandBuffers = &*slot.commands}, *slot.done);
    slot.under_way = true;
}

void Queue::abandon() {
    Slot& slot = *slots_.back();
    slot.pool.reset();
    slot.recording.discard();
}

void Queue::poll() {
    for (const auto& slot : slots_) {
        if (!complete(*slot, false)) return;
    }
}

void Queue::wait() {
    for (const auto& slot : slots_) complete(*slot, true);
    device_->context().complete(device_->context().frames_begun);
}

bool Queue::complete(Slot& slot, bool block) {
    if (!slot.under_way) return true;
    const std::uint64_t timeout = block ? std::numeric_limits<std::uint64_t>::max() : 0;
    if (device_->context().device.waitForFences(*slot.done, VK_TRUE, timeout) != vk::Result::eSuccess) return false;
    slot.under_way = false;
    slot.recording.complete();
    return true;
}

}  // namespace highvane::gpu
