// `highvane inspect`: the census of an input. It needs no device.
#include "cli/commands.h"

#include "cli/output.h"
#include "reports/page.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace highvane::tools {
namespace {

std::vector<Cell> bytes_cells(std::uint64_t bytes) {
    return {number(bytes), number(to_mib(bytes), 2)};
}

void add_row(Table& table, std::vector<Cell> cells, const std::vector<Cell>& more) {
    cells.insert(cells.end(), more.begin(), more.end());
    table.rows.push_back(std::move(cells));
}

Table memory_table(const Scene& scene, const Inventory& inventory) {
    std::map<std::string, std::uint64_t> kinds{{"geometry", inventory.geometry_bytes}};
    for (const TextureSummary& texture : inventory.texture_list) kinds[texture.use + " textures"] += texture.bytes;
    for (const TerrainId id : scene.terrains())
        kinds["terrain heights"] += std::span(scene.terrain(id).heights).size_bytes();
    Table table{{{"kind", "memory"}, {"bytes", ""}, {"", "MiB"}}};
    for (const auto& [kind, bytes] : kinds) add_row(table, {words(kind)}, bytes_cells(bytes));
    std::ranges::stable_sort(table.rows, std::greater{},
                             [](const auto& row) { return row[1].value.template get<double>(); });
    return table;
}

Table mesh_table(const Inventory& inventory) {
    Table table{{{"name", "heaviest meshes"},
                 {"placements", "placements"},
                 {"vertices", "vertices"},
                 {"chunks", "chunks"},
                 {"bytes", ""},
                 {"", "MiB"},
                 {"triangles", "triangles at each level"}}};
    for (const MeshSummary& mesh : inventory.mesh_list) {
        add_row(table, {words(mesh.name), number(mesh.placements), number(mesh.vertices), number(mesh.chunks)},
                bytes_cells(mesh.bytes));
        table.rows.back().push_back({fmt::format("{}", fmt::join(mesh.triangles, " ")), mesh.triangles});
    }
    return table;
}

Table texture_table(const Inventory& inventory) {
    Table table{{{"name", "heaviest textures, by user"},
                 {"use", "use"},
                 {"size", "size"},
                 {"compressed", "compressed"},
                 {"bytes", ""},
                 {"", "MiB"}}};
    for (const auto& [name, use, size, compressed, bytes] : inventory.texture_list) {
        add_row(table,
                {words(name),
                 words(use),
                 {fmt::format("{}x{}", size.width, size.height), {size.width, size.height}},
                 {compressed ? "yes" : "no", compressed}},
                bytes_cells(bytes));
    }
    return table;
}

}  // namespace

ExitStatus run(const InspectCommand& command) {
    OutputCheck(command.input).json(command.json);
    Scene scene;
    add_input(scene, load_input(command.input), command.input.name, warn);
    const Inventory inventory = scene.inventory();

    Json json;
    std::string lines;
    for (const auto& [name, count] :
         std::initializer_list<std::pair<const char*, std::uint64_t>>{{"instances", inventory.instances},
                                                                      {"models", inventory.models},
                                                                      {"triangles", inventory.triangles},
                                                                      {"lights", scene.lights().size()}}) {
        json[name] = count;
        lines += fmt::format("{:<11}{}\n", name, count);
    }
    for (const auto& [name, count] :
         {std::pair("meshes", inventory.meshes), std::pair("materials", inventory.materials),
          std::pair("textures", inventory.textures), std::pair("samplers", inventory.samplers)}) {
        json[name] = {{"added", count.added}, {"distinct", count.distinct}};
        lines += fmt::format("{:<11}{}, of which {} distinct\n", name, count.added, count.distinct);
    }
    json.update(Json{{"batches", inventory.batches},
                     {"draw_states", inventory.draw_states},
                     {"geometry_bytes", inventory.geometry_bytes},
                     {"texture_bytes", inventory.texture_bytes}});
    Page page;
    page.lines(lines +
               fmt::format("batches    {}, in {} draw calls a pass\n", inventory.batches, inventory.draw_states));

    Table splits{{{"cause", "what keeps batches apart"},
                  {"placements", "placements"},
                  {"draw_states", "adds draw calls"},
                  {"batches", "adds batches"}}};
    for (const BatchSplit& split : inventory.batch_splits)
        splits.rows.push_back(
            {words(split.cause), number(split.placements), number(split.draw_states), number(split.batches)});
    Table casters{{{"kind", "shadow casters"}, {"placements", "placements"}, {"triangles", "triangles"}}};
    for (const CasterCount& count : inventory.casters)
        casters.rows.push_back({words(count.kind), number(count.placements), number(count.triangles)});

    const auto add = [&](const char* key, const Table& table) {
        constexpr std::size_t most_listed = 10;
        json[key] = table.json();
        page.table(table.top(most_listed));
    };
    add("batch_splits", splits);
    add("casters", casters);
    add("memory", memory_table(scene, inventory));
    add("mesh_list", mesh_table(inventory));
    add("texture_list", texture_table(inventory));
    publish(command.json, text_of(json), page.text());
    return ExitStatus::done;
}

}  // namespace highvane::tools
