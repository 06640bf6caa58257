// An open Vulkan device. It must outlive everything that is made from it.
// Vulkan's own failures leave this layer as std::system_error.
#pragma once

#include <highvane/device.h>

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace highvane::vulkan {
struct Device;
}

namespace highvane::gpu {

struct Context;

/// What devices differ in, and callers must respect.
struct Limits {
    std::uint32_t image_side = 0;
    std::uint64_t buffer_bytes = 0;
    std::uint64_t memory_bytes = 0;  ///< Of its largest heap of its own.
    std::uint32_t anisotropy = 1;
    bool block_compression = false;
};

struct DeviceOptions {
    std::string choice{};  ///< An index or part of a name. If it is empty, the best usable device is taken.
    bool validate = false;
    std::vector<std::string> window_extensions{};
    const vulkan::Device* host = nullptr;  ///< In place of all of those.
    /// Gets validation's messages, on any thread.
    std::function<void(std::string)> on_message{};
};

class Device {
public:
    explicit Device(const DeviceOptions& options);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    Device(Device&&) = delete;
    Device& operator=(Device&&) = delete;
    ~Device();

    [[nodiscard]] const DeviceInfo& info() const;
    [[nodiscard]] const Limits& limits() const;
    /// In bytes, without staging. Of that, `memory_retiring` has been let go of, and waits for frames under way.
    [[nodiscard]] std::uint64_t memory_in_use() const;
    [[nodiscard]] std::uint64_t memory_retiring() const;

    [[nodiscard]] Context& context() const { return *context_; }

private:
    std::unique_ptr<Context> context_;
};

}  // namespace highvane::gpu
