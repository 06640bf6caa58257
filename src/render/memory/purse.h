// How much device memory there is to spend, as each store of a scene sees it.
#pragma once

#include <highvane/settings.h>

#include "gpu/device.h"

namespace highvane::render {

struct Purse {
    const gpu::Device* device = nullptr;
    std::uint64_t budget = 0;
    std::uint64_t reserved = 0;  ///< For a view's images that do not exist yet.

    /// Without what is only waiting for frames to end.
    [[nodiscard]] std::uint64_t held() const { return device->memory_in_use() - device->memory_retiring(); }
    [[nodiscard]] std::uint64_t spent() const { return held() + reserved; }
    /// Past half of the budget, assets come in at their coarsest, and keep a copy on the host to be refined from.
    [[nodiscard]] bool tight_after(std::uint64_t bytes) const { return spent() + bytes > budget / 2; }
};

inline std::uint64_t budget_of(const Settings& settings, const gpu::Device& device) {
    return settings.memory_budget_mib > 0 ? std::uint64_t{settings.memory_budget_mib} << 20U
                                          : device.limits().memory_bytes / 5 * 4;
}

}  // namespace highvane::render
