// Vulkan's failures, in the library's words.
#pragma once

#include <system_error>

namespace highvane::gpu {

bool is_device_loss(const std::system_error& error);

/// These throw an Error of kind `device`.
[[noreturn]] void fail_with(const std::system_error& error);
[[noreturn]] void fail_as_lost();

}  // namespace highvane::gpu
