// One frame's passes. Each declares what it reads and writes; barriers, timers, counters and labels follow from that.
//
//     frame.pass("pyramid", {{depth, Access::compute_read}, {pyramid, Access::compute_write}},
//                [&](Commands& commands) { ... });
#pragma once

#include <highvane/statistics.h>

#include "gpu/commands.h"

#include <cstddef>
#include <functional>
#include <span>
#include <string_view>
#include <vector>

namespace highvane::gpu {

/// Part of one layer, and where it goes in the same layer of another texture.
struct TextureRegion {
    std::uint32_t layer = 0;
    Rectangle from;
    std::uint32_t x = 0, y = 0;
};

/// An owner, such as Queue, gives it the command buffer to record into and says when that has been executed.
class Frame {
public:
    explicit Frame(Recording& recording) : recording_(&recording) {}

    [[nodiscard]] Device& device() const;
    /// Counts all of the device's frames.
    [[nodiscard]] std::uint64_t number() const;
    [[nodiscard]] Recording& recording() const { return *recording_; }

    /// Room for `count` values, to be filled before the next pass. They reach `buffer` ahead of that pass, starting
    /// `offset` bytes in. Uploads between two passes must not overlap. The room may be slow to read.
    template <class T>
    std::span<T> stage(const Buffer& buffer, std::uint64_t offset, std::size_t count) {
        return {reinterpret_cast<T*>(stage_bytes(buffer, offset, count * sizeof(T)).data()), count};
    }
    /// The same for a buffer that nothing has read or written yet. Where the host can reach it, no staging is needed.
    std::span<std::byte> stage_first(const Buffer& buffer, std::uint64_t offset, std::size_t size);
    void upload(const Buffer& buffer, std::uint64_t offset, std::span<const std::byte> bytes);
    /// Makes `buffer` large enough, and puts `values` at its start.
    template <class T>
    void replace(Buffer& buffer, std::span<const T> values) {
        buffer.reserve(device(), values.size_bytes());
        upload(buffer, 0, std::as_bytes(values));
    }
    /// Fills every level and layer, in the order of highvane::Image. Any shader may then read it undeclared.
    void upload(const Texture& texture, std::span<const std::byte> bytes);
    /// Writes one row of an area, with four bytes a texel. Several threads may call it at once.
    using RowWriter = std::function<void(Pixel first, std::span<std::uint8_t> row)>;
    /// These two change the first level of a texture made for revision, and remake the others. Any shader may then read
    /// it undeclared.
    void revise(const Texture& texture, std::span<const Rectangle> areas, const RowWriter& write);
    void revise(const Texture& texture, const Texture& from);
    /// Sends what was staged, as the next pass would. Later uploads may then overlap it.
    void flush_uploads();
    /// Makes `buffer` large enough, and keeps its contents. What is added is zero.
    void grow(Buffer& buffer, std::uint64_t size);

    template <class Record>
    void pass(std::string_view name, const std::vector<Use>& uses, Record record) {
        begin_pass(name, uses);
        Commands commands(*recording_);
        record(commands);
        end_pass();
    }

    /// A pass that copies between two textures of one format, which are drawn into otherwise.
    void copy(std::string_view name, const Texture& from, const Texture& to, std::span<const TextureRegion> regions);

    /// A pass that sets the first `size` bytes to zero.
    void clear(std::string_view name, const Buffer& buffer, std::uint64_t size);
    /// Adds to the counters of the passes with this name.
    void count(std::string_view name, const Counters& counters);
    /// Adds what `read` makes of the buffer's first bytes to the counters of the last pass, once the frame is complete.
    void count_later(const Buffer& buffer, std::uint64_t size,
                     std::function<Counters(std::span<const std::byte>)> read);

    using Receiver = std::function<void(std::span<const std::byte>)>;
    /// Hands over the contents as of now, once the frame is complete.
    void read_back(const Buffer& buffer, std::uint64_t size, Receiver receiver);
    void read_back(const Texture& texture, Receiver receiver);
    /// Hands over the time and the counters of each run of passes with one name, once the frame is complete.
    void report_to(std::function<void(std::span<const PassStatistics>)> receiver);

    /// For the owner: records what is still pending. Nothing may be added afterwards.
    void finish();

private:
    std::span<std::byte> stage_bytes(const Buffer& buffer, std::uint64_t offset, std::size_t size);
    void remake_levels(const Texture& texture);
    void begin_pass(std::string_view name, const std::vector<Use>& uses);
    void open_pass(std::string_view name, const std::vector<Use>& uses);
    void end_pass();

    Recording* recording_;
};

}  // namespace highvane::gpu
