// Gives frames their command buffers, submits those that are not the host's, and learns when they are complete.
// Frames complete in the order in which they began.
#pragma once

#include <highvane/vulkan.h>

#include "gpu/frame.h"

#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

namespace highvane::gpu {

struct FrameSlot;

/// The frames of one view or window. They have the same needs each time, and so reuse each other's memory.
using Lane = std::vector<std::shared_ptr<FrameSlot>>;

/// What a submission waits for before it starts, and signals when it is done.
struct Semaphores {
    VkSemaphore before = VK_NULL_HANDLE;
    VkSemaphore after = VK_NULL_HANDLE;
};

class Queue {
public:
    Queue(Device& device, Pipelines& pipelines) : device_(&device), pipelines_(&pipelines) {}
    Queue(const Queue&) = delete;
    Queue& operator=(const Queue&) = delete;
    Queue(Queue&&) = delete;
    Queue& operator=(Queue&&) = delete;
    ~Queue();

    /// Records into the host's command buffer, if one is given. Otherwise it waits while two of the lane's frames are
    /// under way. Must be followed by `end` or `abandon_from`.
    Frame begin(Lane& lane, VkCommandBuffer host = VK_NULL_HANDLE);
    /// Submits the frame, unless that is the host's to do.
    void end(const Semaphores& semaphores = {});
    /// Drops this frame and all later ones, unexecuted. The resources that they touched are in an unknown state, and
    /// must be let go.
    void abandon_from(std::uint64_t frame);

    /// The number that the next frame will have.
    [[nodiscard]] std::uint64_t next_frame() const;
    /// How many of the host's frames are not known to be complete.
    [[nodiscard]] std::size_t waiting_for_host() const;
    void complete_before(std::uint64_t frame);
    /// Completes the submitted frames that the device has finished, without waiting.
    void poll() { complete_submitted(next_frame(), false); }
    void wait() { complete_submitted(next_frame(), true); }

private:
    void complete_submitted(std::uint64_t before, bool block);
    void complete_first(std::size_t count);

    Device* device_;
    Pipelines* pipelines_;
    std::deque<std::shared_ptr<FrameSlot>> under_way_;  ///< The oldest first. One that is being recorded is the last.
};

}  // namespace highvane::gpu
