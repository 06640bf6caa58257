// The figures of a `bench` run, to hold another's against.
#pragma once

#include "checks/stored.h"
#include "measure/report.h"

#include <map>
#include <string>
#include <vector>

namespace highvane::tools {

struct Baseline {
    /// Reads what `bench --json` writes.
    explicit Baseline(const Field& statistics);

    /// The device, the size, the frames and each setting.
    std::map<std::string, std::string> conditions;
    std::vector<NamedTime> times;  ///< The frame's comes first.
    std::map<std::string, double> counters;
};

/// One line for each condition that differs.
std::string changed_conditions(const Baseline& before, const Baseline& after);
/// A row for each time, and for each counter that differs.
Table changed_figures(const Baseline& before, const Baseline& after);

}  // namespace highvane::tools
