#include "scene/cells.h"

#include "core/polygon.h"
#include "scene/checks.h"
#include "scene/limits.h"
#include "scene/state.h"

#include <algorithm>

namespace highvane {
namespace scene {
namespace {

/// The mean of the points where three of its planes meet and none cuts them off. There are none if it is empty.
std::optional<glm::dvec3> middle_of(std::span<const glm::dvec4> planes, double size) {
    glm::dvec4 sum(0);
    for (std::size_t a = 0; a < planes.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            for (std::size_t c = 0; c < b; ++c) {
                const glm::dmat3 normals(planes[a], planes[b], planes[c]);
                if (std::abs(determinant(normals)) < 1e-9) continue;
                const glm::dvec4 point(-glm::dvec3(planes[a].w, planes[b].w, planes[c].w) * inverse(normals), 1);
                const auto keeps = [&](const glm::dvec4& plane) { return dot(plane, point) > -1e-6 * size; };
                if (std::ranges::all_of(planes, keeps)) sum += point;
            }
        }
    }
    return sum.w > 0 ? std::optional(glm::dvec3(sum) / sum.w) : std::nullopt;
}

PlacedCell checked(Cell cell, const Space& space) {
    return within([&] { return named("cell", cell.name); },
                  [&] {
                      const double reach = world_reach_metres * space.units_per_metre;
                      check_each("box.min", cell.box.min, -reach, reach);
                      check_each("box.max", cell.box.max, -reach, reach);
                      if (!all(lessThan(to_glm(cell.box.min), to_glm(cell.box.max))))
                          fail("its box's max must lie beyond its min each way");
                      check(cell.transform, space);
                      if (!is_finite(inverse(to_glm(cell.transform)))) fail("its transform flattens it");
                      if (cell.planes.size() > max_cell_planes)
                          fail("it has {} planes, which is past the limit of {}", cell.planes.size(), max_cell_planes);
                      for (const Vec4& plane : cell.planes) {
                          check_each("a plane", plane, -largest);
                          if (glm::vec3(to_glm(plane)) == glm::vec3(0)) fail("a plane has no direction");
                      }
                      check(Lighting{.ambient = cell.ambient.value_or(Vec3{}), .fog = cell.fog});
                      if (cell.fog && cell.fog->thinning_height) fail("its fog cannot thin with height");
                      PlacedCell placed(cell);
                      if (!(placed.depth_of(placed.middle) > 0)) fail("its planes leave nothing of it");
                      return placed;
                  });
}

/// `check_ends` checks the cells that it names.
template <class Check>
PlacedPortal checked(Portal portal, const Space& space, const Check& check_ends) {
    return within([&] { return named("portal", portal.name); },
                  [&] {
                      check_ends(portal.between);
                      if (portal.between[0] == portal.between[1]) fail("it has the same cell on both sides");
                      for (const Position& corner : portal.corners) check(Transform{.position = corner}, space);
                      return PlacedPortal(portal);
                  });
}

PlacedPortal checked(Portal portal, const State& state) {
    return checked(std::move(portal), state.space, [&](std::span<const CellId> ends) { check_cells(ends, state); });
}

}  // namespace

PlacedCell::PlacedCell(Cell source)
    : cell(std::move(source)), to_world(to_glm(cell.transform)), to_cell(inverse(to_world)) {
    const WorldBox own{to_glm(cell.box.min), to_glm(cell.box.max)};
    const auto add_plane = [&](const glm::dvec4& local) {
        const glm::dvec4 plane = local * to_cell;
        planes.push_back(plane / length(glm::dvec3(plane)));
    };
    for (int axis = 0; axis < 3; ++axis) {
        add_plane({glm::dmat3(1)[axis], -own.min[axis]});
        add_plane({-glm::dmat3(1)[axis], own.max[axis]});
    }
    for (const Vec4& plane : cell.planes) add_plane(to_glm(plane));
    for (int corner = 0; corner < 8; ++corner)
        box.add(glm::dvec3(to_world *
                           glm::dvec4(mix(own.min, own.max, glm::bvec3(corner & 1, corner & 2, corner & 4)), 1)));
    middle = cell.planes.empty() ? box.center() : middle_of(planes, length(box.extent())).value_or(box.center());
}

double PlacedCell::depth_of(const glm::dvec3& point) const {
    double depth = std::numeric_limits<double>::infinity();
    for (const glm::dvec4& plane : planes) depth = std::min(depth, dot(plane, glm::dvec4(point, 1)));
    return depth;
}

bool PlacedCell::meets(const PlacedBox& other, double margin) const {
    const glm::dvec4 center = other.to_world * glm::dvec4(other.box.center(), 1);
    return std::ranges::all_of(planes, [&](const glm::dvec4& plane) {
        const double reach = dot(abs(glm::dvec3(plane) * glm::dmat3(other.to_world)), glm::dvec3(other.box.extent()));
        return dot(plane, center) + reach + margin >= 0;
    });
}

PlacedPortal::PlacedPortal(Portal source) : portal(std::move(source)), plane(plane_of_portal(portal.corners)) {
    for (const Position& corner : portal.corners) box.add(to_glm(corner));
}

glm::dvec4 directed_plane(const State& state, const PlacedPortal& portal) {
    const auto height = [&](CellId id) { return id ? dot(portal.plane, glm::dvec4(state.cells[id].middle, 1)) : 0; };
    return height(portal.portal.between[1]) >= height(portal.portal.between[0]) ? portal.plane : -portal.plane;
}

std::vector<PlacedCell> cells_near(const State& state, const glm::dvec3& eye, double reach, std::size_t most) {
    std::vector<std::pair<double, CellId>> found;
    state.cells.for_each([&](CellId id, const PlacedCell& cell) {
        const double away = distance(eye, clamp(eye, cell.box.min, cell.box.max));
        if (away <= reach) found.emplace_back(away, id);
    });
    std::ranges::sort(found);
    std::vector<PlacedCell> cells;
    for (const auto& [away, id] : std::span(found).first(std::min(most, found.size())))
        cells.push_back(state.cells[id]);
    return cells;
}

void check_cells(std::span<const CellId> cells, const State& state) {
    for (const CellId id : cells) {
        if (id) state.cells.check(id);
    }
}

void check_cells(const World& world, const Space& space) {
    const auto check_names = [&](std::span<const CellId> cells) {
        for (const CellId id : cells) {
            if (id && (id.index >= world.cells.size() || id != World::cell(id.index)))
                fail("the world has no cell {}", id.index);
        }
    };
    for (const Cell& cell : world.cells) checked(cell, space);
    for (const Portal& portal : world.portals) checked(portal, space, check_names);
    for (const WorldInstance& each : world.instances)
        within([&] { return named("instance", each.instance.name); }, [&] { check_names(each.instance.cells); });
    for (const WorldLight& each : world.lights)
        within([&] { return named("light", each.light.name); }, [&] { check_names(each.light.cells); });
}

void add_cells(World& world, Members& members, State& state) {
    std::vector<CellId>& ids = members.cells;
    ids.reserve(world.cells.size());
    for (Cell& cell : world.cells) ids.push_back(state.cells.add(PlacedCell(std::move(cell))));
    const auto rename = [&](std::span<CellId> cells) {
        for (CellId& id : cells) id = id ? ids[id.index] : outside;
    };
    for (WorldInstance& each : world.instances) rename(each.instance.cells);
    for (WorldLight& each : world.lights) rename(each.light.cells);
    for (Portal& portal : world.portals) {
        rename(portal.between);
        members.portals.push_back(state.add(state.portals, PlacedPortal(std::move(portal))));
    }
}

void State::count_uses(std::span<const CellId> named_cells, int change) {
    for (const CellId id : named_cells) {
        if (id) cells.count_users(id, change);
    }
}

void State::count_uses(const PlacedPortal& portal, int change) {
    count_uses(portal.portal.between, change);
}

}  // namespace scene

CellId Scene::add_cell(Cell cell) {
    return state_->cells.add(scene::checked(std::move(cell), space()));
}

void Scene::set_cell(CellId id, Cell cell) {
    scene::PlacedCell placed = scene::checked(std::move(cell), space());
    state_->cells.edit(id) = std::move(placed);
}

const Cell& Scene::cell(CellId id) const {
    return state_->cells[id].cell;
}

std::vector<CellId> Scene::cells() const {
    return state_->cells.ids();
}

CellId Scene::cell_at(const Position& point) const {
    CellId found = outside;
    state_->cells.for_each([&](CellId id, const scene::PlacedCell& cell) {
        if (!found && is_finite(to_glm(point)) && cell.depth_of(to_glm(point)) >= 0) found = id;
    });
    return found;
}

void Scene::remove(CellId id) {
    state_->cells.remove(id);
}

PortalId Scene::add_portal(Portal portal) {
    return state_->add(state_->portals, scene::checked(std::move(portal), *state_));
}

void Scene::set_portal(PortalId id, Portal portal) {
    scene::PlacedPortal placed = scene::checked(std::move(portal), *state_);
    state_->replace(state_->portals.edit(id), std::move(placed));
}

void Scene::set_open(PortalId id, bool open) {
    state_->portals.check(id);
    state_->portals.unlogged(id).portal.open = open;
}

const Portal& Scene::portal(PortalId id) const {
    return state_->portals[id].portal;
}

std::vector<PortalId> Scene::portals() const {
    return state_->portals.ids();
}

void Scene::remove(PortalId id) {
    state_->count_uses(state_->portals.remove(id), -1);
}

}  // namespace highvane
