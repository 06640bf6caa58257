// `highvane bench`: repeated timed passes along the camera's path.
#include "cli/commands.h"

#include "checks/baseline.h"
#include "cli/json.h"
#include "cli/output.h"
#include "cli/summary.h"
#include "cli/timing.h"
#include "measure/experiment.h"
#include "reports/page.h"
#include "reports/pictures.h"
#include "reports/timeline.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace highvane::tools {
namespace {

/// By its best trial, since whatever else the machine did only ever added time.
std::uint32_t slowest_frame(std::span<const Trial> trials) {
    std::vector<double> best;
    for (std::size_t frame = 0; frame < trials.front().size(); ++frame) {
        const auto time_in = [&](const Trial& trial) { return trial[frame].frame_ms; };
        best.push_back(time_in(*std::ranges::min_element(trials, {}, time_in)));
    }
    return static_cast<std::uint32_t>(std::ranges::max_element(best) - best.begin());
}

void add_bound(Page& page, Json& json, Stage& stage, std::span<const Trial> trials) {
    constexpr std::size_t most_frames = 5;
    constexpr std::uint32_t rounds = 4;
    const auto frames = static_cast<std::uint32_t>(std::min(most_frames, trials.front().size()));
    const std::uint32_t first = std::max(slowest_frame(trials) + 1, frames) - frames;
    const Bound bound = measure_bound(stage, {frames, rounds, first / frames_per_second});
    json["bound"] = {{"by", bound.name()},
                     {"first_frame", first},
                     {"frames", frames},
                     {"cpu_ms", figure(bound.cpu_ms)},
                     {"geometry_ms", figure(bound.geometry_ms)},
                     {"pixels_ms", figure(bound.pixels_ms)}};
    page.paragraph(fmt::format(
        "Bound by {}: frames {} to {} take {:.2f} ms of CPU, {:.2f} ms of geometry and {:.2f} ms of pixels.",
        bound.name(), first, first + frames - 1, bound.cpu_ms, bound.geometry_ms, bound.pixels_ms));
}

void add_comparison(Page& page, Json& json, const Baseline& before, const std::string& name) {
    const Baseline after(Field(&json, "this run"));
    page.heading("Against " + name);
    if (const std::string lines = changed_conditions(before, after); !lines.empty()) page.lines(lines);
    const Table figures = changed_figures(before, after);
    page.table(figures);
    json["against"] = figures.json();
}

void add_pictures(Page& page, Stage& stage, std::span<const Trial> trials) {
    const auto last = static_cast<std::uint32_t>(trials.front().size() - 1);
    std::vector<Image> pictures;
    std::vector<Figure> figures;
    const std::array shown{std::pair("First", 0U), std::pair("Slowest", slowest_frame(trials)),
                           std::pair("Last", last)};
    pictures.reserve(shown.size());
    for (const auto& [which, frame] : shown) {
        stage.draw(frame / frames_per_second);
        figures.push_back({&pictures.emplace_back(shrunk(stage.view().read_color(), {640, 640})),
                           fmt::format("{}: frame {}", which, frame)});
    }
    page.figures(figures, 3);
}

}  // namespace

ExitStatus run(const BenchCommand& command) {
    OutputCheck check(command.stage.input);
    check.json(command.timing.json);
    // It may be replaced by this run's own figures, but by nothing else.
    if (command.against) check.input(*command.against);
    check.files({command.last_picture, command.trace, command.report});
    std::optional<Baseline> before;
    if (command.against) before.emplace(StoredFile(*command.against).root());

    Stage stage = Stage::open(command.stage, warn);
    const std::vector<Trial> trials =
        time_path(stage, command.timing, [&](double time) { return stage.draw_timed(time); });
    const Report report = stage.report(trials);
    if (command.last_picture) save_png(stage.view().read_color(), *command.last_picture);
    if (command.trace) write_file(*command.trace, trace_json(trials));

    Json json{{"input", command.stage.input.name}, {"camera", stage.subject().camera.name}};
    json.update(report_object(report));
    Page page("bench: " + command.stage.input.name);
    if (command.report) {
        add_pictures(page, stage, trials);
        page.markup(frame_plot(trials));
    }
    add_report(page, report);
    if (command.bound || command.report) add_bound(page, json, stage, trials);
    if (before) add_comparison(page, json, *before, *command.against);
    if (command.report) write_file(*command.report, page.html());
    publish(command.timing.json, text_of(json), page.text());
    return validation_status(stage.renderer());
}

}  // namespace highvane::tools
