// Counts what the library and the tests take from `operator new`, and makes it fail. What the driver and other shared
// libraries take is left alone.
#pragma once

#include <cstddef>
#include <functional>

namespace highvane::test {

/// Runs `work`, in which only the first `spared` allocations succeed, on whichever thread.
/// @returns whether it threw std::bad_alloc.
bool runs_out(std::size_t spared, const std::function<void()>& work);
std::size_t allocations_in(const std::function<void()>& work);
std::size_t host_bytes();

}  // namespace highvane::test
