// The highvane program: turns whatever goes wrong into one line and an exit status.
#include <highvane/error.h>

#include "cli/commands.h"

#include <cstdio>
#include <exception>
#include <new>

namespace {

using highvane::tools::ExitStatus;

// Through stdio, which still works when memory has run out.
int failure(ExitStatus status, const char* message) {
    std::fprintf(stderr, "highvane: %s\n", message);
    return static_cast<int>(status);
}

}  // namespace

int main(int argc, char** argv) {
    try {
        return static_cast<int>(highvane::tools::run_command_line(argc, argv));
    } catch (const highvane::Error& error) {
        const bool device = error.kind() == highvane::Error::Kind::device;
        return failure(device ? ExitStatus::no_device : ExitStatus::bad_input, error.what());
    } catch (const std::bad_alloc&) {
        return failure(ExitStatus::no_device, "out of memory");
    } catch (const std::exception& error) {
        // The library names every fault of the input, so what is left is the machine's: no thread, no descriptor.
        return failure(ExitStatus::no_device, error.what());
    }
}
