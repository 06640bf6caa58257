// What a scene accepts of sprites and emitters. See checks.h.
#pragma once

#include <highvane/world.h>

namespace highvane::scene {

struct State;

void check(const SpriteTransform& transform, const Space& space);
void check_tint(const Vec4& tint);
/// In these two, `image` is that of its texture, or null.
void check(const Sprite& sprite, const Image* image, const Space& space);
void check(const Emitter& emitter, const Image* image, const Space& space);
/// Null for an empty handle.
const Image* image_of(const Art& art, const State& state);

void check_room_for_sprites(std::size_t more, const State& state);
/// `depth` is that of the longest line of sprites that one is part of.
void check_sprite_depth(std::size_t depth);
/// That all art that uses a texture fits the image that is to replace its own.
void check_art_fits(TextureId texture, const Image& image, const State& state);

void check_images_of_art(const World& world);
void check_sprites_and_emitters(const World& world, const State& state);

}  // namespace highvane::scene
