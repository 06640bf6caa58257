// The machine's Vulkan devices, and whether highvane can use them.
#pragma once

#include <highvane/export.h>

#include <cstdint>
#include <string>
#include <vector>

namespace highvane {

/// Best first.
enum class DeviceKind : std::uint8_t { discrete_gpu, integrated_gpu, other, cpu };

struct DeviceInfo {
    std::string name{};
    std::string driver{};
    DeviceKind kind = DeviceKind::other;
    /// The features, limits and formats that highvane needs and the device lacks, by their Vulkan names.
    std::vector<std::string> missing{};

    [[nodiscard]] bool usable() const { return missing.empty(); }
};

/// @throws Error of kind `device` if no Vulkan driver is installed.
HIGHVANE_API std::vector<DeviceInfo> list_devices();

}  // namespace highvane
