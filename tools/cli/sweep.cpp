// `highvane sweep`: every model and world under a folder, to a table and contact sheets.
#include "cli/commands.h"

#include "checks/gallery.h"
#include "cli/output.h"
#include "measure/refuse.h"
#include "reports/page.h"
#include "reports/pictures.h"

#include <algorithm>
#include <cctype>

namespace highvane::tools {
namespace {

bool is_input(std::string name) {
    for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return name.ends_with(".gltf") || name.ends_with(".glb") || name.ends_with(".world.json");
}

/// Links to folders are not followed, since they may go round in circles. A folder that cannot be listed is named too,
/// and so shows as refused.
void find_inputs(const std::filesystem::path& folder, const std::string& prefix, std::vector<std::string>& names) {
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
        const std::string name = prefix + entry->path().filename().string();
        std::error_code ignored;
        if (!entry->is_directory(ignored)) {
            if (is_input(name)) names.push_back(name);
        } else if (!entry->is_symlink(ignored)) {
            find_inputs(entry->path(), name + '/', names);
        }
    }
    if (error && prefix.empty()) refuse("{}: cannot be listed: {}", folder.string(), error.message());
    if (error) names.push_back(prefix);
}

std::vector<Pinned> scenes_under(const SweepCommand& command) {
    std::vector<std::string> names;
    find_inputs(command.folder, "", names);
    if (names.empty()) refuse("{}: holds no .gltf, .glb or .world.json file", command.folder);
    std::ranges::sort(names);
    std::vector<Pinned> scenes;
    for (const std::string& name : names)
        scenes.emplace_back(Pinned{name, command.stage}).stage.input.name =
            (std::filesystem::path(command.folder) / name).string();
    return scenes;
}

Cell status_of(const Drawing& drawing) {
    if (!drawing.error.empty()) return words("refused", Tone::bad);
    if (!drawing.validation.empty()) return words("invalid", Tone::bad);
    return drawing.counters.instances_drawn == 0 ? words("empty") : words("drawn");
}

Table sweep_table(std::span<const Drawing> drawings) {
    Table table{{{"name", "file"},
                 {"status", "status"},
                 {"instances", "instances"},
                 {"draw_calls", "draw calls"},
                 {"triangles", "triangles"},
                 {"messages", "message"}}};
    for (const Drawing& drawing : drawings) {
        std::vector<std::string> messages = drawing.validation;
        if (!drawing.error.empty()) messages.insert(messages.begin(), drawing.error);
        messages.insert(messages.end(), drawing.warnings.begin(), drawing.warnings.end());
        std::string shown = messages.empty() ? "" : printable(messages.front());
        if (messages.size() > 1) shown += fmt::format(" (and {} more)", messages.size() - 1);
        table.rows.push_back({words(drawing.name),
                              status_of(drawing),
                              number(drawing.instances),
                              number(drawing.counters.draw_calls),
                              number(drawing.counters.triangles),
                              {shown, messages}});
    }
    return table;
}

/// As PNG files, and on the page.
void add_sheets(Page& page, const Gallery& gallery, std::span<const Drawing> drawings, Size size) {
    constexpr std::uint32_t columns = 6;
    constexpr std::size_t tiles_a_sheet = 36;
    constexpr Size most{320, 240};
    const auto sheet_path = [&](std::size_t number) { return gallery.path(fmt::format("sheet-{}.png", number)); };
    std::size_t sheets = 0;
    while (!drawings.empty()) {
        const std::span some = drawings.first(std::min(tiles_a_sheet, drawings.size()));
        drawings = drawings.subspan(some.size());
        std::vector<Image> pictures;
        std::vector<Tile> tiles;
        std::vector<Figure> figures;
        pictures.reserve(some.size());
        for (const Drawing& drawing : some) {
            const Image* picture =
                drawing.error.empty()
                    ? &pictures.emplace_back(shrunk(load_picture(gallery.picture_of(drawing.name)), most))
                    : nullptr;
            if (picture != nullptr) size = picture->size;
            tiles.push_back({picture, drawing.name});
            figures.push_back({picture, drawing.name, status_of(drawing).tone});
        }
        save_png(contact_sheet(tiles, {std::min(size.width, most.width), std::min(size.height, most.height)}, columns),
                 sheet_path(++sheets));
        page.figures(figures, columns);
    }
    // Those of an earlier, longer sweep would mislead.
    for (std::error_code ignored; std::filesystem::remove(sheet_path(++sheets), ignored);) {
    }
}

}  // namespace

ExitStatus run(const SweepCommand& command) {
    configured({}, command.stage);
    const std::vector<Pinned> scenes = scenes_under(command);
    Gallery gallery("sweep", scenes, command.spread);
    OutputCheck check;
    for (const Pinned& scene : scenes) check.input(scene.stage.input);
    check.json(command.json);

    const std::vector<Drawing> drawings = gallery.collect();
    const Table table = sweep_table(drawings);
    const auto bad =
        std::ranges::count_if(drawings, [](const Drawing& drawing) { return status_of(drawing).tone == Tone::bad; });
    Page page("sweep: " + command.folder);
    if (gallery.whole()) add_sheets(page, gallery, drawings, command.stage.view.size);
    page.table(table);
    page.paragraph(fmt::format("{} files, of which {} failed.", drawings.size(), bad),
                   bad > 0 ? Tone::bad : Tone::good);
    const std::string json = text_of({{"files", table.json()}});
    if (gallery.whole()) {
        write_file(gallery.path("index.html"), page.html());
        write_file(gallery.path("results.json"), json);
    }
    gallery.finish();
    publish(command.json, json, page.text());
    return bad > 0 ? ExitStatus::check_failed : ExitStatus::done;
}

}  // namespace highvane::tools
