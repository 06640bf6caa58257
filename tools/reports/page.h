// A command's findings for people: as text for the terminal, and as one HTML file that needs no other and runs no
// script. All that it is given is shown as text.
#pragma once

#include <highvane/image.h>

#include "reports/table.h"

#include <span>
#include <string>
#include <string_view>

namespace highvane::tools {

struct Figure {
    const Image* picture = nullptr;  ///< Without one, only the caption shows.
    std::string caption{};
    Tone tone = Tone::plain;
};

class Page {
public:
    explicit Page(std::string_view title = {}) : title_(escaped(title)) {}

    void heading(std::string_view text);
    void paragraph(std::string_view text, Tone tone = Tone::plain);
    /// Lines that are laid out with spaces.
    void lines(std::string_view text);
    /// One without rows is left out, with its heading.
    void table(const Table& table, std::string_view heading = {});

    /// These are in the HTML alone. `columns` figures fit side by side.
    void figures(std::span<const Figure> figures, int columns, std::string_view heading = {});
    /// Markup of the program's own.
    void markup(std::string_view html, std::string_view heading = {});

    [[nodiscard]] const std::string& text() const { return text_; }
    [[nodiscard]] const std::string& body() const { return body_; }
    [[nodiscard]] std::string html() const;

private:
    void add_text(std::string_view text);

    std::string title_;
    std::string text_;
    std::string body_;
};

}  // namespace highvane::tools
