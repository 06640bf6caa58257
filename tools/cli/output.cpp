#include "cli/output.h"

#include "measure/progress.h"
#include "measure/refuse.h"

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <random>

namespace highvane::tools {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view standard_output = "-";

std::error_code last_error() {
    return {errno, std::generic_category()};
}

[[noreturn]] void refuse_to_write(const fs::path& path, std::error_code cause) {
    refuse("{}: cannot be written: {}", path.string(), cause.message());
}

/// With links followed, so that writing replaces the file and not the link.
fs::path resolved(const fs::path& path) {
    std::error_code error;
    const fs::path whole = fs::weakly_canonical(fs::absolute(path, error), error);
    return error ? path : whole;
}

/// Such as /dev/null or a pipe, which is written to and never replaced.
bool is_stream(const fs::path& path) {
    std::error_code ignored;
    return fs::is_other(path, ignored);
}

fs::path temporary_beside(const fs::path& path) {
    return path.parent_path() / fmt::format(".highvane-{:08x}.part", std::random_device{}());
}

std::error_code write_bytes(const fs::path& path, std::string_view bytes) {
    std::ofstream file(path, std::ios::binary);
    file << bytes;
    file.close();
    return file ? std::error_code{} : last_error();
}

void probe_beside(const fs::path& path, const fs::path& name) {
    const fs::path probe = temporary_beside(path);
    if (const std::error_code cause = write_bytes(probe, {})) refuse_to_write(name, cause);
    std::error_code ignored;
    fs::remove(probe, ignored);
}

}  // namespace

void OutputCheck::input(const InputOptions& options) {
    input(fs::path(options.name));
    if (options.environment) input(*options.environment);
    if (options.cameras) input(*options.cameras);
}

void OutputCheck::file(const std::string& name) {
    if (name == standard_output) refuse("only JSON can go to standard output; give a file name in place of -");
    if (is_stream(name)) return;
    const fs::path path = resolved(name);
    std::error_code error;
    if (fs::is_directory(path, error) || !path.has_filename()) {
        refuse_to_write(name, std::make_error_code(std::errc::is_a_directory));
    }
    if (!taken_.insert(path).second) refuse("{}: is already an input or an output of this command", name);
    if (writable_folders_.insert(path.parent_path()).second) probe_beside(path, name);
}

void OutputCheck::files(std::initializer_list<std::optional<std::string>> names) {
    for (const std::optional<std::string>& name : names) {
        if (name) file(*name);
    }
}

void OutputCheck::input(const fs::path& path) {
    taken_.insert(resolved(path));
}

void OutputCheck::folder(const fs::path& path) {
    probe_beside(path / "", path);
}

void OutputCheck::json(const JsonTarget& target) {
    if (target && *target != standard_output) file(*target);
}

void make_folder(const fs::path& path) {
    std::error_code cause;
    fs::create_directories(path, cause);
    if (cause) refuse_to_write(path, cause);
}

void write_file(const fs::path& path, std::string_view bytes) {
    if (is_stream(path)) {
        if (const std::error_code cause = write_bytes(path, bytes)) refuse_to_write(path, cause);
        return;
    }
    const fs::path whole = resolved(path);
    const fs::path temporary = temporary_beside(whole);
    std::error_code cause = write_bytes(temporary, bytes);
    if (!cause) fs::rename(temporary, whole, cause);
    if (cause) {
        std::error_code ignored;
        fs::remove(temporary, ignored);
        refuse_to_write(path, cause);
    }
}

fs::path write_new_file(const fs::path& stem, std::string_view extension,
                        const std::function<void(const fs::path&)>& write) {
    for (std::uint64_t number = 1;; ++number) {
        fs::path path = fmt::format("{}-{:03}{}", stem.string(), number, extension);
        // Creating it exclusively claims the name, against other programs too.
        std::FILE* claim = std::fopen(path.string().c_str(), "wx");
        if (claim == nullptr && errno == EEXIST) continue;
        if (claim == nullptr) refuse_to_write(path, last_error());
        std::fclose(claim);
        try {
            write(path);
        } catch (...) {
            std::error_code ignored;
            fs::remove(path, ignored);
            throw;
        }
        return path;
    }
}

void print(std::string_view text) {
    ProgressBar::erase();
    if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
        refuse_to_write("standard output", last_error());
    }
}

void publish(const JsonTarget& target, std::string_view json, std::string_view text) {
    if (target && *target != standard_output) write_file(*target, json);
    print(target == standard_output ? json : text);
}

void warn(const std::string& message) {
    ProgressBar::erase();
    fmt::print(stderr, "highvane: warning: {}\n", message);
}

ExitStatus validation_status(Renderer& renderer) {
    const std::vector<std::string> messages = renderer.take_validation_messages();
    for (const std::string& message : messages) fmt::print(stderr, "highvane: validation: {}\n", message);
    return messages.empty() ? ExitStatus::done : ExitStatus::check_failed;
}

}  // namespace highvane::tools
