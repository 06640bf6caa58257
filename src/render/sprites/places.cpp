#include "render/sprites/places.h"

#include "render/tables/grid.h"
#include "scene/bulk.h"
#include "scene/sprite_shapes.h"

namespace highvane::render {
namespace {

/// `up` is the index of the up axis.
template <int up>
SpritePlace place_of_sprite(const scene::SpriteStore& store, std::uint32_t slot, const Grid& grid) {
    const scene::SpriteShape shape = scene::shape_of(store, slot);
    if (scene::stands_in_world(shape.mode)) {
        const ivec3 cell = grid.cell_of(shape.origin);
        const vec2 shift = shape.corner;
        return {cell, shift.x, grid.offset(shape.origin, cell), shift.y, shape.across, shape.down};
    }
    glm::dvec3 corner = shape.origin;
    Vec2 anchor;
    if (shape.mode == SpriteMode::screen) {
        corner = {shape.origin.x, 0, 0};
        corner[up] = -shape.origin.y;
        anchor = scene::heritage_of(store, store.at(slot)).anchor;
    }
    corner.x += shape.corner.x;
    corner[up] += shape.corner.y;
    const ivec3 cell = grid.cell_of(corner);
    corner -= glm::dvec3(cell) * grid.cell_size();

    // Adding this rounds to steps of which a float holds each one up to two cells out. See painted_corner.
    const double rounding = grid.cell_size() * 0x1.8p29;
    const auto snapped = [&](const auto& point) { return point + rounding - rounding; };
    const glm::dvec2 in_plane(corner.x, corner[up]);
    return {cell,
            anchor.x,
            snapped(corner),
            anchor.y,
            snapped(in_plane + shape.across) - snapped(in_plane),
            snapped(in_plane + shape.down) - snapped(in_plane)};
}

template <int up>
void place_all(const scene::State& scene, std::uint32_t first, std::span<SpritePlace> places) {
    scene::in_shares(places.size(), [&, grid = Grid(scene.space)](std::size_t index) {
        places[index] = place_of_sprite<up>(scene.sprites, static_cast<std::uint32_t>(first + index), grid);
    });
}

}  // namespace

void place_sprites(const scene::State& scene, std::uint32_t first, std::span<SpritePlace> places) {
    scene.space.up == UpAxis::y ? place_all<1>(scene, first, places) : place_all<2>(scene, first, places);
}

}  // namespace highvane::render
