#include "checks/suite.h"

#include <fmt/format.h>

#include <algorithm>

namespace highvane::tools {

void check_outputs(const Suite& suite, std::span<const Pinned> scenes, OutputCheck check) {
    check.input(suite.file);
    for (const Pinned& scene : scenes) check.input(scene.stage.input);
    check.json(suite.json);
    check.files({suite.junit});
}

void add_conclusion(Page& page, std::span<const CheckResult> results) {
    std::size_t passed = 0;
    for (const auto& [name, outcome, message] : results) {
        if (outcome == CheckResult::Outcome::passed)
            ++passed;
        else
            page.paragraph(fmt::format("{}: {}", name, message), Tone::bad);
    }
    page.paragraph(fmt::format("{} of {} scenes passed.", passed, results.size()),
                   passed == results.size() ? Tone::good : Tone::bad);
}

ExitStatus conclude(const Suite& suite, std::span<const CheckResult> results, const Json& json, const Page& page) {
    if (suite.junit) write_file(*suite.junit, junit_xml(std::filesystem::path(suite.file).stem().string(), results));
    publish(suite.json, text_of(json), page.text());
    const auto any = [&](CheckResult::Outcome outcome) {
        return std::ranges::count(results, outcome, &CheckResult::outcome) > 0;
    };
    for (const CheckResult& result : results) {
        if (result.outcome == CheckResult::Outcome::error)
            fmt::print(stderr, "highvane: {}: {}\n", result.name, printable(result.message));
    }
    if (any(CheckResult::Outcome::error)) return ExitStatus::bad_input;
    return any(CheckResult::Outcome::failed) ? ExitStatus::check_failed : ExitStatus::done;
}

}  // namespace highvane::tools
