// The program's commands. Each is a struct of its options and a `run`; command_line.cpp fills the struct in.
#pragma once

#include "measure/stage.h"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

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
ExitStatus run(const ViewCommand& command);
ExitStatus run(const InspectCommand& command);
ExitStatus run(const SettingsCommand& command);
ExitStatus run(const DevicesCommand& command);

/// Parses the arguments and runs the command that they name.
/// @throws Error for bad arguments, and whatever the command throws.
ExitStatus run_command_line(int argument_count, const char* const* arguments);

}  // namespace highvane::tools
