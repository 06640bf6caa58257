#include "scene/sprite_shapes.h"

namespace highvane::scene {

SpriteHeritage heritage_of(const SpriteStore& store, const Sprite& sprite) {
    SpriteHeritage heritage = sprite.parent ? heritage_of(store, store.pool[sprite.parent].sprite)
                                            : SpriteHeritage{sprite.mode, sprite.anchor, 0, 1};
    heritage.z += sprite.z;
    heritage.alpha *= sprite.visible ? sprite.tint.w : 0;
    return heritage;
}

void carry_to_root(const SpriteStore& store, std::uint32_t slot, SpriteShape& shape) {
    shape.mode = heritage_of(store, store.at(slot)).mode;
    const glm::dvec2 upwards(1, shape.mode == SpriteMode::screen ? -1 : 1);
    while (store.bodies[slot].has_parent) {
        slot = store.at(slot).parent.index;
        const SpriteTransform& parent = store.bodies[slot].transform;
        const glm::dmat2 axes = axes_of(parent);
        shape = {shape.mode, to_glm(parent.position), axes * (shape.corner + glm::dvec2(shape.origin) * upwards),
                 axes * shape.across, axes * shape.down};
    }
}

WorldBox box_of(const SpriteShape& shape, const Space& space) {
    if (stands_in_world(shape.mode)) return {shape.origin - shape.radius(), shape.origin + shape.radius()};
    const glm::dmat2x3 plane(glm::dvec3(1, 0, 0), up_vector(space));
    const glm::dvec3 middle = shape.origin + plane * (shape.corner + (shape.across + shape.down) / 2.0);
    const glm::dvec3 extent = plane * (abs(shape.across) + abs(shape.down)) / 2.0;
    return {middle - extent, middle + extent};
}

}  // namespace highvane::scene
