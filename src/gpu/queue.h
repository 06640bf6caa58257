// The headless owner of frames: it gives them command buffers, submits them, and learns when they are complete.
#pragma once

#include "gpu/frame.h"

#include <cstddef>
#include <memory>
#include <vector>

namespace highvane::gpu {

class Queue {
public:
    Queue(Device& device, Pipelines& pipelines);
    Queue(const Queue&) = delete;
    Queue& operator=(const Queue&) = delete;
    Queue(Queue&&) = delete;
    Queue& operator=(Queue&&) = delete;
    ~Queue();

    /// Waits only if two frames are under way. Must be followed by `submit` or `abandon`.
    Frame begin();
    void submit();
    /// Drops the frame unexecuted. The resources that it touched are in an unknown state, and must be let go.
    void abandon();

    /// Completes the frames that the device has finished, without waiting.
    void poll();
    void wait();

private:
    struct Slot;
    bool complete(Slot& slot, bool block);

    Device* device_;
    std::vector<std::unique_ptr<Slot>> slots_;  ///< The oldest first. The frame being recorded is the last.
};

}  // namespace highvane::gpu
