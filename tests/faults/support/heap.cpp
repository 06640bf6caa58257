#include "faults/support/heap.h"

#include <limits>
#include <memory_resource>
#include <mutex>
#include <new>
#include <sstream>
#include <unordered_map>

namespace highvane::test {
namespace {

constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

/// Blocks are listed, since some that we free come from a shared library.
struct Ledger {
    std::mutex mutex;
    std::pmr::unsynchronized_pool_resource own_memory;
    /// By the complement of the address, which LeakSanitizer does not take for a use.
    std::pmr::unordered_map<std::uintptr_t, std::size_t> sizes{&own_memory};
    std::size_t bytes = 0;
    std::size_t allocations = 0;
    std::size_t limit = unlimited;
};

/// It is never destroyed, since the destructors of other statics free memory.
Ledger& ledger() {
    alignas(Ledger) static std::byte room[sizeof(Ledger)];
    static Ledger& only = *new (room) Ledger;
    return only;
}

template <class Allocate>
void* entered(std::size_t size, const Allocate& allocate) {
    Ledger& it = ledger();
    const std::scoped_lock lock(it.mutex);
    if (it.allocations >= it.limit) throw std::bad_alloc();
    ++it.allocations;
    void* block = allocate();
    // GoogleTest makes many streams, and the standard library's own code frees them, unseen.
    if (size == sizeof(std::stringstream)) return block;
    it.bytes += size - std::exchange(it.sizes[~reinterpret_cast<std::uintptr_t>(block)], size);
    return block;
}

void* struck_off(void* block) {
    Ledger& it = ledger();
    const std::scoped_lock lock(it.mutex);
    if (const auto entry = it.sizes.extract(~reinterpret_cast<std::uintptr_t>(block))) it.bytes -= entry.mapped();
    return block;
}

void limit_allocations(std::size_t more) {
    const std::scoped_lock lock(ledger().mutex);
    ledger().limit = more == unlimited ? unlimited : ledger().allocations + more;
}

}  // namespace

// The linker sends each call of an operator to its `__wrap_` name, and has the operator itself under `__real_`.
#define WRAPPED(Result, name, symbol, ...)                     \
    Result real_##name(__VA_ARGS__) __asm__("__real_" symbol); \
    Result wrap_##name(__VA_ARGS__) __asm__("__wrap_" symbol); \
    Result wrap_##name(__VA_ARGS__)

WRAPPED(void*, one, "_Znwm", std::size_t size) {
    return entered(size, [&] { return real_one(size); });
}
WRAPPED(void*, array, "_Znam", std::size_t size) {
    return entered(size, [&] { return real_array(size); });
}
WRAPPED(void*, aligned, "_ZnwmSt11align_val_t", std::size_t size, std::align_val_t alignment) {
    return entered(size, [&] { return real_aligned(size, alignment); });
}
WRAPPED(void, delete_one, "_ZdlPv", void* block) {
    real_delete_one(struck_off(block));
}
WRAPPED(void, delete_sized, "_ZdlPvm", void* block, std::size_t size) {
    real_delete_sized(struck_off(block), size);
}
WRAPPED(void, delete_array, "_ZdaPv", void* block) {
    real_delete_array(struck_off(block));
}
WRAPPED(void, delete_sized_array, "_ZdaPvm", void* block, std::size_t size) {
    real_delete_sized_array(struck_off(block), size);
}
WRAPPED(void, delete_aligned, "_ZdlPvSt11align_val_t", void* block, std::align_val_t alignment) {
    real_delete_aligned(struck_off(block), alignment);
}
WRAPPED(void, delete_sized_aligned, "_ZdlPvmSt11align_val_t", void* block, std::size_t size,
        std::align_val_t alignment) {
    real_delete_sized_aligned(struck_off(block), size, alignment);
}

bool runs_out(std::size_t spared, const std::function<void()>& work) {
    bool ran_out = false;
    limit_allocations(spared);
    try {
        work();
    } catch (const std::bad_alloc&) {
        ran_out = true;
    } catch (...) {
        limit_allocations(unlimited);
        throw;
    }
    limit_allocations(unlimited);
    return ran_out;
}

std::size_t allocations_in(const std::function<void()>& work) {
    const std::size_t before = ledger().allocations;
    work();
    return ledger().allocations - before;
}

std::size_t host_bytes() {
    const std::scoped_lock lock(ledger().mutex);
    return ledger().bytes;
}

}  // namespace highvane::test
