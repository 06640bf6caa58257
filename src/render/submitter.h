// Sends frames on their way: to the device's queue, or into a recording of the host's.
#pragma once

#include "core/fail.h"
#include "gpu/failures.h"
#include "gpu/queue.h"

#include <deque>
#include <functional>

namespace highvane::render {

class Submitter {
public:
    using Record = std::function<void(gpu::Frame&)>;

    /// `on_loss` is called when frames were dropped. It must let go of all that they may have touched, and
    /// cannot allocate.
    Submitter(gpu::Device& device, gpu::Pipelines& pipelines, std::function<void()> on_loss)
        : queue_(device, pipelines), on_loss_(std::move(on_loss)) {}

    /// Runs `body`, and turns Vulkan's failures into the library's Error. Once the device is lost, it only says so.
    template <class Body>
    auto on_device(Body body) {
        if (device_lost_) gpu::fail_as_lost();
        try {
            return body();
        } catch (const std::system_error& error) {
            device_lost_ = gpu::is_device_loss(error);
            gpu::fail_with(error);
        }
    }
    [[nodiscard]] bool device_lost() const { return device_lost_; }

    void send(gpu::Lane& lane, const Record& record, const gpu::Semaphores& semaphores = {});
    /// Sends a frame and waits for it.
    void run(const Record& record);
    /// @throws Error during a recording or a frame. `what` names the call.
    void require_queue(std::string_view what) const;
    void poll();
    void wait();

    void begin_recording(VkCommandBuffer commands);
    vulkan::Ticket end_recording();
    void complete(vulkan::Ticket ticket);
    void abandon(vulkan::Ticket ticket);
    /// @throws Error if it is called from within a frame.
    void require_no_frame() const;

private:
    /// The frames from `first` up to `end`.
    struct Recorded {
        vulkan::Ticket ticket;
        std::uint64_t first, end;
    };

    void drop_from(std::uint64_t frame);

    gpu::Queue queue_;
    std::function<void()> on_loss_;
    VkCommandBuffer host_commands_ = VK_NULL_HANDLE;
    std::uint64_t first_recorded_ = 0;
    bool recording_failed_ = false;
    bool in_frame_ = false;
    bool device_lost_ = false;
    std::uint64_t tickets_ = 0;
    std::deque<Recorded> recorded_;
};

}  // namespace highvane::render
