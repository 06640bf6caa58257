#include "viewer/setting_values.h"

#include <highvane/error.h>

#include <fmt/format.h>

#include <bit>
#include <sstream>

namespace highvane::tools::viewer {
namespace {

bool takes(const SettingInfo& info, float value) {
    try {
        Settings().set(info.name, fmt::to_string(value));
        return true;
    } catch (const Error&) {
        return false;
    }
}

}  // namespace

std::variant<Choices, NumberRange> values_of(const SettingInfo& info) {
    Choices words;
    std::istringstream text{std::string(info.values)};
    for (std::string word; text >> word;) {
        if (word != "or") words.push_back(word.substr(0, word.find(',')));
    }
    if (words.size() != 3 || words[1] != "to") return words;

    constexpr std::uint32_t longest_slider = 32;
    NumberRange range{std::stof(words[0]), std::stof(words[2])};
    range.whole = !takes(info, range.least + std::min(0.5F, (range.most - range.least) / 2));
    if (!range.whole || range.least < 1) return range;
    const auto least = static_cast<std::uint64_t>(range.least);
    const auto most = static_cast<std::uint64_t>(range.most);
    if (most - least <= longest_slider || !std::has_single_bit(least) || !std::has_single_bit(most)) return range;
    Choices powers;
    for (std::uint64_t power = least; power <= most; power *= 2) powers.push_back(fmt::to_string(power));
    return powers;
}

}  // namespace highvane::tools::viewer
