// What the loaders refuse to go past. Each is far above real use, and is checked before the memory is taken.
// docs/files.md lists them for users.
#pragma once

#include "core/fail.h"

#include <atomic>
#include <cstdint>

namespace highvane::files {

inline constexpr std::uint64_t mebibyte = 1U << 20U;
inline constexpr std::uint64_t max_file_bytes = 4096 * mebibyte;  // A GLB cannot be longer.
inline constexpr std::uint64_t max_json_bytes = 1024 * mebibyte;
inline constexpr std::uint64_t max_json_values = 200'000'000;
inline constexpr std::uint64_t max_json_depth = 256;
inline constexpr std::uint64_t max_primitive_vertices = 50'000'000;
inline constexpr std::uint64_t max_accessor_elements = 300'000'000;
inline constexpr std::uint64_t max_model_parts = 10'000'000;
inline constexpr std::uint64_t max_world_instances = 10'000'000;
inline constexpr std::uint64_t max_world_lights = 10'000'000;
inline constexpr std::uint64_t max_world_depth = 32;
inline constexpr std::uint64_t max_decoded_bytes = 16384 * mebibyte;

/// Bounds all that one load unpacks, since a small file can ask for many things that are each within their limit.
class Budget {
public:
    explicit Budget(std::uint64_t bytes) : limit_(bytes) {}

    /// Call before allocating, from any thread. The caller adds the place to the error.
    void spend(std::uint64_t bytes) {
        if (bytes > limit_ || spent_.fetch_add(bytes) + bytes > limit_) {
            fail("this takes the load past the limit of {} MiB of decoded data", limit_ / mebibyte);
        }
    }

private:
    std::uint64_t limit_;
    std::atomic<std::uint64_t> spent_ = 0;
};

}  // namespace highvane::files
