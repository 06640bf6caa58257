// What the user did, one frame's worth at a time.
#pragma once

#include <highvane/math.h>

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <set>

namespace highvane::tools::viewer {

enum class Button : std::uint8_t { left, right, middle };

/// The character that the key has on a US keyboard, with letters as capitals.
using Key = char;
inline constexpr Key tab_key = '\t';
inline constexpr Key escape_key = '\x1b';

/// At most one of the last four is set, and it came after the motion and the wheel. So nothing is lost or changes its
/// order, however long frames take.
struct Input {
    std::optional<Vec2> cursor{};  ///< In pixels, unless it is outside the window.
    Vec2 motion{};
    float wheel = 0;
    std::array<bool, 3> buttons{};  ///< Those that are down.
    std::set<Key> held{};
    bool shift = false;

    std::optional<Button> pressed{};
    std::optional<Button> released{};
    std::optional<Key> key{};
    std::optional<std::filesystem::path> dropped{};
};

}  // namespace highvane::tools::viewer
