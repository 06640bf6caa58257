// What the viewer has to say. Each line goes to standard error, and the HUD shows the latest.
#pragma once

#include "measure/process.h"

#include <deque>
#include <string>

namespace highvane::tools::viewer {

class Notices {
public:
    struct Line {
        std::string text{};
        Stopwatch age{};
    };

    /// Only standard error gets it, since the window shows it in another way.
    static void log(const std::string& text);
    void tell(const std::string& text);
    void warn(const std::string& text);
    /// It stays in sight until it is dismissed.
    void fail(const std::string& text);
    void dismiss() { failure_.clear(); }

    /// The last few, of the last few seconds.
    const std::deque<Line>& recent();
    [[nodiscard]] const std::string& failure() const { return failure_; }

private:
    void keep(std::string text);

    std::deque<Line> lines_;
    std::string failure_;
};

}  // namespace highvane::tools::viewer
