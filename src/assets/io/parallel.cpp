#include "assets/io/parallel.h"

#include <oneapi/tbb/parallel_for.h>

#include <atomic>
#include <exception>

namespace highvane::files {

void for_each_index(std::size_t count, const std::function<void(std::size_t)>& work) {
    std::mutex mutex;
    std::atomic<std::size_t> first_failed = count;
    std::exception_ptr failure;
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) {
        if (index > first_failed) return;
        try {
            work(index);
        } catch (...) {
            const std::scoped_lock lock(mutex);
            if (index > first_failed) return;
            first_failed = index;
            failure = std::current_exception();
        }
    });
    if (failure) std::rethrow_exception(failure);
}

}  // namespace highvane::files
