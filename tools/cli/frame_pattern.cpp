#include "cli/frame_pattern.h"

#include "measure/refuse.h"

#include <charconv>

namespace highvane::tools {

FramePattern::FramePattern(std::string_view pattern) {
    constexpr std::size_t most_width_digits = 3;  // As in %012d.
    bool numbered = false;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const bool escape = pattern[at] == '%';
        if (escape) ++at;
        if (!escape || pattern.substr(at).starts_with('%')) {
            (numbered ? after_ : before_) += pattern[at];
            continue;
        }
        const std::string_view width = pattern.substr(at, pattern.find_first_not_of("0123456789", at) - at);
        at += width.size();
        if (numbered || width.size() > most_width_digits || !pattern.substr(at).starts_with('d')) {
            refuse("{}: a pattern takes one number, as in f%03d.png, and %% for a percent sign", pattern);
        }
        numbered = true;
        zeros_ = width.starts_with('0');
        std::from_chars(std::to_address(width.begin()), std::to_address(width.end()), width_);
    }
    if (!numbered) refuse("{}: with --frames the name needs a place for the number, as in f%03d.png", pattern);
}

std::string FramePattern::name(std::uint32_t frame) const {
    return before_ + (zeros_ ? fmt::format("{:0{}}", frame, width_) : fmt::format("{:{}}", frame, width_)) + after_;
}

}  // namespace highvane::tools
