// `highvane corpus`: draws pinned scenes, and compares each with its approved picture.
#include "cli/commands.h"

#include "checks/gallery.h"
#include "checks/ledger.h"
#include "checks/suite.h"
#include "measure/refuse.h"
#include "reports/differences.h"
#include "reports/pictures.h"

#include <array>

namespace highvane::tools {
namespace {

constexpr std::string_view corpus_key = "highvane_corpus";

Likeness rule_of(const StoredFile& file, const std::string& scene) {
    Likeness rule = Likeness::alike;
    for (const Field& field : {file.root()["defaults"]["require"], file.root()["scenes"][scene]["require"]}) {
        if (!field) continue;
        rule = field.string() == name_of(Likeness::same) ? Likeness::same : Likeness::alike;
        if (field.string() != name_of(rule)) field.fail(R"(expected "same" or "alike")");
    }
    return rule;
}

struct Review {
    CheckResult result;
    std::string verdict = "error";
    std::optional<Image> before{};
    std::optional<Image> after{};
    std::optional<Difference> difference{};
};

Review review(const Drawing& drawing, const Gallery& gallery, const Ledger& ledger, Likeness rule) {
    using Outcome = CheckResult::Outcome;
    Review found{{drawing.name, Outcome::error, drawing.error}};
    if (!drawing.error.empty()) return found;
    try {
        found.after = load_picture(gallery.picture_of(drawing.name));
        found.before = ledger.approved(drawing.name);
    } catch (const Error& error) {
        found.result.message = error.what();
        return found;
    }
    if (!found.before) {
        found.verdict = "new";
        found.result = {drawing.name, Outcome::failed, "it has no approved picture; look at it, and then --approve"};
    } else {
        found.difference = compare(*found.before, *found.after);
        found.verdict = found.before == found.after ? "identical" : name_of(found.difference->likeness());
        found.result = {drawing.name, Outcome::passed, found.verdict};
        if (found.difference->likeness() > rule) {
            found.result.outcome = Outcome::failed;
            found.result.message = found.before->size != found.after->size
                                       ? "its size is not that of the approved picture"
                                       : fmt::format(R"(it is "{}", and must be "{}")", found.verdict, name_of(rule));
        }
    }
    return found;
}

void add_figures(Page& page, const Review& found) {
    if (!found.after) return;
    const bool passed = found.result.outcome == CheckResult::Outcome::passed;
    std::vector<Figure> figures{
        {found.before ? &*found.before : nullptr, found.before ? "Before" : "Nothing was approved"},
        {&*found.after, "After: " + found.verdict, passed ? Tone::good : Tone::bad}};
    Image difference;
    if (found.verdict == "identical") {
        figures.erase(figures.begin());
    } else if (found.before && found.before->size == found.after->size) {
        difference = difference_picture(*found.before, *found.after);
        figures.push_back({&difference, "Difference: yellow is slight, and red is large"});
    }
    page.figures(figures, 3, found.result.name);
}

}  // namespace

ExitStatus run(const CorpusCommand& command) {
    const Suite& suite = command.suite;
    if (command.approve && overrides_scenes(suite.given))
        refuse("--approve takes the scenes as the corpus has them; put the other options there");
    const StoredFile file(suite.file, corpus_key);
    file.root().allow_keys(std::array<std::string_view, 4>{corpus_key, "note", "defaults", "scenes"});
    const std::vector<Pinned> all = read_scenes(file, std::array<std::string_view, 1>{"require"}, suite.given);
    for (const Pinned& scene : all) rule_of(file, scene.name);
    const std::filesystem::path approved_folder = std::filesystem::path(suite.file).replace_extension(".approved");
    Ledger ledger(approved_folder);
    Gallery gallery("corpus", chosen_from(all, suite.only), command.spread);
    OutputCheck check;
    check.input(ledger.path());
    check.files({gallery.path("index.html").string(), gallery.path("results.json").string()});
    check_outputs(suite, all, check);

    const std::vector<Drawing> drawings = gallery.collect();
    // Drawing takes long, and another run may have approved something meanwhile.
    ledger = Ledger(approved_folder);
    Table table{{{"name", "scene"},
                 {"verdict", "verdict"},
                 {"passed", "passed"},
                 {"approved", ""},
                 {"message", ""},
                 {"device", ""}}};
    add_difference_columns(table);
    std::vector<CheckResult> results;
    Page failed_pictures;
    Page passed_pictures;
    for (const Drawing& drawing : drawings) {
        for (const std::string& warning : drawing.warnings) warn(warning);
        Review found = review(drawing, gallery, ledger, rule_of(file, drawing.name));
        const bool fails = found.result.outcome != CheckResult::Outcome::passed;
        if (gallery.whole()) add_figures(fails ? failed_pictures : passed_pictures, found);
        const bool wanted = fails || (!suite.only.empty() && found.verdict != "identical");
        const bool approves = command.approve && wanted && found.after && drawing.validation.empty();
        if (approves) {
            ledger.approve(drawing.name, *found.after, {found.verdict, drawing.device, command.note});
            found.result = {drawing.name, CheckResult::Outcome::passed, "approved"};
        }
        if (!drawing.validation.empty())
            found.result = {drawing.name, CheckResult::Outcome::failed, "validation: " + drawing.validation.front()};
        const bool passed = found.result.outcome == CheckResult::Outcome::passed;
        const Cell outcome =
            passed ? Cell{approves ? "approved" : "yes", true, Tone::good} : Cell{"no", false, Tone::bad};
        table.rows.push_back({words(drawing.name),
                              words(found.verdict),
                              outcome,
                              {{}, approves},
                              words(found.result.message),
                              words(drawing.device)});
        add_difference_cells(table, found.difference);
        results.push_back(found.result);
    }
    ledger.save();

    Page page("corpus: " + file.path.filename().string());
    page.table(table);
    add_conclusion(page, results);
    const Json json{{"scenes", table.json()}};
    if (gallery.whole()) {
        page.markup(failed_pictures.body() + passed_pictures.body());
        write_file(gallery.path("index.html"), page.html());
        write_file(gallery.path("results.json"), text_of(json));
    }
    gallery.finish();
    return conclude(suite, results, json, page);
}

}  // namespace highvane::tools
