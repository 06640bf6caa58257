#include "assets/world/cells.h"

#include "assets/world/overrides.h"
#include "assets/world/values.h"
#include "core/polygon.h"

namespace highvane::files {
namespace {

constexpr std::string_view outside_name = "outside";
constexpr std::size_t max_world_cells = 1'000'000;

Cell read_cell(const Json& json) {
    json.allow_keys(
        {"min", "max", "planes", "position", "yaw", "rotation", "scale", "matrix", "cut_out", "ambient", "fog"});
    Cell cell{.transform = read_transform(json), .name = std::string(json.key())};
    json.at("min").read(cell.box.min);
    json.at("max").read(cell.box.max);
    if (!all(lessThan(to_glm(cell.box.min), to_glm(cell.box.max))))
        json.fail(R"("max" must lie beyond "min" each way)");
    if (json["planes"].items().size() > max_cell_planes)
        json["planes"].fail("there can be at most {}", max_cell_planes);
    for (const Json plane : json["planes"].items()) plane.read(cell.planes.emplace_back());
    json["cut_out"].read(cell.cut_out);
    if (const Json ambient = json["ambient"]) read_color(ambient, cell.ambient.emplace());
    if (const Json fog = json["fog"]) cell.fog = read_fog(fog);
    return cell;
}

}  // namespace

CellPlan::CellPlan(const Json& root) {
    for (const Json json : root["cells"].members()) {
        if (json.key() == outside_name) json.fail("that name stands for all that is in no cell");
        if (!names_.emplace(json.key(), World::cell(cells.size())).second) json.fail("it is given twice");
        cells.push_back(read_cell(json));
    }
}

std::uint32_t CellPlan::place(const CellPlan& nested, const Json& group, const glm::dmat4& matrix, Loader& loader) {
    if (std::max(cells.size() + nested.cells.size(), portals.size() + nested.portals.size()) > max_world_cells)
        group.fail("it takes the world past its limit of {} cells, or as many portals", max_world_cells);
    const auto shift = static_cast<std::uint32_t>(cells.size());
    const std::string prefix = group["name"] ? fmt::format("{}/", group["name"].string()) : "";
    for (Cell cell : nested.cells) {
        cell.name.insert(0, prefix);
        loader.spend(group, 2 * (sizeof cell + cell.name.size()));
        cell.transform = from_glm(matrix * to_glm(cell.transform));
        if (!prefix.empty()) names_.emplace(cell.name, World::cell(cells.size()));
        cells.push_back(std::move(cell));
    }
    for (Portal portal : nested.portals) {
        if (!portal.name.empty()) portal.name.insert(0, prefix);
        loader.spend(group, sizeof portal + portal.name.size() + std::span(portal.corners).size_bytes());
        shift_cells(portal.between, shift);
        for (Position& corner : portal.corners) corner = from_glm(glm::dvec3(matrix * glm::dvec4(to_glm(corner), 1)));
        portals.push_back(std::move(portal));
    }
    return shift;
}

void CellPlan::read_portals(const Json& root) {
    for (const Json json : root["portals"].items()) {
        json.allow_keys({"between", "corners", "open", "name"});
        Portal portal;
        json["name"].read(portal.name);
        json["open"].read(portal.open);
        const Json between = json.at("between");
        if (between.items().size() != 2) between.fail("expected the names of two cells");
        portal.between = {find(between.items()[0]), find(between.items()[1])};
        if (portal.between[0] == portal.between[1]) between.fail("it has the same cell on both sides");
        for (const Json corner : json.at("corners").items()) corner.read(portal.corners.emplace_back());
        const auto place = [&] {
            return portal.name.empty() ? fmt::format(R"({} (between "{}" and "{}"))", json.place(),
                                                     between.items()[0].string(), between.items()[1].string())
                                       : fmt::format(R"({} (the portal "{}"))", json.place(), portal.name);
        };
        with_place(place, [&] { return plane_of_portal(portal.corners); });
        portals.push_back(std::move(portal));
    }
}

std::vector<CellId> CellPlan::named_in(const Json& names) const {
    std::vector<CellId> found;
    for (const Json name : names.items()) found.push_back(find(name));
    return found;
}

CellId CellPlan::find(const Json& name) const {
    if (name.string() == outside_name) return outside;
    if (const auto found = names_.find(name.string()); found != names_.end()) return found->second;
    std::vector<std::string_view> known{outside_name};
    for (const auto& entry : names_) known.emplace_back(entry.first);
    name.fail_unknown("cell", name.string(), known);
}

}  // namespace highvane::files
