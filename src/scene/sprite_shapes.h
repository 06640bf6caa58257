// Where a sprite lies, and what it gets from its ancestors.
#pragma once

#include "core/math.h"
#include "scene/sprite_store.h"

namespace highvane::scene {

constexpr bool stands_in_world(SpriteMode mode) {
    return mode >= SpriteMode::billboard;
}

struct SpriteHeritage {
    SpriteMode mode;
    Vec2 anchor;
    float z;
    float alpha;  ///< 0 if it is hidden.
};

SpriteHeritage heritage_of(const SpriteStore& store, const Sprite& sprite);

/// A parallelogram in a plane whose +Y is up, on the screen too.
struct SpriteShape {
    SpriteMode mode;
    glm::dvec3 origin;  ///< The position of its root, as that was given.
    glm::dvec2 corner;  ///< From there to its top left corner.
    glm::dvec2 across;
    glm::dvec2 down;

    /// How far it reaches from the origin.
    [[nodiscard]] double radius() const {
        return length(corner + (across + down) / 2.0) + std::max(length(across + down), length(across - down)) / 2;
    }
};

/// The cosine and the sine. Quarter turns are exact, so that turned tiles still meet.
inline glm::vec2 direction_at(float degrees) {
    if (degrees == 0) return {1, 0};
    // Adding this leaves a double no digits after the point, and rounds much faster than a call.
    constexpr double rounding = 0x1.8p52;
    const double quarters = degrees * (1.0 / 90) + rounding - rounding;
    const auto angle = static_cast<float>(glm::radians(degrees - quarters * 90));
    const float square = angle * angle;
    // Taylor's series, which within an eighth of a turn are as exact as a float.
    const float sine =
        angle * (1 - square * (1.0F / 6 - square * (1.0F / 120 - square * (1.0F / 5040 - square / 362880))));
    const float cosine = 1 - square * (0.5F - square * (1.0F / 24 - square * (1.0F / 720 - square * (1.0F / 40320))));
    const std::array values{cosine, sine, -cosine, -sine};
    const auto turn = static_cast<std::size_t>(static_cast<std::int64_t>(quarters));
    return {values[(0 - turn) % 4], values[(1 - turn) % 4]};
}

inline glm::dmat2 axes_of(const SpriteTransform& transform) {
    const glm::vec2 right = direction_at(transform.angle);
    const glm::vec2 leaning = transform.skew == 0 ? right : direction_at(transform.angle + transform.skew);
    return {right * transform.scale.x, glm::vec2(-leaning.y, leaning.x) * transform.scale.y};
}

/// Takes a shape in the space of a sprite's parent to that of its root.
void carry_to_root(const SpriteStore& store, std::uint32_t slot, SpriteShape& shape);

inline SpriteShape shape_of(const SpriteStore& store, std::uint32_t slot) {
    const SpriteBody& body = store.bodies[slot];
    const glm::dmat2 axes = axes_of(body.transform);
    const glm::dvec2 across = axes[0] * double{body.size.x};
    const glm::dvec2 down = axes[1] * double{-body.size.y};
    SpriteShape shape{body.mode, to_glm(body.transform.position),
                      across * double{-body.pivot.x} - down * double{body.pivot.y}, across, down};
    if (body.has_parent) carry_to_root(store, slot, shape);
    return shape;
}

/// Around a sprite that is not on the screen, whichever way it turns.
WorldBox box_of(const SpriteShape& shape, const Space& space);

}  // namespace highvane::scene
