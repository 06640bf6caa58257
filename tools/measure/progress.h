// Says on standard error how far a long job is.
#pragma once

#include "measure/process.h"

#include <cstdint>
#include <string>

namespace highvane::tools {

/// A bar on a terminal, and in a log a line now and then. A short job shows nothing.
class ProgressBar {
public:
    ProgressBar(std::string job, std::uint64_t steps) : job_(std::move(job)), steps_(steps) {}
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { erase(); }

    void step();
    /// Makes room for another message. The next step draws the bar again.
    static void erase();

private:
    std::string job_;
    std::uint64_t steps_;
    std::uint64_t done_ = 0;
    Stopwatch since_start_;
    Stopwatch since_shown_;
};

}  // namespace highvane::tools
