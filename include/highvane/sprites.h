// Unlit quads: a 2D world, a HUD over a 3D one, or billboards that stand in it.
//
//     const auto atlas = scene.add_texture(highvane::load_image("tiles.png"));
//     const auto hero = scene.add_sprite({.art = {.texture = atlas, .region = highvane::Region{32, 0, 16, 16}}, .z =
//     1}); scene.set_transform(hero, {.position = {4, 2, 0}, .angle = 30});
//
// A higher `z` covers a lower one, and among equals a later sprite covers an earlier. Whatever their images, filters
// and blending, all sprites that are not billboards take one draw.
#pragma once

#include <highvane/instance.h>
#include <highvane/material.h>

#include <cstddef>
#include <cstdint>
#include <optional>

namespace highvane {

/// In one scene. Their corners are numbered within the 24 bits of index that every device offers.
inline constexpr std::size_t max_sprites = 2'000'000;

/// In texels, from an image's top left corner.
struct Region {
    std::uint32_t x = 0, y = 0, width = 0, height = 0;
    bool operator==(const Region&) const = default;
};

/// What a sprite or a particle shows. No texel outside the region, or outside a flipbook's cell, is ever read.
struct Art {
    TextureId texture{};  ///< sRGB, with straight alpha. Without one, a sprite is solid and a particle a soft dot.
    std::optional<Region> region{};  ///< By default, the whole image.
    Flipbook flipbook{};             ///< Cuts the region into cells.
    Filter filter = Filter::linear;  ///< Linear also uses mip levels.
    bool additive = false;
    bool operator==(const Art&) const = default;
};

/// The first two are painted onto the finished picture, with no depth test, fog, exposure or tone map. The other two
/// have all of those, and are drawn far to near among blended surfaces; `z` then only breaks ties.
enum class SpriteMode : std::uint8_t {
    flat,       ///< Seen through the camera, in a plane along +X and the up axis.
    screen,     ///< In pixels from its anchor, with +Y down.
    billboard,  ///< It faces the camera.
    upright,    ///< It turns to the camera about the up axis alone.
};

/// Applies `scale`, `skew`, `angle` and then `position`. Angles are in degrees, anticlockwise as seen from the front.
struct SpriteTransform {
    Position position{};  ///< Of its pivot. A child's lies in its parent's plane, and has only x and y.
    float angle = 0;
    Vec2 scale{1, 1};
    float skew = 0;  ///< Turns its vertical edges alone.
    bool operator==(const SpriteTransform&) const = default;
};

struct Sprite {
    Art art{};
    SpriteTransform transform{};
    Vec2 size{1, 1};         ///< Children do not inherit it. At 0, the sprite only carries them.
    Vec2 pivot{0.5F, 0.5F};  ///< As shares of its size, from the top left corner.
    float z = 0;             ///< Added to its parent's.
    Vec4 tint{1, 1, 1, 1};   ///< Children inherit its alpha.
    bool flip_x = false;
    bool flip_y = false;
    double start = 0;  ///< When its flipbook shows the first cell.
    bool loop = true;  ///< If not, the flipbook holds its first cell before that time, and its last at the end.

    SpriteMode mode = SpriteMode::flat;  ///< With a parent, the parent's applies, and so does its anchor.
    Vec2 anchor{};  ///< For `screen`: as shares of the view, from its top left corner. It is rounded to whole pixels.
    SpriteId parent{};
    bool visible = true;  ///< A hidden sprite hides its children too.
    LayerMask layers = 1;
    std::uint64_t tag = 0;  ///< The host's own; the library only stores it.
    bool operator==(const Sprite&) const = default;
};

}  // namespace highvane
