// The state behind a Frame, from the start of recording until its owner reports completion. Owners reuse it.
#pragma once

#include "gpu/frame.h"
#include "gpu/native/frame_arena.h"

#include <functional>
#include <vector>

namespace highvane::gpu {

/// Each run of passes with one name ends with a timestamp. A frame has a few dozen; any past this go untimed.
inline constexpr std::uint32_t max_timestamps = 256;
inline constexpr std::uint32_t max_hand_overs = 32;

struct Recording {
    Recording(Device& owner, Pipelines& cache);

    /// Starts a frame in a command buffer that is recording.
    void begin(const vk::raii::CommandBuffer& buffer);
    /// The device has executed the frame: hands out what it read back, and frees what only it still needed.
    void complete();
    /// The frame will never be executed.
    void discard();

    Counters& counters() { return passes.back().counters; }

    struct BufferCopies {
        vk::Buffer from;
        vk::Buffer to;
        Hazards* hazards;
        std::vector<vk::BufferCopy> regions;
    };
    struct TextureCopy {
        vk::Buffer from;
        NativeTexture* to;
        std::vector<vk::BufferImageCopy> regions;
    };
    struct Tally {
        const Buffer* buffer;
        std::uint32_t index;
        std::size_t pass;
    };

    Device* device;
    Pipelines* pipelines;
    const vk::raii::CommandBuffer* commands = nullptr;
    std::uint64_t number = 0;
    HostArena uploads;
    HostArena readbacks;
    SetArena sets;
    vk::raii::QueryPool timestamps{nullptr};

    std::vector<BufferCopies> buffer_copies;
    std::vector<TextureCopy> texture_copies;
    std::uint64_t staged_bytes = 0;
    std::uint32_t hand_overs = 0;
    const std::vector<Use>* declared = nullptr;
    std::vector<PassStatistics> passes;
    std::vector<Tally> tallies;
    std::vector<std::function<void()>> on_complete;
    std::function<void(std::span<const PassStatistics>)> reporter;
};

}  // namespace highvane::gpu
