#include "gpu/frame.h"

#include "gpu/native/recording.h"
#include "gpu/native/translate.h"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <cstring>
#include <utility>

namespace highvane::gpu {
namespace {

/// Buffers share one global barrier, which costs drivers less than one for each.
void record_barriers(const vk::raii::CommandBuffer& commands, const std::vector<Use>& uses) {
    Barrier global;
    std::vector<vk::ImageMemoryBarrier2> images;
    for (auto use = uses.begin(); use != uses.end(); ++use) {
        const auto same = [&](const Use& other) { return other.hazards == use->hazards; };
        if (use->hazards == nullptr || std::any_of(uses.begin(), use, same)) continue;
        Access access = Access::none;
        for (auto other = use; other != uses.end(); ++other) access = same(*other) ? access | other->access : access;
        const std::optional<Barrier> barrier = use->hazards->use(access);
        if (!barrier) continue;
        if (use->texture == nullptr) {
            global = {global.before | barrier->before, global.after | barrier->after};
            continue;
        }
        images.push_back(to_vulkan(*barrier, use->texture->image, use->texture->whole));
    }
    if (global.after == Access::none && images.empty()) return;
    const vk::MemoryBarrier2 memory = to_vulkan(global);
    commands.pipelineBarrier2({.memoryBarrierCount = global.after == Access::none ? 0U : 1U,
                               .pMemoryBarriers = &memory,
                               .imageMemoryBarrierCount = count_of(images),
                               .pImageMemoryBarriers = images.data()});
}

void write_timestamp(const Recording& recording) {
    if (*recording.timestamps && recording.passes.size() < max_timestamps) {
        recording.commands->writeTimestamp2(vk::PipelineStageFlagBits2::eAllCommands, *recording.timestamps,
                                            count_of(recording.passes));
    }
}

void read_times(Recording& recording) {
    if (!*recording.timestamps) return;
    const Context& context = recording.device->context();
    const std::uint32_t count = std::min(count_of(recording.passes) + 1, max_timestamps);
    const auto [result, ticks] =
        recording.timestamps.getResults<std::uint64_t>(0, count, count * sizeof(std::uint64_t), sizeof(std::uint64_t),
                                                       vk::QueryResultFlagBits::e64 | vk::QueryResultFlagBits::eWait);
    for (std::uint32_t i = 0; i + 1 < count; ++i) {
        const std::uint64_t elapsed = (ticks[i + 1] - ticks[i]) & context.timestamp_mask;
        const bool backwards = elapsed > context.timestamp_mask / 2;
        recording.passes[i].gpu_ms = backwards ? 0 : static_cast<double>(elapsed) * context.milliseconds_a_tick;
    }
}

vk::Offset3D offset_of(std::uint32_t x, std::uint32_t y, std::int32_t z = 0) {
    return {static_cast<std::int32_t>(x), static_cast<std::int32_t>(y), z};
}

vk::BufferImageCopy level_region(const Texture& texture, std::uint32_t level, vk::DeviceSize offset) {
    const TextureDescription& description = texture.description();
    return {.bufferOffset = offset,
            .imageSubresource = {texture.native().whole.aspectMask, level, 0, description.layers},
            .imageExtent = {std::max(description.size.width >> level, 1U),
                            std::max(description.size.height >> level, 1U), 1}};
}

}  // namespace

Use::Use(const Texture& image, Access how) : Use(image ? &image.native() : nullptr, how) {}

Use::Use(NativeTexture* image, Access how)
    : hazards(image != nullptr ? &image->hazards : nullptr), access(how), texture(image) {}

Recording::Recording(Device& owner, Pipelines& cache)
    : device(&owner),
      pipelines(&cache),
      uploads(owner.context(), MemoryUse::upload),
      readbacks(owner.context(), MemoryUse::readback),
      sets(owner.context()) {
    if (owner.context().milliseconds_a_tick > 0) {
        timestamps = owner.context().device.createQueryPool(
            {.queryType = vk::QueryType::eTimestamp, .queryCount = max_timestamps + max_hand_overs});
    }
}

void Recording::begin(const vk::raii::CommandBuffer& buffer) {
    commands = &buffer;
    if (*timestamps) buffer.resetQueryPool(*timestamps, 0, max_timestamps + max_hand_overs);
}

void Recording::complete() {
    try {
        for (const auto& action : on_complete) action();
        if (reporter) {
            read_times(*this);
            reporter(passes);
        }
    } catch (...) {
        discard();  // Or the next frame that reuses this would hand the results out again.
        throw;
    }
    discard();
    device->context().complete(number);
}

void Recording::discard() {
    buffer_copies.clear();
    texture_copies.clear();
    staged_bytes = 0;
    hand_overs = 0;
    passes.clear();
    tallies.clear();
    on_complete.clear();
    reporter = nullptr;
    uploads.reset();
    readbacks.reset();
    sets.reset();
}

Device& Frame::device() const {
    return *recording_->device;
}

std::uint64_t Frame::number() const {
    return recording_->number;
}

std::span<std::byte> Frame::stage_first(const Buffer& buffer, std::uint64_t offset, std::size_t size) {
    const std::span<std::byte> mapped = buffer.native().memory.mapped();
    if (mapped.empty()) return stage_bytes(buffer, offset, size);
    recording_->staged_bytes += size;
    return mapped.subspan(offset, size);
}

std::span<std::byte> Frame::stage_bytes(const Buffer& buffer, std::uint64_t offset, std::size_t size) {
    if (size == 0) return {};
    const HostRange room = recording_->uploads.take(size);
    auto& copies = recording_->buffer_copies;
    const vk::Buffer target = *buffer.native().buffer;
    if (copies.empty() || copies.back().from != room.buffer || copies.back().to != target) {
        copies.push_back({room.buffer, target, buffer.hazards().get(), {}});
    }
    // A GPU pays for each region, and neighbours are often staged one after another.
    std::vector<vk::BufferCopy>& regions = copies.back().regions;
    if (regions.empty() || regions.back().srcOffset + regions.back().size != room.offset ||
        regions.back().dstOffset + regions.back().size != offset)
        regions.push_back({room.offset, offset, 0});
    regions.back().size += size;
    recording_->staged_bytes += size;
    return room.bytes;
}

void Frame::upload(const Buffer& buffer, std::uint64_t offset, std::span<const std::byte> bytes) {
    if (!bytes.empty()) std::memcpy(stage_bytes(buffer, offset, bytes.size()).data(), bytes.data(), bytes.size());
}

void Frame::upload(const Texture& texture, std::span<const std::byte> bytes) {
    const HostRange room = recording_->uploads.take(bytes.size());
    std::memcpy(room.bytes.data(), bytes.data(), bytes.size());
    Recording::TextureCopy copy{room.buffer, &texture.native(), {}};
    const TextureDescription& description = texture.description();
    vk::DeviceSize offset = room.offset;
    for (std::uint32_t level = 0; level < description.levels; ++level) {
        const vk::Extent3D extent = copy.regions.emplace_back(level_region(texture, level, offset)).imageExtent;
        offset += image_bytes(description.format, {extent.width, extent.height}) * description.layers;
    }
    recording_->texture_copies.push_back(std::move(copy));
    recording_->staged_bytes += bytes.size();
}

void Frame::revise(const Texture& texture, std::span<const Rectangle> areas, const RowWriter& write) {
    constexpr std::size_t texel = 4;
    constexpr std::uint32_t rows_a_task = 64;
    pass("upload", {{texture, Access::transfer_write}}, [&](Commands&) {
        for (const auto& [x, y, size] : areas) {
            const std::size_t row_bytes = size.width * texel;
            const HostRange room = recording_->uploads.take(row_bytes * size.height);
            const std::span bytes(reinterpret_cast<std::uint8_t*>(room.bytes.data()), room.bytes.size());
            tbb::parallel_for(tbb::blocked_range(0U, size.height, rows_a_task),
                              [&, first = Pixel{x, y}](const auto& rows) {
                                  for (std::uint32_t row = rows.begin(); row != rows.end(); ++row)
                                      write({first.x, first.y + row}, bytes.subspan(row * row_bytes, row_bytes));
                              });
            vk::BufferImageCopy region = level_region(texture, 0, room.offset);
            region.imageOffset = offset_of(x, y);
            region.imageExtent = vk::Extent3D{size.width, size.height, 1};
            recording_->commands->copyBufferToImage(room.buffer, texture.native().image,
                                                    to_vulkan(Layout::transfer_destination), region);
            recording_->counters().upload_bytes += room.bytes.size();
        }
    });
    remake_levels(texture);
}

void Frame::revise(const Texture& texture, const Texture& from) {
    copy("upload", from, texture, std::array{TextureRegion{.from = {.size = from.description().size}}});
    remake_levels(texture);
}

/// Hazards know only whole textures, so each level is turned from a destination into a source by hand.
void Frame::remake_levels(const Texture& texture) {
    NativeTexture& native = texture.native();
    pass("upload", {}, [&](Commands&) {
        const Barrier turn = native.hazards.use(Access::transfer_read).value();
        for (std::uint32_t level = 0; level < native.whole.levelCount; ++level) {
            if (level > 0) {
                const auto corners = [&](std::uint32_t of) {
                    const vk::Extent3D extent = level_region(texture, of, 0).imageExtent;
                    return std::array{vk::Offset3D{}, offset_of(extent.width, extent.height, 1)};
                };
                const vk::ImageBlit blit{level_region(texture, level - 1, 0).imageSubresource, corners(level - 1),
                                         level_region(texture, level, 0).imageSubresource, corners(level)};
                recording_->commands->blitImage(native.image, to_vulkan(turn.to), native.image, to_vulkan(turn.from),
                                                blit, vk::Filter::eLinear);
            }
            vk::ImageMemoryBarrier2 barrier = to_vulkan(turn, native.image, {native.whole.aspectMask, level, 1, 0, 1});
            recording_->commands->pipelineBarrier2({.imageMemoryBarrierCount = 1, .pImageMemoryBarriers = &barrier});
        }
        record_barriers(*recording_->commands, {{texture, Access::graphics_read | Access::compute_read}});
    });
}

void Frame::grow(Buffer& buffer, std::uint64_t size) {
    if (buffer.size() > 0 && buffer.size() >= size) return;
    flush_uploads();
    const vk::DeviceSize old_size = buffer.size();
    // The old buffer is only retired, so it outlives this frame.
    const vk::Buffer old = old_size > 0 ? *buffer.native().buffer : vk::Buffer{};
    buffer.reserve(device(), size);
    pass("upload", {{buffer, Access::transfer_read | Access::transfer_write}}, [&](Commands&) {
        const vk::Buffer grown = *buffer.native().buffer;
        if (old_size > 0) recording_->commands->copyBuffer(old, grown, vk::BufferCopy{0, 0, old_size});
        recording_->commands->fillBuffer(grown, old_size, VK_WHOLE_SIZE, 0);
    });
}

void Frame::flush_uploads() {
    Recording& recording = *recording_;
    if (recording.staged_bytes == 0) return;
    std::vector<Use> uses;
    for (const auto& copies : recording.buffer_copies) {
        if (uses.empty() || uses.back().hazards != copies.hazards) {
            uses.emplace_back(*copies.hazards, Access::transfer_write);
        }
    }
    std::vector<Use> readable;
    for (const auto& copy : recording.texture_copies) {
        uses.emplace_back(copy.to, Access::transfer_write);
        readable.emplace_back(copy.to, Access::graphics_read | Access::compute_read);
    }
    open_pass("upload", uses);
    for (const auto& copies : std::exchange(recording.buffer_copies, {})) {
        recording.commands->copyBuffer(copies.from, copies.to, copies.regions);
    }
    for (const auto& copy : std::exchange(recording.texture_copies, {})) {
        recording.commands->copyBufferToImage(copy.from, copy.to->image, to_vulkan(Layout::transfer_destination),
                                              copy.regions);
    }
    record_barriers(*recording.commands, readable);
    recording.counters().upload_bytes += std::exchange(recording.staged_bytes, 0);
    end_pass();
}

void Frame::begin_pass(std::string_view name, const std::vector<Use>& uses) {
    flush_uploads();
    open_pass(name, uses);
}

void Frame::open_pass(std::string_view name, const std::vector<Use>& uses) {
    Recording& recording = *recording_;
    if (recording.passes.empty() || recording.passes.back().name != name) {
        write_timestamp(recording);
        recording.passes.push_back({std::string(name)});
    }
    if (device().context().driver.has_labels()) {
        recording.commands->beginDebugUtilsLabelEXT({.pLabelName = recording.passes.back().name.c_str()});
    }
    record_barriers(*recording.commands, uses);
    recording.declared = &uses;
}

void Frame::end_pass() {
    recording_->declared = nullptr;
    if (device().context().driver.has_labels()) recording_->commands->endDebugUtilsLabelEXT();
}

void Frame::copy(std::string_view name, const Texture& from, const Texture& to,
                 std::span<const TextureRegion> regions) {
    if (regions.empty()) return;
    std::vector<vk::ImageCopy> copies;
    for (const auto& [layer, area, x, y] : regions) {
        const vk::ImageSubresourceLayers part{from.native().whole.aspectMask, 0, layer, 1};
        copies.push_back(
            {part, offset_of(area.x, area.y), part, offset_of(x, y), {area.size.width, area.size.height, 1}});
    }
    pass(name, {{from, Access::transfer_read}, {to, Access::transfer_write}}, [&](Commands&) {
        recording_->commands->copyImage(from.native().image, to_vulkan(Layout::transfer_source), to.native().image,
                                        to_vulkan(Layout::transfer_destination), copies);
    });
}

void Frame::clear(std::string_view name, const Buffer& buffer, std::uint64_t size) {
    pass(name, {{buffer, Access::transfer_write}},
         [&](Commands&) { recording_->commands->fillBuffer(*buffer.native().buffer, 0, size, 0); });
}

void Frame::count(std::string_view name, const Counters& counters) {
    pass(name, {}, [&](Commands&) { recording_->counters() += counters; });
}

void Frame::count_later(const Buffer& buffer, std::uint64_t size,
                        std::function<Counters(std::span<const std::byte>)> read) {
    read_back(buffer, size,
              [recording = recording_, index = recording_->passes.size() - 1, read = std::move(read)](
                  std::span<const std::byte> bytes) { recording->passes[index].counters += read(bytes); });
}

void Frame::read_back(const Buffer& buffer, std::uint64_t size, Receiver receiver) {
    const HostRange room = recording_->readbacks.take(size);
    pass("readback", {{buffer, Access::transfer_read}}, [&](Commands&) {
        recording_->commands->copyBuffer(*buffer.native().buffer, room.buffer, vk::BufferCopy{0, room.offset, size});
    });
    recording_->on_complete.emplace_back([room, receiver = std::move(receiver)] { receiver(room.bytes); });
}

void Frame::read_back(const Texture& texture, Receiver receiver) {
    const HostRange room =
        recording_->readbacks.take(image_bytes(texture.description().format, texture.description().size));
    pass("readback", {{texture, Access::transfer_read}}, [&](Commands&) {
        recording_->commands->copyImageToBuffer(texture.native().image, to_vulkan(Layout::transfer_source), room.buffer,
                                                level_region(texture, 0, room.offset));
    });
    recording_->on_complete.emplace_back([room, receiver = std::move(receiver)] { receiver(room.bytes); });
}

void Frame::report_to(std::function<void(std::span<const PassStatistics>)> receiver) {
    recording_->reporter = std::move(receiver);
}

void Frame::finish() {
    Recording& recording = *recording_;
    flush_uploads();
    std::map<const Buffer*, std::vector<Recording::Tally>> by_buffer;
    for (const Recording::Tally& tally : recording.tallies) by_buffer[tally.buffer].push_back(tally);
    for (auto& [buffer, tallies] : by_buffer) {
        const std::uint32_t last = std::ranges::max(tallies, {}, &Recording::Tally::index).index;
        read_back(*buffer, (last + 1) * sizeof(DrawTally),
                  [&recording, wanted = std::move(tallies)](std::span<const std::byte> bytes) {
                      for (const Recording::Tally& where : wanted) {
                          DrawTally tally{};
                          std::memcpy(&tally, &bytes[where.index * sizeof tally], sizeof tally);
                          recording.passes[where.pass].counters += {.indirect_commands = tally.commands,
                                                                    .triangles = tally.triangles,
                                                                    .instances_drawn = tally.instances};
                      }
                  });
    }
    const vk::MemoryBarrier2 to_host{.srcStageMask = vk::PipelineStageFlagBits2::eTransfer,
                                     .srcAccessMask = vk::AccessFlagBits2::eTransferWrite,
                                     .dstStageMask = vk::PipelineStageFlagBits2::eHost,
                                     .dstAccessMask = vk::AccessFlagBits2::eHostRead};
    recording.commands->pipelineBarrier2({.memoryBarrierCount = 1, .pMemoryBarriers = &to_host});
    write_timestamp(recording);
}

}  // namespace highvane::gpu
