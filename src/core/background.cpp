#include "core/background.h"

#if defined(_WIN32)
#include <windows.h>
#elif defined(__linux__)
#include <sys/resource.h>
#endif

namespace highvane {

void lower_this_threads_priority() {
#if defined(_WIN32)
    SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_BELOW_NORMAL);
#elif defined(__linux__)
    // On Linux each thread has a niceness of its own. At this one, it gets a sixth of a core that is in demand.
    constexpr int step = 7;
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + step);
#endif
}

}  // namespace highvane
