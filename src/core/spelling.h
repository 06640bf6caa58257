// Suggestions for misspelt names.
#pragma once

#include <span>
#include <string_view>

namespace highvane {

/// The one of `known`, which must not be empty, that the fewest edits turn `word` into.
std::string_view nearest_word(std::string_view word, std::span<const std::string_view> known);

}  // namespace highvane
