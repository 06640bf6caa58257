// The program's commands. Each is a struct of its options and a `run`; command_line.cpp fills the struct in.
#pragma once

#include "measure/shard.h"
#include "measure/stage.h"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace highvane::tools {

enum class ExitStatus : std::uint8_t { done = 0, check_failed = 1, bad_input = 2, no_device = 3 };

/// Where JSON goes: a file, or standard output for "-".
using JsonTarget = std::optional<std::string>;

struct RenderCommand {
    StageOptions stage{};
    double time = 0;
    /// With this, the three file names are patterns that number the frames.
    std::optional<std::uint32_t> frames{};
    std::string picture{};
    std::optional<std::string> depth{};
    std::optional<std::string> ids{};
    JsonTarget statistics{};
    Shard shard{};
};

struct Timing {
    std::optional<std::uint32_t> frames{};
    std::optional<std::uint32_t> trials{};
    JsonTarget json{};
};

struct BenchCommand {
    StageOptions stage{};
    Timing timing{};
    std::optional<std::string> last_picture{};
    std::optional<std::string> against{};
    std::optional<std::string> trace{};
    std::optional<std::string> report{};
    bool bound = false;
};

struct AblateCommand {
    StageOptions stage{};
    Timing timing{};
    std::vector<std::string> only{};
    /// A setting and its values, with commas between them.
    std::vector<std::pair<std::string, std::string>> sweeps{};
    std::optional<std::string> report{};
};

struct WhyCommand {
    StageOptions stage{};
    std::optional<std::uint32_t> views{};  ///< To pick, in place of the input's cameras.
    std::uint32_t top = 5;
    std::optional<std::string> heat_map{};
    std::optional<std::string> report{};
    JsonTarget json{};
};

/// What `gate` and `corpus` share.
struct Suite {
    std::string file{};
    StageOptions given{.view = {.size = {}}};  ///< Whatever it has overrides the file.
    std::vector<std::string> only{};
    std::optional<std::string> junit{};
    JsonTarget json{};
};

struct GateCommand {
    Suite suite{};
    bool update = false;
};

/// Where many pictures go, and how the drawing is shared out.
struct Spread {
    std::filesystem::path folder{};
    std::optional<Shard> shard{};
    std::optional<std::uint32_t> merge{};  ///< Draws nothing, and takes the results of this many shards.
};

struct CorpusCommand {
    Suite suite{};
    Spread spread{.folder = "corpus-results"};
    bool approve = false;
    std::string note{};
};

struct DiffCommand {
    std::string before{};
    std::string after{};
    bool same = false;
    std::optional<std::string> picture{};
    JsonTarget json{};
};

struct SweepCommand {
    std::string folder{};
    StageOptions stage{.renderer = {.validate = true}, .view = {.size = {320, 240}}};
    Spread spread{.folder = "sweep-results"};
    JsonTarget json{};
};

struct ViewCommand {
    StageOptions stage{};            ///< The input's name may be empty.
    Timing timing{};                 ///< Any of it makes the run a timed one, which ends by itself.
    std::optional<double> time{};    ///< Starts paused there.
    std::filesystem::path folder{};  ///< For screenshots and paths.
};

struct InspectCommand {
    InputOptions input{};
    JsonTarget json{};
};

struct SettingsCommand {
    JsonTarget json{};
};

struct DevicesCommand {};

ExitStatus run(const RenderCommand& command);
ExitStatus run(const BenchCommand& command);
ExitStatus run(const AblateCommand& command);
ExitStatus run(const WhyCommand& command);
ExitStatus run(const GateCommand& command);
ExitStatus run(const CorpusCommand& command);
ExitStatus run(const DiffCommand& command);
ExitStatus run(const SweepCommand& command);
ExitStatus run(const ViewCommand& command);
ExitStatus run(const InspectCommand& command);
ExitStatus run(const SettingsCommand& command);
ExitStatus run(const DevicesCommand& command);

/// Parses the arguments and runs the command that they name.
/// @throws Error for bad arguments, and whatever the command throws.
ExitStatus run_command_line(int argument_count, const char* const* arguments);

}  // namespace highvane::tools
