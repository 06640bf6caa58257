// An open Vulkan device. It must outlive everything that is made from it.
// Vulkan's own failures leave this layer as std::system_error.
#pragma once

#include <highvane/device.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace highvane::gpu {

struct Context;

/// What devices differ in, and callers must respect.
struct Limits {
    std::uint32_t image_side = 0;
    std::uint64_t buffer_bytes = 0;
    std::uint32_t anisotropy = 1;
    bool block_compression = false;
};

class Device {
public:
    /// `choice` is an index or part of a name. If it is empty, the best usable device is taken.
    Device(const std::string& choice, bool validate);
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    Device(Device&&) = delete;
    Device& operator=(Device&&) = delete;
    ~Device();

    [[nodiscard]] const DeviceInfo& info() const;
    [[nodiscard]] const Limits& limits() const;
    [[nodiscard]] std::uint64_t memory_in_use() const;
    std::vector<std::string> take_validation_messages();

    [[nodiscard]] Context& context() const { return *context_; }

private:
    std::unique_ptr<Context> context_;
};

}  // namespace highvane::gpu
