#include "checks/budget.h"

#include "measure/process.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace highvane::tools {
namespace {

struct Gated {
    std::string_view name;
    std::uint64_t Counters::* counter;
    bool has_least;
};

/// A few indirect calls stand for any number of draws, so those are gated too.
constexpr std::array gated{
    Gated{"draw_calls", &Counters::draw_calls, true}, Gated{"indirect_commands", &Counters::indirect_commands, true},
    Gated{"triangles", &Counters::triangles, true}, Gated{"upload_bytes", &Counters::upload_bytes, false},
    Gated{"device_memory_mib", nullptr, false}};

}  // namespace

Json Extent::json() const {
    return least ? Json::array({figure(*least), figure(most)}) : figure(most);
}

std::string Extent::text() const {
    if (least == most) return with_commas(most);
    return (least ? with_commas(*least) + " to " : "up to ") + with_commas(most);
}

std::vector<Extent> extents_of(const Trial& frames, std::uint64_t device_bytes) {
    std::vector<Extent> extents;
    for (const auto& [name, counter, has_least] : gated) {
        std::vector<double> values;
        for (const FrameSample& frame : frames)
            values.push_back(counter != nullptr ? static_cast<double>(frame.statistics.counters.*counter)
                                                : std::ceil(to_mib(device_bytes)));
        const auto [least, most] = std::ranges::minmax(values);
        extents.push_back({name, has_least ? std::optional(least) : std::nullopt, most});
    }
    return extents;
}

std::vector<Extent> read_budget(const Field& budget) {
    std::array<std::string_view, gated.size()> names;
    std::ranges::transform(gated, names.begin(), &Gated::name);
    budget.allow_keys(names);
    std::vector<Extent> extents;
    for (const Gated& figure : gated) {
        const Field field = budget[figure.name];
        if (field && !figure.has_least) extents.push_back({figure.name, {}, field.number()});
        if (!field || !figure.has_least) continue;
        const std::vector<Field> ends = field.tuple(2);
        const Extent& extent = extents.emplace_back(Extent{figure.name, ends[0].number(), ends[1].number()});
        if (extent.least > extent.most) field.fail("the least comes first, and then the most");
    }
    return extents;
}

Json budget_around(std::span<const Extent> measured, double margin) {
    Json budget = Json::object();
    for (Extent extent : measured) {
        // However wide the margin, drawing nothing must fail.
        if (extent.least)
            extent.least = std::max(std::floor(*extent.least * (1 - margin)), std::min(*extent.least, 1.0));
        extent.most += std::ceil(extent.most * margin);
        budget[std::string(extent.name)] = extent.json();
    }
    return budget;
}

}  // namespace highvane::tools
