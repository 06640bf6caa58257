// The time and the memory that this process takes.
#pragma once

#include <chrono>
#include <cstdint>

namespace highvane::tools {

/// Runs from when it is made.
class Stopwatch {
public:
    [[nodiscard]] double milliseconds() const {
        return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start_).count();
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

constexpr double to_mib(std::uint64_t bytes) {
    return static_cast<double>(bytes) / (1024 * 1024);
}

/// The most that has been resident at once. With a CPU driver this includes the device's memory.
std::uint64_t peak_resident_bytes();

bool standard_error_is_terminal();

}  // namespace highvane::tools
