#include "render/submitter.h"

#include <algorithm>

namespace highvane::render {

void Submitter::send(gpu::Lane& lane, const Record& record, const gpu::Semaphores& semaphores) {
    constexpr std::size_t most_waiting = 256;
    require_no_frame();
    const bool for_host = host_commands_ != VK_NULL_HANDLE;
    if (recording_failed_) fail("an earlier call of this recording failed; end it");
    if (for_host && queue_.waiting_for_host() >= most_waiting)
        fail("{} recorded frames are not complete; call vulkan::complete as they finish", most_waiting);

    const std::uint64_t first = for_host ? first_recorded_ : queue_.next_frame();
    in_frame_ = true;
    try {
        on_device([&] {
            gpu::Frame frame = queue_.begin(lane, host_commands_);
            record(frame);
            frame.finish();
            queue_.end(semaphores);
        });
    } catch (...) {
        in_frame_ = false;
        recording_failed_ = for_host;
        drop_from(first);
        throw;
    }
    in_frame_ = false;
}

void Submitter::run(const Record& record) {
    require_queue("reading a view");
    gpu::Lane lane;
    send(lane, record);
    wait();
}

void Submitter::require_no_frame() const {
    if (in_frame_) fail("a pass or a log callback cannot call its renderer");
}

void Submitter::require_queue(std::string_view what) const {
    require_no_frame();
    if (host_commands_ != VK_NULL_HANDLE) fail("{} cannot be done during a recording", what);
}

void Submitter::poll() {
    if (!in_frame_) on_device([&] { queue_.poll(); });
}

void Submitter::wait() {
    require_no_frame();
    on_device([&] { queue_.wait(); });
}

void Submitter::drop_from(std::uint64_t frame) {
    on_loss_();
    queue_.abandon_from(frame);
}

void Submitter::begin_recording(VkCommandBuffer commands) {
    require_queue("beginning a recording");
    if (commands == VK_NULL_HANDLE) fail("the command buffer is null");
    host_commands_ = commands;
    first_recorded_ = queue_.next_frame();
}

vulkan::Ticket Submitter::end_recording() {
    require_no_frame();
    if (std::exchange(host_commands_, VK_NULL_HANDLE) == VK_NULL_HANDLE) fail("no recording has begun");
    if (std::exchange(recording_failed_, false)) fail("a call of this recording failed; do not submit its commands");
    try {
        recorded_.push_back({vulkan::Ticket{++tickets_}, first_recorded_, queue_.next_frame()});
    } catch (...) {
        drop_from(first_recorded_);
        throw;
    }
    return recorded_.back().ticket;
}

void Submitter::complete(vulkan::Ticket ticket) {
    require_no_frame();
    if (ticket > vulkan::Ticket{tickets_}) fail("the ticket is not one of this renderer's");
    for (; !recorded_.empty() && recorded_.front().ticket <= ticket; recorded_.pop_front())
        on_device([&] { queue_.complete_before(recorded_.front().end); });
}

void Submitter::abandon(vulkan::Ticket ticket) {
    require_queue("abandoning");
    const auto first = std::ranges::find(recorded_, ticket, &Recorded::ticket);
    if (first == recorded_.end()) fail("the ticket is complete or abandoned, or not one of this renderer's");
    drop_from(first->first);
    recorded_.erase(first, recorded_.end());
}

}  // namespace highvane::render
