// `highvane gate`: holds each scene of a table to its budget.
#include "cli/commands.h"

#include "checks/budget.h"
#include "checks/suite.h"
#include "measure/bench.h"
#include "measure/refuse.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace highvane::tools {
namespace {

constexpr std::string_view budgets_key = "highvane_budgets";

/// What a scene has in a table of budgets, besides what is pinned.
struct Terms {
    std::optional<std::uint32_t> frames;
    double margin = 0.1;
    std::vector<Extent> budget;
};

Terms terms_of(const StoredFile& file, const std::string& scene) {
    Terms terms;
    for (const Field& from : {file.root()["defaults"], file.root()["scenes"][scene]}) {
        if (const Field field = from["frames"]) terms.frames = static_cast<std::uint32_t>(field.whole(1, max_frames));
        if (const Field field = from["margin"]) terms.margin = field.number(0, 1);
        if (const Field field = from["budget"]) terms.budget = read_budget(field);
    }
    return terms;
}

struct Measured {
    std::vector<Extent> extents;
    double frame_ms = 0;
    bool valid = true;
};

/// On a device of its own, so that no scene's memory counts towards the next one's.
Measured measure_scene(const Pinned& scene, const Terms& terms) {
    Stage stage = Stage::open(scene.stage, warn);
    const std::uint32_t frames = terms.frames ? *terms.frames : frames_along(stage.subject().camera);
    ProgressBar progress(scene.name, frames + warm_up_frames);
    const Trial trial = run_trial([&](double time) { return stage.draw(time); }, frames, scene.time, progress);
    const Report report = stage.report({&trial, 1});
    return {extents_of(trial, report.device_bytes), report.summary.frame_ms.mean,
            validation_status(stage.renderer()) == ExitStatus::done};
}

/// Adds a row for each figure. @returns what is wrong.
std::vector<std::string> judge(Table& table, const std::string& scene, const Measured& measured,
                               std::span<const Extent> budget) {
    std::vector<std::string> faults;
    if (budget.empty()) faults.emplace_back("it has no budget; --update gives it one");
    if (!measured.valid) faults.emplace_back("Vulkan validation gave a message");
    for (const Extent& extent : measured.extents) {
        const auto allowed = std::ranges::find(budget, extent.name, &Extent::name);
        Cell verdict = words("not gated");
        Cell limits;
        if (allowed != budget.end()) {
            limits = {allowed->text(), allowed->json()};
            verdict = allowed->holds(extent) ? words("ok", Tone::good)
                                             : words(extent.most > allowed->most ? "too many" : "too few", Tone::bad);
        }
        if (verdict.tone == Tone::bad)
            faults.push_back(fmt::format("{} {}: {}, where the budget is {}", verdict.text, extent.name, extent.text(),
                                         limits.text));
        table.rows.push_back({words(scene), words(extent.name), {extent.text(), extent.json()}, limits, verdict});
    }
    table.rows.push_back({words(scene), words("frame_ms"), number(measured.frame_ms, 2), {}, words("not gated")});
    return faults;
}

}  // namespace

ExitStatus run(const GateCommand& command) {
    const Suite& suite = command.suite;
    if (command.update && overrides_scenes(suite.given))
        refuse("--update takes the scenes as the table has them; put the other options there");
    StoredFile file(suite.file, budgets_key);
    file.root().allow_keys(std::array<std::string_view, 4>{budgets_key, "note", "defaults", "scenes"});
    const std::vector<Pinned> all =
        read_scenes(file, std::array<std::string_view, 3>{"frames", "margin", "budget"}, suite.given);
    for (const Pinned& scene : all) terms_of(file, scene.name);
    check_outputs(suite, all);
    if (command.update) OutputCheck().file(suite.file);
    const Json as_read = file.json;

    Table table{{{"scene", "scene"},
                 {"figure", "figure"},
                 {"measured", "measured"},
                 {"budget", "budget"},
                 {"verdict", "verdict"}}};
    Json scenes = Json::array();
    std::vector<CheckResult> results;
    for (const Pinned& scene : chosen_from(all, suite.only)) {
        CheckResult& result = results.emplace_back(CheckResult{scene.name});
        try {
            const Terms terms = terms_of(file, scene.name);
            const Measured measured = measure_scene(scene, terms);
            if (command.update && measured.valid)
                file.json["scenes"][scene.name]["budget"] = budget_around(measured.extents, terms.margin);
            const std::vector<std::string> faults =
                judge(table, scene.name, measured, terms_of(file, scene.name).budget);
            result.outcome = faults.empty() ? CheckResult::Outcome::passed : CheckResult::Outcome::failed;
            result.message = faults.empty() ? fmt::format("{:.2f} ms a frame", measured.frame_ms)
                                            : fmt::format("{}", fmt::join(faults, "; "));
        } catch (const Error& error) {
            if (error.kind() == Error::Kind::device) throw;
            result = {scene.name, CheckResult::Outcome::error, error.what()};
        }
        scenes.push_back({{"name", scene.name},
                          {"passed", result.outcome == CheckResult::Outcome::passed},
                          {"message", result.message}});
    }
    if (command.update) {
        if (StoredFile(suite.file).json != as_read)
            refuse("{}: it was edited during the run, and is left as it is", suite.file);
        write_file(suite.file, stored_text(file.json));
    }
    Page page;
    page.table(table);
    add_conclusion(page, results);
    return conclude(suite, results, {{"scenes", scenes}, {"figures", table.json()}}, page);
}

}  // namespace highvane::tools
