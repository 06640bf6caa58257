// File names that number the frames of a run, such as f%03d.png.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace highvane::tools {

/// Reads `%d`, `%3d`, `%03d` and `%%` as printf does. A user's text never reaches printf itself.
class FramePattern {
public:
    /// @throws Error unless `pattern` has exactly one number.
    explicit FramePattern(std::string_view pattern);

    [[nodiscard]] std::string name(std::uint32_t frame) const;

private:
    std::string before_;
    std::string after_;
    std::size_t width_ = 0;
    bool zeros_ = false;
};

}  // namespace highvane::tools
