// Turning down bad arguments in the library's own manner.
#pragma once

#include <highvane/error.h>

#include <fmt/format.h>

#include <utility>

namespace highvane::tools {

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> format, Args&&... args) {
    throw Error(fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace highvane::tools
