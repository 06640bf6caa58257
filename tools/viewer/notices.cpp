#include "viewer/notices.h"

#include "cli/output.h"

#include <fmt/format.h>

namespace highvane::tools::viewer {

void Notices::log(const std::string& text) {
    fmt::print(stderr, "{}\n", text);
}

void Notices::tell(const std::string& text) {
    log(text);
    keep(text);
}

void Notices::warn(const std::string& text) {
    tools::warn(text);
    keep("warning: " + text);
}

void Notices::fail(const std::string& text) {
    log("highvane: " + text);
    failure_ = text;
}

void Notices::keep(std::string text) {
    constexpr std::size_t most_lines = 4;
    lines_.push_back({std::move(text)});
    if (lines_.size() > most_lines) lines_.pop_front();
}

const std::deque<Notices::Line>& Notices::recent() {
    constexpr double shown_ms = 4000;
    while (!lines_.empty() && lines_.front().age.milliseconds() > shown_ms) lines_.pop_front();
    return lines_;
}

}  // namespace highvane::tools::viewer
