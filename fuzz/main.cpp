// libFuzzer's way into the target that HIGHVANE_FUZZ_TARGET names.
#include "targets.h"

#include <oneapi/tbb/global_control.h>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    // With more threads, the coverage of an input would depend on timing.
    static const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
    highvane::fuzz::HIGHVANE_FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
    return 0;
}
