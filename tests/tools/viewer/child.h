// A program that runs beside a test, and ends with it.
#pragma once

#include <optional>
#include <string>

namespace highvane {

/// Only a test that is about to fail waits this long, so it can allow for a very busy machine.
inline constexpr int patience_ms = 120'000;

class Child {
public:
    /// `command` is for the shell, and should end in `exec`.
    explicit Child(const std::string& command);
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child();

    /// The next line of its standard output, or nothing once it has ended or has been silent for too long.
    std::optional<std::string> read_line();
    /// Skips lines until one starts with `start`. @throws std::runtime_error, with all that it wrote, if none comes.
    std::string wait_for(std::string_view start);
    /// Reads to its end. @returns its exit status, or -1 if it had to be killed or crashed.
    int finish();

    [[nodiscard]] const std::string& output() const { return output_; }

private:
    int id_ = 0;
    int pipe_ = -1;
    std::string output_;
    bool ended_ = false;
};

}  // namespace highvane
