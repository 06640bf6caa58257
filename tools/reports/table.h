// Rows of results, which are described once and then written as text, as HTML and as JSON.
#pragma once

#include <nlohmann/json.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace highvane::tools {

using Json = nlohmann::ordered_json;

/// Names come from users' files, and need not be valid UTF-8.
std::string text_of(const Json& json);
/// To four decimals, and without a fraction where it has none, so that one frame's counters read as integers.
Json figure(double value);

/// Valid UTF-8 with no control characters, so that it cannot steer a terminal.
std::string printable(std::string_view text);
/// The same for the text or an attribute of HTML or XML.
std::string escaped(std::string_view text);
/// With commas between the thousands.
std::string with_commas(double value, int decimals = 0);

enum class Tone : std::uint8_t { plain, good, bad };

struct Cell {
    std::string text{};
    Json value{};
    Tone tone = Tone::plain;
};

Cell words(std::string_view text, Tone tone = Tone::plain);
Cell number(double value, int decimals = 0);
template <std::integral Whole>
Cell number(Whole value) {
    return number(static_cast<double>(value));
}
/// With its sign.
Cell change(double value, int decimals = 0);
/// JSON gets the share itself.
Cell percent(double share, int decimals = 0);

struct Column {
    std::string_view key;    ///< JSON leaves out a column without one.
    std::string_view title;  ///< People do not see a column without one.
};

struct Table {
    std::vector<Column> columns{};
    std::vector<std::vector<Cell>> rows{};

    /// With only the first `count` rows.
    [[nodiscard]] Table top(std::size_t count) const;
    [[nodiscard]] std::string text() const;
    [[nodiscard]] std::string html() const;
    /// An array with an object for each row.
    [[nodiscard]] Json json() const;
};

std::string_view class_of(Tone tone);

}  // namespace highvane::tools
