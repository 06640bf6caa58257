// Stands in for oneTBB's allocator, which passes memory from thread to thread where ThreadSanitizer cannot see.
#include <cstdlib>

extern "C" {

void* scalable_malloc(std::size_t size) {
    return std::malloc(size);
}

void* scalable_aligned_malloc(std::size_t size, std::size_t alignment) {
    return std::aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

void scalable_free(void* memory) {
    std::free(memory);
}

void scalable_aligned_free(void* memory) {
    std::free(memory);
}
}
