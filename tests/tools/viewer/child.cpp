#include "tools/viewer/child.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <stdexcept>
#include <utility>

namespace highvane {

Child::Child(const std::string& command) {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("no pipe for " + command);
    id_ = fork();
    if (id_ < 0) throw std::runtime_error("no process for " + command);
    if (id_ == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(ends[1], STDOUT_FILENO);
        execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
        _exit(127);
    }
    close(ends[1]);
    pipe_ = ends[0];
}

Child::~Child() {
    if (id_ > 0) {
        kill(id_, SIGTERM);
        waitpid(id_, nullptr, 0);
    }
    close(pipe_);
}

std::optional<std::string> Child::read_line() {
    std::string line;
    for (pollfd readable{pipe_, POLLIN, 0}; poll(&readable, 1, patience_ms) > 0;) {
        char next = 0;
        ended_ = read(pipe_, &next, 1) != 1;
        if (ended_) break;
        output_ += next;
        if (next == '\n') return line;
        line += next;
    }
    return {};
}

std::string Child::wait_for(std::string_view start) {
    while (const std::optional<std::string> line = read_line()) {
        if (line->starts_with(start)) return *line;
    }
    throw std::runtime_error(std::string(start) + "... never came. The output was:\n" + output_);
}

int Child::finish() {
    while (read_line()) {
    }
    if (!ended_) return -1;
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

}  // namespace highvane
