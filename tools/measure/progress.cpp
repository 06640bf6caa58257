#include "measure/progress.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

namespace highvane::tools {

void ProgressBar::step() {
    constexpr double width = 30;
    static const bool terminal = standard_error_is_terminal();
    ++done_;
    if (since_shown_.milliseconds() < (terminal ? 200 : 10'000)) return;
    since_shown_ = {};
    const double share = std::min(static_cast<double>(done_) / static_cast<double>(steps_), 1.0);
    const double seconds_left = since_start_.milliseconds() / 1000 * (1 / share - 1);
    erase();
    fmt::print(stderr, "{} [{:.<{}}] {:3.0f}%, about {:.0f} s left{}", job_,
               std::string(static_cast<std::size_t>(share * width), '#'), static_cast<int>(width), share * 100,
               seconds_left, terminal ? "" : "\n");
}

void ProgressBar::erase() {
    if (standard_error_is_terminal()) std::fputs("\r\x1b[K", stderr);
}

}  // namespace highvane::tools
