// What a scene's frames may take, in the figures that do not depend on the machine's speed.
#pragma once

#include "checks/stored.h"
#include "measure/report.h"

#include <optional>
#include <vector>

namespace highvane::tools {

/// The least and the most of one figure, over the frames of a run or as a budget allows.
struct Extent {
    std::string_view name{};
    std::optional<double> least{};  ///< Uploads and memory have none, since less of them is never a fault.
    double most = 0;

    [[nodiscard]] bool holds(const Extent& other) const { return other.most <= most && other.least >= least; }
    /// As a budget has it: [least, most], or the most alone.
    [[nodiscard]] Json json() const;
    [[nodiscard]] std::string text() const;
};

std::vector<Extent> extents_of(const Trial& frames, std::uint64_t device_bytes);
/// Only the figures that it names.
std::vector<Extent> read_budget(const Field& budget);
/// `margin` is the share that is allowed either way.
Json budget_around(std::span<const Extent> measured, double margin);

}  // namespace highvane::tools
