#include "reports/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace highvane::tools {
namespace {

std::size_t letters_in(std::string_view text) {
    return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

bool shows_zero(std::string_view digits) {
    return digits.find_first_not_of("0.") == std::string_view::npos;
}

bool holds_numbers(const Table& table, std::size_t column) {
    return std::ranges::any_of(table.rows, [&](const auto& row) { return row[column].value.is_number(); });
}

}  // namespace

std::string text_of(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json figure(double value) {
    constexpr double largest_whole = 1e18;
    if (!std::isfinite(value)) return nullptr;
    if (value == std::floor(value) && std::abs(value) < largest_whole) return static_cast<std::int64_t>(value);
    return std::round(value * 1e4) / 1e4;
}

std::string printable(std::string_view text) {
    const std::string valid = Json::parse(text_of(text));
    std::string shown;
    for (std::size_t at = 0; at < valid.size(); ++at) {
        const auto byte = static_cast<unsigned char>(valid[at]);
        // The second set of control characters takes two bytes.
        const bool wide = byte == 0xC2 && static_cast<unsigned char>(valid[at + 1]) < 0xA0;
        at += wide ? 1 : 0;
        shown += wide || byte < ' ' || byte == 0x7F ? ' ' : valid[at];
    }
    return shown;
}

std::string escaped(std::string_view text) {
    constexpr std::string_view special = "&<>\"'";
    std::string safe;
    for (const char letter : printable(text)) {
        safe +=
            special.find(letter) == std::string_view::npos ? std::string{letter} : fmt::format("&#{};", int{letter});
    }
    return safe;
}

std::string with_commas(double value, int decimals) {
    std::string text = fmt::format("{:.{}f}", std::abs(value), decimals);
    for (std::size_t at = std::min(text.find('.'), text.size()); at > 3;) text.insert(at -= 3, 1, ',');
    return value < 0 && !shows_zero(text) ? '-' + text : text;
}

Cell words(std::string_view text, Tone tone) {
    return {printable(text), text, tone};
}

Cell number(double value, int decimals) {
    return {std::isfinite(value) ? with_commas(value, decimals) : "", figure(value)};
}

Cell change(double value, int decimals) {
    Cell cell = number(value, decimals);
    if (value > 0 && !shows_zero(cell.text)) cell.text.insert(0, 1, '+');
    return cell;
}

Cell percent(double share, int decimals) {
    if (!std::isfinite(share)) return {};
    return {fmt::format("{:.{}f}%", share * 100, decimals), std::round(share * 1e6) / 1e6};
}

std::string_view class_of(Tone tone) {
    return std::array{"", "good", "bad"}.at(static_cast<std::size_t>(tone));
}

Table Table::top(std::size_t count) const {
    return {columns, {rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(std::min(count, rows.size()))}};
}

std::string Table::text() const {
    std::vector<std::string> lines(rows.size() + 1);
    for (std::size_t column = 0; column < columns.size(); ++column) {
        if (columns[column].title.empty()) continue;
        std::vector<std::string_view> texts{columns[column].title};
        for (const auto& row : rows) texts.emplace_back(row[column].text);
        const std::size_t width = letters_in(std::ranges::max(texts, {}, letters_in));
        const bool right = holds_numbers(*this, column);
        for (std::size_t line = 0; line < lines.size(); ++line) {
            const std::size_t gap = width - letters_in(texts[line]);
            lines[line].append(right ? gap : 0, ' ').append(texts[line]).append((right ? 0 : gap) + 2, ' ');
        }
    }
    std::string text;
    for (const std::string& line : lines) text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    return text;
}

std::string Table::html() const {
    std::vector<std::string> lines(rows.size() + 1);
    for (std::size_t column = 0; column < columns.size(); ++column) {
        if (columns[column].title.empty()) continue;
        const std::string_view side = holds_numbers(*this, column) ? "number " : "";
        lines[0] += fmt::format(R"(<th class="{}">{}</th>)", side, escaped(columns[column].title));
        for (std::size_t row = 0; row < rows.size(); ++row) {
            const Cell& cell = rows[row][column];
            lines[row + 1] += fmt::format(R"(<td class="{}{}">{}</td>)", side, class_of(cell.tone), escaped(cell.text));
        }
    }
    std::string html = "<table>\n";
    for (const std::string& line : lines) html += fmt::format("<tr>{}</tr>\n", line);
    return html + "</table>\n";
}

Json Table::json() const {
    Json list = Json::array();
    for (const auto& row : rows) {
        Json& object = list.emplace_back(Json::object());
        for (std::size_t column = 0; column < columns.size(); ++column) {
            if (!columns[column].key.empty()) object[std::string(columns[column].key)] = row[column].value;
        }
    }
    return list;
}

}  // namespace highvane::tools
