// libFuzzer's way into the target that HIGHVANE_FUZZ_TARGET names.
#include "targets.h"

#include "core/cache/store.h"

#include <oneapi/tbb/global_control.h>

#include <array>
#include <random>
#include <string>

// The true one would need all of the library to be built.
const char* const highvane::caching::build_stamp = "";

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    // With more threads, the coverage of an input would depend on timing.
    static const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
    highvane::fuzz::HIGHVANE_FUZZ_TARGET({reinterpret_cast<const char*>(data), size});
    return 0;
}

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t capacity);

/// Changing bytes seldom leaves JSON well-formed, so half of the time this replaces a whole number or string.
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t capacity,
                                               unsigned seed) {
    constexpr std::array values{"0",
                                "1",
                                "2",
                                "3",
                                "4",
                                "6",
                                "12",
                                "-1",
                                "0.5",
                                "255",
                                "5121",
                                "5123",
                                "5126",
                                "65536",
                                "4294967295",
                                "18446744073709551615",
                                "3e38",
                                "1e-45",
                                "null",
                                "true",
                                "[]",
                                "{}",
                                "[0]",
                                R"("")",
                                R"("VEC4")",
                                R"("wall")",
                                R"("a.world.json")",
                                R"("block.world.json")"};
    std::minstd_rand random(seed);
    std::string text(data, data + size);
    const std::size_t before = text.find_first_of(":[,", random() % (size + 1));
    const std::size_t after = text.find_first_of(",]}[{:", before + 1);
    const bool is_value =
        before < after && after < size && std::string_view(",]}").find(text[after]) != std::string::npos;
    if (!is_value || random() % 2 == 0) return LLVMFuzzerMutate(data, size, capacity);
    text.replace(before + 1, after - before - 1, values.at(random() % values.size()));
    return text.copy(reinterpret_cast<char*>(data), capacity);
}
