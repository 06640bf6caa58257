// Throwing the library's Error with a formatted message.
#pragma once

#include <highvane/error.h>

#include <fmt/format.h>

#include <utility>

namespace highvane {

/// For bad input. Say where, what, and the way out.
template <class... Args>
[[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) {
    throw Error(fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
[[noreturn]] void fail_device(fmt::format_string<Args...> format, Args&&... args) {
    throw Error(fmt::format(format, std::forward<Args>(args)...), Error::Kind::device);
}

}  // namespace highvane
