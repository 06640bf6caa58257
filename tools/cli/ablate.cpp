// `highvane ablate`: what each switch, or each value of a setting, is worth on one input.
#include "cli/commands.h"

#include "cli/json.h"
#include "cli/output.h"
#include "measure/difference.h"
#include "measure/experiment.h"
#include "measure/refuse.h"
#include "reports/page.h"

#include <algorithm>
#include <array>
#include <sstream>

namespace highvane::tools {
namespace {

/// Each of the later values is held against the first.
struct Question {
    std::string setting;
    std::vector<std::string> values;
};

std::vector<Question> questions_of(const AblateCommand& command) {
    std::vector<Question> questions;
    questions.reserve(command.only.size() + command.sweeps.size());
    for (const std::string& name : command.only) questions.push_back({name, {"off", "on"}});
    for (const auto& [name, list] : command.sweeps) {
        Question& question = questions.emplace_back(Question{name, {}});
        std::istringstream values(list);
        for (std::string value; std::getline(values, value, ',');) question.values.push_back(value);
        if (question.values.size() < 2)
            refuse("--sweep: {} needs at least two values, as in shadow_size=512,1024", name);
    }
    for (const auto& [setting, values] : questions) {
        for (const std::string& value : values) Settings{}.set(setting, value);
    }
    if (!questions.empty()) return questions;
    for (const SettingInfo& info : setting_table()) {
        if (info.kind != SettingKind::quality) questions.push_back({std::string(info.name), {"off", "on"}});
    }
    return questions;
}

Table answers_table() {
    return {{{"setting", "setting"},
             {"from", "from"},
             {"to", "to"},
             {"from_ms", "ms before"},
             {"to_ms", "ms after"},
             {"change_ms", "change"},
             {"margin_ms", "give or take"},
             {"draw_calls", "draw calls"},
             {"indirect_commands", "commands"},
             {"triangles", "triangles"},
             {"picture", "picture"},
             {"changed_pixels", ""},
             {"block_mean", ""},
             {"verdict", "verdict"}}};
}

std::vector<Cell> answer(const Question& question, std::span<const Timed> outcomes, std::size_t index) {
    const Timed& before = outcomes.front();
    const Timed& after = outcomes[index];
    const Change time = paired_change(before.trial_ms, after.trial_ms);
    const auto more = [&](std::uint64_t Counters::* counter) {
        return change(after.mean(counter) - before.mean(counter));
    };
    const Difference picture = compare(before.last_picture, after.last_picture);
    const std::array verdicts{words("pays", Tone::good), words("noise"), words("costs", Tone::bad)};
    return {words(question.setting),
            words(question.values.front()),
            words(question.values[index]),
            number(before.summary.frame_ms.mean, 2),
            number(after.summary.frame_ms.mean, 2),
            change(time.mean, 2),
            number(time.margin, 2),
            more(&Counters::draw_calls),
            more(&Counters::indirect_commands),
            more(&Counters::triangles),
            words(name_of(picture.likeness()), picture.alike() ? Tone::plain : Tone::bad),
            percent(picture.changed_pixels),
            number(picture.block_mean),
            verdicts.at(static_cast<std::size_t>(time.trend(before.summary.frame_ms.mean)))};
}

}  // namespace

ExitStatus run(const AblateCommand& command) {
    OutputCheck check(command.stage.input);
    check.json(command.timing.json);
    check.files({command.report});
    const std::vector<Question> questions = questions_of(command);
    const Schedule schedule{command.timing.frames.value_or(6), command.timing.trials.value_or(8)};
    if (schedule.trials < 5) warn("with under 5 trials, even a large change may not be told from chance");

    Stage stage = Stage::open(command.stage, warn);
    const Variant given{stage.renderer().settings(), stage.view().size()};
    std::uint64_t variant_count = 0;
    for (const Question& question : questions) variant_count += question.values.size();
    ProgressBar progress("ablate", variant_count * schedule.frames_drawn());
    Table table = answers_table();
    for (const Question& question : questions) {
        std::vector<Variant> variants;
        for (const std::string& value : question.values)
            variants.emplace_back(given).settings.set(question.setting, value);
        const std::vector<Timed> outcomes = run_by_turns(stage, variants, schedule, progress);
        for (std::size_t index = 1; index < outcomes.size(); ++index)
            table.rows.push_back(answer(question, outcomes, index));
    }

    const std::string& device = stage.renderer().device().name;
    Page page("ablate: " + command.stage.input.name);
    page.paragraph(fmt::format("{} trials of {} frames each way, at {}x{} on {}. Intervals are at {:g}%.",
                               schedule.trials, schedule.frames, given.size.width, given.size.height, device,
                               confidence * 100));
    page.table(table);
    if (command.report) {
        stage.draw(0);
        const Image picture = stage.view().read_color();
        page.figures(std::array{Figure{&picture, "The first frame"}}, 2);
        write_file(*command.report, page.html());
    }
    const Json json{{"input", command.stage.input.name},
                    {"camera", stage.subject().camera.name},
                    {"device", device},
                    {"size", {given.size.width, given.size.height}},
                    {"frames", schedule.frames},
                    {"trials", schedule.trials},
                    {"confidence", confidence},
                    {"settings", settings_object(given.settings)},
                    {"results", table.json()}};
    publish(command.timing.json, text_of(json), page.text());
    return validation_status(stage.renderer());
}

}  // namespace highvane::tools
