// The inputs of the width benchmark, written as files so that every interface can open them.
#pragma once

#include <highvane/math.h>

#include <filesystem>
#include <span>
#include <string_view>

namespace highvane::bench {

struct WidthCase {
    std::string_view name;
    std::string_view counts;  ///< What `large` is a number of.
    std::size_t large;        ///< The small input has a tenth as many.
    /// Writes `folder/width.world.json` and what that names.
    void (*write)(const std::filesystem::path& folder, std::size_t count);
    bool counts_pixels = false;
    bool msaa = false;
    bool churns = false;  ///< Each frame removes all instances and adds as many, which only an API can do.
};

inline constexpr std::string_view width_world = "width.world.json";

std::span<const WidthCase> width_cases();

}  // namespace highvane::bench
