// Where the commands' results and warnings go.
#pragma once

#include "cli/commands.h"

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <string_view>

namespace highvane::tools {

/// Checks, before any long work, that a command's files can be written and would replace nothing that it needs.
class OutputCheck {
public:
    OutputCheck() = default;
    explicit OutputCheck(const InputOptions& options) { input(options); }

    /// @throws Error if `name` cannot be written, or is an input or another output.
    void file(const std::string& name);
    void files(std::initializer_list<std::optional<std::string>> names);
    void json(const JsonTarget& target);
    /// Other files that the command reads.
    void input(const InputOptions& options);
    void input(const std::filesystem::path& path);
    /// @throws Error if no file can be made in it.
    static void folder(const std::filesystem::path& path);

private:
    std::set<std::filesystem::path> taken_;
    std::set<std::filesystem::path> writable_folders_;
};

/// With those above it, unless it is there.
void make_folder(const std::filesystem::path& path);
/// The file appears whole or not at all.
void write_file(const std::filesystem::path& path, std::string_view bytes);
/// Has `write` fill the first file named like `stem`-001`extension` that is not there yet, and returns its path.
std::filesystem::path write_new_file(const std::filesystem::path& stem, std::string_view extension,
                                     const std::function<void(const std::filesystem::path&)>& write);

/// To standard output.
void print(std::string_view text);
/// Writes `json` to its target, if any, and prints `text` unless that target is standard output.
void publish(const JsonTarget& target, std::string_view json, std::string_view text);

/// To standard error.
void warn(const std::string& message);
/// Prints what Vulkan validation has said to standard error. Any message fails the run.
ExitStatus validation_status(Renderer& renderer);

}  // namespace highvane::tools
