// The options of every command. This is the only file that includes CLI11, which is slow to compile.
#include "cli/commands.h"

#include "cli/cache_choice.h"
#include "measure/bench.h"
#include "measure/refuse.h"

#include <CLI/CLI.hpp>

#include <array>
#include <charconv>
#include <cmath>
#include <string_view>

namespace highvane::tools {
namespace {

/// Exactly `count` finite numbers with `separator` between them. CLI11's lists would take in the next argument.
template <class Number, std::size_t count>
std::optional<std::array<Number, count>> split_numbers(std::string_view text, char separator) {
    std::array<Number, count> numbers{};
    const char* next = std::to_address(text.begin());
    const char* const end = std::to_address(text.end());
    for (std::size_t i = 0; i < count; ++i) {
        if (i > 0) {
            if (next == end || *next != separator) return {};
            ++next;
        }
        while (next != end && *next == ' ') ++next;
        const auto [stop, error] = std::from_chars(next, end, numbers[i]);
        if (error != std::errc{} || !std::isfinite(numbers[i])) return {};
        next = stop;
    }
    return next == end ? std::optional(numbers) : std::nullopt;
}

Size parse_size(const std::string& text) {
    const auto sides = split_numbers<std::uint32_t, 2>(text, 'x');
    if (!sides) refuse(R"("{}" is not a size such as 1280x720)", text);
    const auto [width, height] = *sides;
    if (std::min(width, height) == 0 || std::max(width, height) > max_image_side) {
        refuse("{} cannot be drawn; each side must be from 1 to {}", text, max_image_side);
    }
    return {width, height};
}

Position parse_position(const std::string& text) {
    const auto numbers = split_numbers<double, 3>(text, ',');
    if (!numbers) refuse(R"("{}" is not three numbers such as 0,1.5,-4)", text);
    return {(*numbers)[0], (*numbers)[1], (*numbers)[2]};
}

template <class Number>
auto number_from(Number least, Number most) {
    return [=](const std::string& text) {
        const auto number = split_numbers<Number, 1>(text, ',');
        if (!number || number->front() < least || number->front() > most) {
            refuse(R"("{}" is not a {}number from {} to {})", text, std::integral<Number> ? "whole " : "", least, most);
        }
        return number->front();
    };
}

std::string parse_name(const std::string& text) {
    if (text.empty()) refuse("the name is empty");
    return text;
}

std::string parse_png_name(const std::string& text) {
    constexpr std::array other_formats{".jpg", ".jpeg", ".webp", ".bmp", ".tga", ".tif", ".tiff", ".exr", ".hdr"};
    const std::string ending = CLI::detail::to_lower(text.substr(std::min(text.rfind('.'), text.size())));
    if (std::ranges::count(other_formats, ending) > 0) refuse("{}: only PNG is written; end the name in .png", text);
    return parse_name(text);
}

Shard parse_shard(const std::string& text) {
    const auto numbers = split_numbers<std::uint32_t, 2>(text, '/');
    if (!numbers || numbers->front() < 1 || numbers->front() > numbers->back() || numbers->back() > max_shards)
        refuse(R"("{}" is not K/N, such as 1/4, with K from 1 to N and N at most {})", text, max_shards);
    return {numbers->front(), numbers->back()};
}

std::pair<std::string, std::string> parse_assignment(const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) refuse(R"("{}" is not KEY=VALUE; `highvane settings` lists them)", text);
    return {text.substr(0, equals), text.substr(equals + 1)};
}

struct Help {
    const char* value;
    const char* meaning;
};

/// Puts the option's name in front of any Error.
auto parsed(const std::string& name, const auto& parse, const std::string& text) {
    try {
        return parse(text);
    } catch (const Error& error) {
        refuse("{}: {}", name, error.what());
    }
}

/// An option that stores `parse` of its text in `target`. If it is given twice, the later one holds.
CLI::Option* add(CLI::App& app, const std::string& name, auto& target, auto parse, Help help) {
    const auto store = [&target, parse, name](const std::string& text) { target = parsed(name, parse, text); };
    CLI::Option* option = app.add_option_function<std::string>(name, store, help.meaning)->type_name(help.value);
    return option->get_positional() ? option : option->take_last();
}

/// One that can be repeated, and adds to `list` each time.
void add_list(CLI::App& app, const std::string& name, auto& list, auto parse, Help help) {
    const auto store = [&list, parse, name](const std::vector<std::string>& texts) {
        for (const std::string& text : texts) list.push_back(parsed(name, parse, text));
    };
    app.add_option_function<std::vector<std::string>>(name, store, help.meaning)
        ->type_name(help.value)
        ->allow_extra_args(false);
}

void add_report(CLI::App& app, std::optional<std::string>& target) {
    add(app, "--report", target, parse_name, {"FILE.html", "Also write a page with pictures"});
}

CLI::Option* add_shard(CLI::App& app, auto& target) {
    return add(app, "--shard", target, parse_shard, {"K/N", "Do only the Kth of N shares of the work, from 1"});
}

void add_root(CLI::App& app, LoadOptions& load) {
    add(app, "--root", load.root, parse_name, {"FOLDER", "Let an input read nothing outside this folder"});
}

void add_json(CLI::App& app, JsonTarget& target, const std::string& name = "--json") {
    add(app, name, target, parse_name, {"FILE", "Write the figures as JSON; - is standard output"});
}

void add_input_options(CLI::App& app, InputOptions& input) {
    add(app, "INPUT", input.name, parse_name,
        {"", "A .gltf, .glb or .world.json file, demo:town, demo:valley, demo:dungeon or demo:sprites"})
        ->required();
    add(app, "--scene", input.load.scene, number_from(0U, 1'000'000U), {"N", "The scene of a glTF input, from 0"});
    add_root(app, input.load);
}

void add_drawing_options(CLI::App& app, StageOptions& stage, const char* about_size) {
    add(app, "--size", stage.view.size, parse_size, {"WxH", about_size});
    add(app, "--camera", stage.camera.name, parse_name, {"NAME", "Default: the first, else one that frames the input"});
    add(app, "--eye", stage.camera.eye, parse_position, {"X,Y,Z", "Where the camera stands"});
    add(app, "--target", stage.camera.target, parse_position, {"X,Y,Z", "What it looks at"});
    add(app, "--fov", stage.camera.fov, number_from(least_fov, most_fov), {"DEGREES", "Its vertical field of view"});
    add(app, "--preset", stage.preset, preset_named, {"NAME", "reference, exact or default"});
    add_list(app, "--set", stage.settings, parse_assignment, {"KEY=VALUE", "Change a setting, after the preset"});
    add(app, "--device", stage.renderer.device, parse_name, {"NAME_OR_INDEX", "One of `highvane devices`"});
    app.add_flag("--validate", stage.renderer.validate, "Run Vulkan validation; any message fails the run");
}

void add_environment_options(CLI::App& app, InputOptions& input) {
    CLI::Option* environment =
        add(app, "--environment", input.environment, parse_name, {"FILE", "Light the input by this image alone"});
    app.add_flag("--environment-background", input.environment_background, "Also show that image behind it")
        ->needs(environment);
}

void add_cache_options(CLI::App& app, StageOptions& stage) {
    const auto choice = std::make_shared<CacheChoice>();
    add(app, "--cache", choice->place, parse_name,
        {"FOLDER", "Where to keep slow work for the next run; or on, or off"});
    add(app, "--cache-mib", choice->most_mib, number_from(1U, 1U << 30U), {"N", "Its size at most (default: 2048)"});
    app.parse_complete_callback([choice, &stage] {
        stage.renderer.cache = stage.input.load.cache = open_cache(*choice, stage.input.load.root.has_value());
    });
}

void add_stage_options(CLI::App& app, StageOptions& stage) {
    add_input_options(app, stage.input);
    add_cache_options(app, stage);
    add(app, "--cameras", stage.input.cameras, parse_name, {"FILE", "Use this world file's cameras, not the input's"});
    add_environment_options(app, stage.input);
    add_drawing_options(app, stage, "In pixels (default: 1280x720)");
}

void add_options(CLI::App& app, RenderCommand& command) {
    add(app, "-o,--output", command.picture, parse_png_name, {"OUT.png", "The picture"})->required();
    add(app, "--time", command.time, number_from(-longest_time, longest_time), {"SECONDS", "The moment to show"});
    add(app, "--frames", command.frames, number_from(1U, max_frames),
        {"N", "Draw N frames at 30 a second; number the files as in f%03d.png"});
    add_shard(app, command.shard)->needs("--frames");
    add_json(app, command.statistics, "--stats");
    add(app, "--depth", command.depth, parse_name, {"FILE.pfm", "Also write each pixel's view depth"});
    add(app, "--ids", command.ids, parse_png_name, {"FILE.png", "Also write each pixel's instance number, plus one"});
    app.add_flag("--transparent", command.stage.view.transparent, "Leave alpha 0 in place of the background");
    add_stage_options(app, command.stage);
}

void add_timing_options(CLI::App& app, Timing& timing,
                        const char* about_frames = "Frames a trial (default: the whole path)",
                        const char* about_trials = "Passes along the path (default: 3)") {
    add(app, "--frames", timing.frames, number_from(1U, max_frames), {"N", about_frames});
    add(app, "--trials", timing.trials, number_from(1U, 1000U), {"N", about_trials});
    add_json(app, timing.json);
}

void add_options(CLI::App& app, BenchCommand& command) {
    add_timing_options(app, command.timing);
    add(app, "--image", command.last_picture, parse_png_name, {"LAST.png", "Write the last timed frame"});
    add(app, "--against", command.against, parse_name, {"OLD.json", "Say what has changed beyond the noise"});
    add(app, "--trace", command.trace, parse_name, {"FILE.json", "Write a Chrome trace, for Perfetto"});
    app.add_flag("--bound", command.bound, "Also find what bounds the frame; --report does too");
    add_report(app, command.report);
    add_stage_options(app, command.stage);
}

void add_options(CLI::App& app, AblateCommand& command) {
    add_timing_options(app, command.timing, "Frames a trial (default: 6)", "Trials of each value (default: 8)");
    add_list(app, "--only", command.only, parse_name, {"SWITCH", "Try this switch, and not all"});
    add_list(app, "--sweep", command.sweeps, parse_assignment, {"KEY=A,B,C", "Try these values against the first"});
    add_report(app, command.report);
    add_stage_options(app, command.stage);
}

void add_options(CLI::App& app, WhyCommand& command) {
    CLI::Option* views = add(app, "--views", command.views, number_from(1U, 100U),
                             {"N", "Pick N views at eye height, and use no camera"});
    add(app, "--top", command.top, number_from(1U, 1'000'000U), {"N", "The length of each ranking (default: 5)"});
    add(app, "--heat-map", command.heat_map, parse_png_name, {"FILE.png", "Write the overdraw of the worst view"});
    add_json(app, command.json);
    add_report(app, command.report);
    add_stage_options(app, command.stage);
    views->excludes("--camera", "--cameras", "--eye", "--target");
}

void add_suite_options(CLI::App& app, Suite& suite, const std::string& name, const char* meaning) {
    add(app, name, suite.file, parse_name, {"", meaning})->required();
    add_list(app, "--only", suite.only, parse_name, {"SCENE", "Check this scene, and not all"});
    add_json(app, suite.json);
    add(app, "--junit", suite.junit, parse_name, {"FILE.xml", "Write the results for a CI server"});
    add_root(app, suite.given.input.load);
    add_drawing_options(app, suite.given, "This and the next six override each scene");
}

void add_spread_options(CLI::App& app, Spread& spread, const char* about_folder) {
    add(app, "-o,--output", spread.folder, parse_name, {"FOLDER", about_folder});
    CLI::Option* shard = add_shard(app, spread.shard);
    add(app, "--merge", spread.merge, number_from(1U, max_shards),
        {"N", "Finish the work of N shards; needs no device"})
        ->excludes(shard);
}

void add_options(CLI::App& app, GateCommand& command) {
    app.add_flag("--update", command.update, "Rewrite the budgets around what is measured");
    add_suite_options(app, command.suite, "BUDGETS", "The JSON table of scenes and their budgets");
}

void add_options(CLI::App& app, CorpusCommand& command) {
    add_spread_options(app, command.spread, "For the pictures and the page (default: corpus-results)");
    CLI::Option* approve =
        app.add_flag("--approve", command.approve, "Approve each picture that fails, or that --only names")
            ->excludes("--shard");
    add(app, "--note", command.note, parse_name, {"TEXT", "The reason for approving, for the ledger"})->needs(approve);
    add_suite_options(app, command.suite, "CORPUS", "The JSON list of scenes");
}

void add_options(CLI::App& app, DiffCommand& command) {
    add(app, "A", command.before, parse_name, {"", "A picture"})->required();
    add(app, "B", command.after, parse_name, {"", "Another"})->required();
    app.add_flag("--same", command.same, "Fail unless they are the same; by default, alike will do");
    add(app, "-o,--output", command.picture, parse_png_name, {"OUT.png", "Show where they differ"});
    add_json(app, command.json);
}

void add_options(CLI::App& app, SweepCommand& command) {
    add(app, "FOLDER", command.folder, parse_name, {"", "Holds .gltf, .glb and .world.json files, at any depth"})
        ->required();
    add_spread_options(app, command.spread, "For the pictures and the sheets (default: sweep-results)");
    add_json(app, command.json);
    add_root(app, command.stage.input.load);
    add_environment_options(app, command.stage.input);
    add_drawing_options(app, command.stage, "In pixels (default: 320x240)");
    app.add_flag_callback(
        "--no-validate", [&command] { command.stage.renderer.validate = false; }, "It validates unless told not to");
}

void add_options(CLI::App& app, ViewCommand& command) {
    add(app, "-o,--output", command.folder, parse_name, {"FOLDER", "For screenshots and paths (default: here)"});
    CLI::Option* time =
        add(app, "--time", command.time, number_from(0.0, longest_time), {"SECONDS", "Start paused there"});
    add_timing_options(app, command.timing);
    time->excludes("--frames", "--trials", "--json");
    add_stage_options(app, command.stage);
    app.get_option("INPUT")->required(false);
    app.footer("With --frames, --trials or --json, it times the camera's path as `bench` does, and exits.");
}

void add_options(CLI::App& app, InspectCommand& command) {
    add_json(app, command.json);
    add_input_options(app, command.input);
}

void add_options(CLI::App& app, SettingsCommand& command) {
    add_json(app, command.json);
}

void add_options(CLI::App& /*app*/, DevicesCommand& /*command*/) {}

using Action = std::function<ExitStatus()>;

template <class Command>
void add_command(CLI::App& app, Action& chosen, const char* name, const char* job) {
    auto command = std::make_shared<Command>();
    CLI::App& parser = *app.add_subcommand(name, job);
    add_options(parser, *command);
    parser.final_callback([&chosen, command] { chosen = [command] { return run(*command); }; });
}

}  // namespace

ExitStatus run_command_line(int argument_count, const char* const* arguments) {
    CLI::App app("Draws big game worlds fast, and measures what they cost.", "highvane");
    app.set_version_flag("--version", "highvane " HIGHVANE_VERSION);
    app.require_subcommand(0, 1);
    app.get_formatter()->column_width(32);

    Action action;
    add_command<RenderCommand>(app, action, "render", "Draw a frame, or a run of frames, to PNG");
    add_command<BenchCommand>(app, action, "bench", "Time the frames along the camera's path");
    add_command<AblateCommand>(app, action, "ablate", "Measure what each switch is worth on this input");
    add_command<WhyCommand>(app, action, "why", "Rank the nodes, materials and lights that cost the most");
    add_command<GateCommand>(app, action, "gate", "Hold scenes to budgets of draws, triangles, uploads and memory");
    add_command<CorpusCommand>(app, action, "corpus", "Compare scenes with their approved pictures");
    add_command<DiffCommand>(app, action, "diff", "Say whether two pictures are the same, alike or different");
    add_command<SweepCommand>(app, action, "sweep", "Draw every model and world under a folder");
    add_command<ViewCommand>(app, action, "view", "Open a window with a free camera and a HUD");
    add_command<InspectCommand>(app, action, "inspect", "Count meshes, materials, textures, batches and memory");
    add_command<SettingsCommand>(app, action, "settings", "List every setting with its default and meaning");
    add_command<DevicesCommand>(app, action, "devices", "List the Vulkan devices, and what an unusable one lacks");

    try {
        app.parse(argument_count, arguments);
    } catch (const CLI::Success& help_or_version) {
        app.exit(help_or_version);
        return ExitStatus::done;
    } catch (const CLI::ParseError& error) {
        refuse("{}; see --help", error.what());
    }
    if (!action) refuse("no command was given; try `highvane render demo:town -o town.png`, or see --help");
    return action();
}

}  // namespace highvane::tools
