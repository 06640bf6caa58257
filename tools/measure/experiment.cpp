#include "measure/experiment.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace highvane::tools {

std::vector<Timed> run_by_turns(Stage& stage, std::span<const Variant> variants, const Schedule& schedule,
                                ProgressBar& progress) {
    const auto take = [&](const Variant& variant) {
        stage.renderer().settings() = variant.settings;
        // Each trial starts without history, or it would be spared the shadows that the one before it drew.
        stage.view() = stage.renderer().create_view({.size = variant.size});
    };
    const Variant before{stage.renderer().settings(), stage.view().size()};
    std::vector<Timed> outcomes(variants.size());
    std::vector<std::vector<Trial>> trials(variants.size());
    for (std::uint32_t round = 0; round < schedule.trials; ++round) {
        for (std::size_t turn = 0; turn < variants.size(); ++turn) {
            // There and back, so that none always goes first.
            const std::size_t index = round % 2 == 0 ? turn : variants.size() - 1 - turn;
            take(variants[index]);
            const Trial& trial = trials[index].emplace_back(
                run_trial([&](double time) { return stage.draw(time); }, schedule.frames, schedule.start, progress));
            outcomes[index].trial_ms.push_back(summarize({&trial, 1}).frame_ms.mean);
            if (round == 0) outcomes[index].last_picture = stage.view().read_color();
        }
    }
    take(before);
    for (std::size_t index = 0; index < variants.size(); ++index) outcomes[index].summary = summarize(trials[index]);
    return outcomes;
}

std::string_view Bound::name() const {
    if (cpu_ms >= std::max(geometry_ms, pixels_ms)) return "cpu";
    return geometry_ms >= pixels_ms ? "geometry" : "pixels";
}

Bound split_frame(const BoundPoint& full, const BoundPoint& small, const BoundPoint& other_detail) {
    // With less of a difference in triangles, the cost of one would be mostly noise.
    constexpr double least_share = 0.1;
    const auto device_ms = [](const BoundPoint& point) { return point.frame_ms - point.cpu_ms; };
    const double more_triangles = other_detail.triangles - small.triangles;
    const double ms_a_triangle = std::abs(more_triangles) > least_share * small.triangles
                                     ? std::max((device_ms(other_detail) - device_ms(small)) / more_triangles, 0.0)
                                     : 0;
    const double saved = device_ms(full) - device_ms(small) - ms_a_triangle * (full.triangles - small.triangles);
    const double pixels_ms = full.pixels > small.pixels ? saved / (1 - small.pixels / full.pixels) : 0;
    const double within = std::max(std::min(pixels_ms, device_ms(full)), 0.0);
    return {full.cpu_ms, device_ms(full) - within, within};
}

Bound measure_bound(Stage& stage, const Schedule& schedule) {
    const Settings settings = stage.renderer().settings();
    Settings other = settings;
    other.lod = !other.lod;
    const Size size = stage.view().size();
    const Size half{(size.width + 1) / 2, (size.height + 1) / 2};
    const std::array<Variant, 3> variants{{{settings, size}, {settings, half}, {other, half}}};
    ProgressBar progress("bound", variants.size() * schedule.frames_drawn());
    const std::vector<Timed> outcomes = run_by_turns(stage, variants, schedule, progress);
    const auto point = [&](std::size_t index) {
        const FrameSummary& summary = outcomes[index].summary;
        const auto [width, height] = variants.at(index).size;
        return BoundPoint{summary.frame_ms.p50, summary.cpu_ms.p50, 1.0 * width * height,
                          outcomes[index].mean(&Counters::triangles)};
    };
    return split_frame(point(0), point(1), point(2));
}

}  // namespace highvane::tools
