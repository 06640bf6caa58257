#include "reports/page.h"

#include "reports/pictures.h"

#include <fmt/format.h>

namespace highvane::tools {
namespace {

constexpr std::string_view page_style = R"(
:root { color-scheme: light dark; --faint: #8884; --good: #1a8a3c; --bad: #d93025 }
body { font: 14px/1.5 system-ui, sans-serif; max-width: 1200px; margin: 2em auto; padding: 0 1.5em }
h1 { font-size: 1.6em; overflow-wrap: anywhere } h2 { font-size: 1.3em; margin-top: 1.8em; border-bottom: 2px solid var(--faint) }
h3 { font-size: 1em; margin: 1.6em 0 .4em }
table { border-collapse: collapse; margin: .6em 0 }
th, td { padding: .2em 1.4em .2em 0; text-align: left; vertical-align: top; border-bottom: 1px solid var(--faint) }
th { font-weight: 600; opacity: .7 }
.number { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums }
.good { color: var(--good); font-weight: 600 } .bad { color: var(--bad); font-weight: 600 }
.figures { display: grid; gap: 12px; margin: .6em 0 } figure { margin: 0; overflow-wrap: anywhere }
img { width: 100%; display: block; background: var(--faint) } img.small { image-rendering: pixelated }
figcaption { font-size: .9em } svg { width: 100% } svg text { fill: currentColor; font-size: 12px }
)";

std::string base64_of(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += 3) {
        const std::string_view group = bytes.substr(at, 3);
        std::uint32_t bits = 0;
        for (std::size_t i = 0; i < 3; ++i)
            bits = bits << 8U | (i < group.size() ? static_cast<std::uint8_t>(group[i]) : 0U);
        for (std::size_t i = 0; i < 4; ++i) text += i <= group.size() ? digits[bits >> (18 - 6 * i) & 63U] : '=';
    }
    return text;
}

}  // namespace

void Page::add_text(std::string_view text) {
    if (!text_.empty()) text_ += '\n';
    text_ += text;
}

void Page::heading(std::string_view text) {
    add_text(fmt::format("== {} ==\n", printable(text)));
    body_ += fmt::format("<h2>{}</h2>\n", escaped(text));
}

void Page::paragraph(std::string_view text, Tone tone) {
    add_text(printable(text) + '\n');
    body_ += fmt::format("<p class=\"{}\">{}</p>\n", class_of(tone), escaped(text));
}

void Page::lines(std::string_view text) {
    add_text(text);
    body_ += "<pre>";
    for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1))
        body_ += escaped(text.substr(0, end)) + '\n';
    body_ += "</pre>\n";
}

void Page::table(const Table& table, std::string_view heading) {
    if (table.rows.empty()) return;
    add_text((heading.empty() ? "" : printable(heading) + '\n') + table.text());
    markup(table.html(), heading);
}

void Page::figures(std::span<const Figure> figures, int columns, std::string_view heading) {
    constexpr std::uint32_t page_width = 1200;
    std::string html =
        fmt::format(R"html(<div class="figures" style="grid-template-columns: repeat({}, 1fr)">)html", columns);
    for (const auto& [picture, caption, tone] : figures) {
        html += "<figure>";
        if (picture != nullptr) {
            html += fmt::format(R"(<img class="{}" alt="{}" src="data:image/png;base64,{}">)",
                                picture->size.width * columns * 2 <= page_width ? "small" : "", escaped(caption),
                                base64_of(png_of(*picture)));
        }
        html += fmt::format("<figcaption class=\"{}\">{}</figcaption></figure>\n", class_of(tone), escaped(caption));
    }
    markup(html + "</div>\n", heading);
}

void Page::markup(std::string_view html, std::string_view heading) {
    if (!heading.empty()) body_ += fmt::format("<h3>{}</h3>\n", escaped(heading));
    body_ += html;
}

std::string Page::html() const {
    return fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{0}</title><style>{1}</style></head>
<body><h1>{0}</h1>
{2}</body></html>
)",
                       title_, page_style, body_);
}

}  // namespace highvane::tools
