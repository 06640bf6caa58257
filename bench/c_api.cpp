// Times a world along its first camera through the C++ API and the C API: c_api WORLD.world.json [TRIALS [FRAMES]]
#include "both_apis.h"

namespace {

using namespace highvane;
using namespace highvane::bench;
using namespace highvane::tools;

void run(const char* path, std::size_t trials, std::uint32_t most_frames) {
    if (trials == 0 || most_frames == 0) throw Error("it needs at least one trial and one frame");
    const StageOptions options{.input = {.name = path}};
    StageInC in_c(options);
    Stage in_cpp = Stage::open(options, print_warning);
    const std::uint32_t frames = std::min(frames_along(in_cpp.subject().camera), most_frames);

    std::vector<Trial> c;
    std::vector<Trial> cpp;
    while (c.size() < trials) {
        const auto both =
            take_turns({[&](double time) { in_c.draw(time); }, [&](double time) { in_cpp.draw(time); }}, frames);
        c.push_back(both[0]);
        cpp.push_back(both[1]);
    }
    if (!in_c.shows(in_cpp.view().read_color())) throw Error("the two drew different pictures");

    fmt::print("{} trials of {} frames on {}\n", trials, frames, in_cpp.renderer().device().name);
    const auto report = [](const char* name, std::span<const Trial> runs) {
        const Distribution ms = summarize(runs).frame_ms;
        fmt::print("{:3}  {:.2f} ms a frame, sd {:.2f}, p50 {:.2f}, p99 {:.2f}\n", name, ms.mean, ms.sd, ms.p50,
                   ms.p99);
        return ms.mean;
    };
    const double cpp_ms = report("C++", cpp);
    fmt::print("C against C++: {:+.2f}%\n", 100 * (report("C", c) / cpp_ms - 1));
}

}  // namespace

int main(int argc, char** argv) {
    try {
        if (argc < 2) throw Error("usage: c_api WORLD.world.json [TRIALS [FRAMES]]");
        run(argv[1], argc > 2 ? std::stoul(argv[2]) : 5,
            argc > 3 ? static_cast<std::uint32_t>(std::stoul(argv[3])) : max_frames);
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return 1;
    }
}
