#include "render/cells/rooms.h"

namespace highvane::render {
namespace {

RoomRow room_row(const scene::PlacedCell& placed, const Grid& grid, uint realm) {
    const Cell& cell = placed.cell;
    RoomRow row{.cell = grid.cell_of(placed.middle),
                .plane_count = static_cast<uint>(placed.planes.size()),
                .ambient = to_glm(cell.ambient.value_or(Vec3{})),
                .flags = (cell.ambient ? room_has_ambient : 0) | (cell.fog ? room_has_fog : 0),
                .realm = realm};
    if (const auto& fog = cell.fog) {
        row.fog_color = to_glm(fog->color);
        row.fog = fog->density ? vec4(0, 0, *fog->density, 0)
                               : vec4(fog->start, 1 / max(fog->end - fog->start, 1e-12F), 0, 0);
    }
    const glm::dvec4 origin(grid.point(row.cell, vec3(0)), 1);
    std::ranges::transform(placed.planes, row.planes.begin(),
                           [&](const glm::dvec4& plane) { return vec4(vec3(plane), dot(plane, origin)); });
    return row;
}

}  // namespace

std::vector<WorldBox> Rooms::update(gpu::Frame& frame, const scene::State& scene) {
    const std::vector<std::uint32_t> cells = scene.cells.changes().read(cell_cursor_);
    const std::vector<std::uint32_t> portals = scene.portals.changes().read(portal_cursor_);
    std::vector<WorldBox> changed;
    if (cells.empty() && portals.empty()) return changed;

    for (const std::uint32_t slot : cells) {
        const CellId id = scene.cells.id_at(slot);
        changed.push_back(cells_.box(slot));
        cells_.set(slot, changed.emplace_back(id ? scene.cells[id].box : WorldBox{}));
    }
    for (const std::uint32_t slot : portals) {
        const PortalId id = scene.portals.id_at(slot);
        const bool outer = id && std::ranges::count(scene.portals[id].portal.between, CellId{}) > 0;
        outer_portals_.set(slot, outer ? scene.portals[id].box : WorldBox{});
    }
    cells_.settle();
    outer_portals_.settle();
    link(scene);

    // What belongs to a cut-out cell depends on its whole realm, and on the portals that leave that.
    for (const auto& [realm, box] : realms_) changed.push_back(box);
    const std::vector<uint> realms = find_realms(scene);
    for (const auto& [realm, box] : realms_) changed.push_back(box);
    flags_ = 0;
    rows_.set(0, {});
    scene.cells.for_each([&](CellId id, const scene::PlacedCell& cell) {
        rows_.set(room_of(id), room_row(cell, grid_, realms[room_of(id)]));
        flags_ |= rows_[room_of(id)].flags;
    });
    rows_.upload(frame);
    std::erase_if(changed, [](const WorldBox& box) { return box.empty(); });
    return changed;
}

void Rooms::link(const scene::State& scene) {
    portals_.assign(1, {});
    scene.cells.for_each([&](CellId id, const scene::PlacedCell&) { grown_to(portals_, room_of(id)); });
    scene.portals.for_each([&](PortalId id, const scene::PlacedPortal& placed) {
        const std::array rooms{room_of(placed.portal.between[0]), room_of(placed.portal.between[1])};
        grown_to(doorways_, id.index) = {rooms, scene::directed_plane(scene, placed)};
        for (const uint room : rooms) portals_[room].push_back(id.index);
    });
}

std::vector<uint> Rooms::find_realms(const scene::State& scene) {
    std::vector<uint> realms(portals_.size());
    realms_.clear();
    crossings_.clear();
    scene.cells.for_each([&](CellId id, const scene::PlacedCell& first) {
        const uint realm = room_of(id);
        if (!first.cell.cut_out || realms[realm] != 0) return;
        realms[realm] = realm;
        for (std::vector<uint> waiting{realm}; !waiting.empty();) {
            const uint room = waiting.back();
            waiting.pop_back();
            realms_[realm].add(cell_in(scene, room).box);
            for (const std::uint32_t portal : portals_[room]) {
                const uint next = doorways_[portal].rooms[0] + doorways_[portal].rooms[1] - room;
                if (next == 0 || !cell_in(scene, next).cell.cut_out) {
                    crossings_.push_back(portal);
                } else if (std::exchange(realms[next], realm) == 0) {
                    waiting.push_back(next);
                }
            }
        }
    });
    return realms;
}

}  // namespace highvane::render
