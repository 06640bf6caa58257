// Times a small input of each kind and one ten times as large, through the program and both APIs: width [CASE...]
// It prints a Markdown table, and leaves its files in `width/`.
#include "both_apis.h"
#include "timing.h"
#include "width_worlds.h"

#include <nlohmann/json.hpp>

#include <fstream>

namespace {

using namespace highvane;
using namespace highvane::bench;
using namespace highvane::tools;

constexpr std::uint32_t timed_frames = 9;

double median_of(const Trial& trial) {
    return summarize({&trial, 1}).frame_ms.p50;
}

/// The wall time of a command of the program, on the same input with nothing cached.
double run_program(std::string_view command, const StageOptions& options, std::string_view more) {
    std::string line = fmt::format(R"("{}" {} {} --cache off --size {}x{} {})", HIGHVANE_PROGRAM, command,
                                   options.input.name, options.view.size.width, options.view.size.height, more);
    for (const auto& [name, value] : options.settings) line += fmt::format(" --set {}={}", name, value);
    return milliseconds([&] {
        // NOLINTNEXTLINE(cert-env33-c,concurrency-mt-unsafe): launching it is what is timed.
        if (std::system(line.c_str()) != 0) throw Error("this failed: " + line);
    });
}

void churn(Subject& subject, std::vector<Instance>& described) {
    for (std::size_t i = described.size(); i < subject.instances.size(); ++i)
        described.push_back(subject.scene.instance(subject.instances[i]));
    subject.scene.remove(subject.instances);
    for (Instance& instance : described) instance.transform.position.x += 0.25;
    subject.instances = subject.scene.add_instances(described);
}

void churn(StageInC& stage, std::vector<hv_instance>& described) {
    for (std::size_t i = described.size(); i < stage.instances.size(); ++i) {
        hv_instance& instance = described.emplace_back(sizeof(hv_instance));
        check(hv_scene_instance(stage.scene(), stage.instances[i], &instance));
        instance.name = nullptr;
    }
    check(hv_scene_remove_instances(stage.scene(), stage.instances.data(), stage.instances.size()));
    for (hv_instance& instance : described) instance.transform.position.x += 0.25;
    check(hv_scene_add_instances(stage.scene(), described.data(), described.size(), stage.instances.data()));
}

struct Figures {
    double to_png_ms, resident_mib, program_ms, cpp_ms, c_ms;
    std::optional<double> times_slower_in_reference;
};

Figures measure(const WidthCase& each, std::size_t count, bool with_reference) {
    const std::filesystem::path folder = fmt::format("width/{}-{}", each.name, count);
    std::filesystem::create_directories(folder);
    each.write(folder, count);
    StageOptions options{.input = {.name = (folder / width_world).generic_string()},
                         .settings = {{"msaa", each.msaa ? "4" : "1"}}};
    if (each.counts_pixels) {
        const double unit = std::sqrt(static_cast<double>(count) / (16 * 9));
        options.view.size = {static_cast<std::uint32_t>(16 * unit), static_cast<std::uint32_t>(9 * unit)};
    }

    // `bench` goes first, so that the driver has the shaders in its own cache for `render`.
    const std::string stem = (folder / "program").generic_string();
    run_program("bench", options,
                fmt::format("--trials 1 --frames {} --json {}.json >{}.txt", timed_frames, stem, stem));
    const nlohmann::json report = nlohmann::json::parse(std::ifstream(stem + ".json"));
    Figures figures{.to_png_ms = run_program("render", options, fmt::format("-o {}.png >{}.txt", stem, stem)),
                    .resident_mib = report.at("peak_rss_mib"),
                    .program_ms = report.at("frame_ms").at("p50")};

    const auto drawing = [&](Stage& stage) {
        return [&, described = std::vector<Instance>()](double time) mutable {
            if (each.churns) churn(stage.subject(), described);
            stage.draw(time);
        };
    };
    Stage in_cpp = Stage::open(options, print_warning);
    StageInC in_c(options);
    const auto draw_in_c = [&, described = std::vector<hv_instance>()](double time) mutable {
        if (each.churns) churn(in_c, described);
        in_c.draw(time);
    };
    const auto [cpp, c] = take_turns({drawing(in_cpp), draw_in_c}, timed_frames);
    if (!in_c.shows(in_cpp.view().read_color())) throw Error("the two APIs drew different pictures");
    figures.cpp_ms = median_of(cpp);
    figures.c_ms = median_of(c);
    if (!with_reference) return figures;

    options.preset = Preset::reference;
    Stage plain = Stage::open(options, print_warning);
    const auto [usual, reference] = take_turns({drawing(in_cpp), drawing(plain)}, 3);
    figures.times_slower_in_reference = median_of(reference) / median_of(usual);
    return figures;
}

void print_row(const WidthCase& each, std::size_t count, const Figures& it) {
    fmt::print("| `{}` | {} {} | {:.2f} s | {:.0f} MiB | {} | {:.1f} | {:.1f} | {} |\n", each.name, count, each.counts,
               it.to_png_ms / 1000, it.resident_mib, each.churns ? "" : fmt::format("{:.1f}", it.program_ms), it.cpp_ms,
               it.c_ms, it.times_slower_in_reference ? fmt::format("{:.2f}x", *it.times_slower_in_reference) : "");
    std::fflush(stdout);
}

void run_cases(std::span<char* const> chosen) {
    for (const std::string_view name : chosen) {
        if (std::ranges::count(width_cases(), name, &WidthCase::name) == 0)
            throw Error(fmt::format("there is no case {}", name));
    }
    fmt::print(
        "| Case | Input | Launch to PNG | Resident | `bench`, ms | C++, ms | C, ms | `reference` takes |\n"
        "|---|---|---|---|---|---|---|---|\n");
    for (const WidthCase& each : width_cases()) {
        if (!chosen.empty() && std::ranges::count(chosen, each.name) == 0) continue;
        for (const std::size_t count : {each.large / 10, each.large})
            print_row(each, count, measure(each, count, count < each.large));
    }
}

}  // namespace

int main(int argc, char** argv) {
    try {
        run_cases(std::span(argv, static_cast<std::size_t>(argc)).subspan(1));
    } catch (const std::exception& error) {
        print_warning(error.what());
        return 1;
    }
}
