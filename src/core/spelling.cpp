#include "core/spelling.h"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

namespace highvane {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({row[i] + 1, row[i - 1] + 1, replaced}));
        }
    }
    return row.back();
}

}  // namespace

std::string_view nearest_word(std::string_view word, std::span<const std::string_view> known) {
    constexpr std::size_t longest_compared = 64;  // The work is quadratic, and the word comes from a file.
    return *std::ranges::min_element(known, {}, [&](std::string_view candidate) {
        return edit_distance(word.substr(0, longest_compared), candidate.substr(0, longest_compared));
    });
}

}  // namespace highvane
