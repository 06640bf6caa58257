#include "assets/gltf/uri.h"

#include <array>
#include <charconv>

namespace highvane::files {
namespace {

constexpr std::uint8_t base64_filler = 64;
constexpr std::uint8_t base64_invalid = 65;

constexpr auto base64_values = [] {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::uint8_t, 256> values{};
    values.fill(base64_invalid);
    for (std::uint8_t value = 0; const char digit : digits) values[digit] = value++;
    values['-'] = values['+'];
    values['_'] = values['/'];
    for (const char filler : std::string_view("= \t\r\n")) values[filler] = base64_filler;
    return values;
}();

Bytes decode_base64(std::string_view text) {
    Bytes bytes;
    bytes.reserve(text.size() / 4 * 3 + 2);
    std::uint32_t bits = 0;
    std::uint32_t bit_count = 0;
    for (const char digit : text) {
        const std::uint8_t value = base64_values[static_cast<std::uint8_t>(digit)];
        if (value == base64_filler) continue;
        if (value == base64_invalid) unreadable("the data URI holds a character that is not base64");
        bits = bits << 6U | value;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            bytes.push_back(static_cast<std::uint8_t>(bits >> bit_count));
        }
    }
    return bytes;
}

}  // namespace

std::string decode_escapes(std::string_view text) {
    std::string decoded;
    for (std::size_t i = 0; i < text.size(); ++i) {
        auto letter = static_cast<std::uint8_t>(text[i]);
        if (letter == '%' && text.size() - i > 2) {
            const char* digits = &text[i + 1];
            std::uint8_t escaped = 0;
            if (std::from_chars(digits, digits + 2, escaped, 16).ptr == digits + 2) {
                letter = escaped;
                i += 2;
            }
        }
        decoded += static_cast<char>(letter);
    }
    return decoded;
}

Bytes decode_data_uri(std::string_view uri) {
    const std::size_t comma = uri.find(',');
    if (comma == std::string_view::npos) unreadable("the data URI has no comma before its content");
    const std::string_view content = uri.substr(comma + 1);
    const bool is_base64 = uri.substr(0, comma).ends_with(";base64");
    if (is_base64 && content.find('%') == std::string_view::npos) return decode_base64(content);
    const std::string decoded = decode_escapes(content);
    return is_base64 ? decode_base64(decoded) : Bytes(decoded.begin(), decoded.end());
}

}  // namespace highvane::files
