#include "scene/sprite_checks.h"

#include "scene/checks.h"
#include "scene/emission.h"
#include "scene/hierarchy.h"
#include "scene/limits.h"
#include "scene/sprite_shapes.h"

namespace highvane::scene {
namespace {

/// The device holds colours as halves.
constexpr double brightest_tint = 65504;
constexpr double shortest_time = 1e-6;
/// Ages are floats, which still resolve a frame at this one.
constexpr double longest_life = 100'000;

void check_art(const Art& art, const Image* image) {
    if (art.filter > Filter::linear) fail("its filter is not a Filter");
    check_range("flipbook.frames_per_second", art.flipbook.frames_per_second);
    if (image == nullptr && art.region) fail("it has a region, but no image");
    const Size size = image != nullptr ? image->size : Size{1, 1};
    const auto [x, y, width, height] = art.region.value_or(Region{0, 0, size.width, size.height});
    if (width == 0 || height == 0) fail("its region is empty");
    if (std::uint64_t{x} + width > size.width || std::uint64_t{y} + height > size.height)
        fail("its region, {}x{} at {},{}, reaches past its image of {}x{}", width, height, x, y, size.width,
             size.height);
    check_range("flipbook.columns", art.flipbook.columns, 1, width);
    check_range("flipbook.rows", art.flipbook.rows, 1, height);
}

void check_placing(const auto& thing) {
    if (thing.mode > SpriteMode::upright) fail("its mode is not a SpriteMode");
    check_each("anchor", thing.anchor, -1000, 1000);
    check_range("z", thing.z, -largest);
}

void check_births(const Emitter& emitter) {
    if (emitter.rate > max_particle_rate)
        fail("its rate of {} is past the limit of {} particles a second", emitter.rate, max_particle_rate);
    check_range("rate", emitter.rate, 0, max_particle_rate);
    check_range("start", emitter.start.value_or(0), -largest);
    check_range("stop", emitter.stop.value_or(largest), emitter.start.value_or(-largest));
    check_interval("lifetime", emitter.lifetime, shortest_time, longest_life);
    if (emitter.bursts.size() > max_bursts)
        fail("it has {} bursts, which is past the limit of {}", emitter.bursts.size(), max_bursts);
    for (const Burst& burst : emitter.bursts) {
        check_range("a burst's time", burst.time);
        if (burst.interval != 0) check_range("a burst's interval", burst.interval, shortest_time);
    }
    if (const double alive = most_alive(emitter); alive > max_particles) {
        fail("its rate, bursts and lifetime keep up to {:.0f} particles alive, which is past the limit of {}", alive,
             max_particles);
    }
}

void check_flight(const Emitter& emitter, const Space& space) {
    scene::check(Transform{emitter.position, emitter.rotation}, space);
    if (emitter.shape > EmitterShape::shell) fail("its shape is not an EmitterShape");
    check_each("extent", emitter.extent);
    check_each("direction", emitter.direction, -largest);
    if (!std::isnormal(length(launch_direction(emitter, space))))
        fail("direction is zero{}", stands_in_world(emitter.mode) ? "" : " in its plane");
    check_interval("speed", emitter.speed, 0, largest);
    check_range("spread", emitter.spread, 0, 180);
    check_range("outward", emitter.outward, -largest);
    check_each("gravity", emitter.gravity, -largest);
    check_range("drag", emitter.drag, 0, 1 / shortest_time);
    check_range("wind", emitter.wind, 0, 1000);
    check_range("flutter", emitter.flutter);
    check_each("motion", emitter.motion, -largest);
}

void check_looks(const Emitter& emitter) {
    if (emitter.keys.empty() || emitter.keys.size() > max_particle_keys)
        fail("it has {} keys, and must have from 1 to {}", emitter.keys.size(), max_particle_keys);
    for (float before = 0; const ParticleKey& key : emitter.keys) {
        within([&] { return fmt::format("keys[{}]", &key - emitter.keys.data()); },
               [&] {
                   check_range("life", key.life, std::exchange(before, key.life), 1);
                   check_range("size", key.size);
                   check_each("color", key.color, 0, brightest_tint);
                   check_range("alpha", key.color.w, 0, 1);
               });
    }
    check_interval("scale", emitter.scale, 0, largest);
    check_interval("angle", emitter.angle, -largest, largest);
    check_interval("spin", emitter.spin, -largest, largest);
    check_range("stretch", emitter.stretch, 0, longest_life);
    check_range("softness", emitter.softness);
    if (!stands_in_world(emitter.mode) && (emitter.lit || emitter.softness > 0))
        fail("only billboards can be lit or soft; they serve under an orthographic camera too");
}

template <class Thing, class Check>
void check_list(std::string_view name, const std::vector<Thing>& things, const Check& check_one) {
    for (const Thing& each : things)
        within([&] { return fmt::format("{}[{}]", name, &each - things.data()); }, [&] { check_one(each); });
}

}  // namespace

void check(const SpriteTransform& transform, const Space& space) {
    check(Transform{.position = transform.position}, space);
    check_range("angle", transform.angle, -largest);
    check_each("scale", transform.scale, -largest);
    check_range("skew", transform.skew, -largest);
}

void check_tint(const Vec4& tint) {
    check_each("tint", tint, 0, brightest_tint);
    check_range("alpha", tint.w, 0, 1);
}

void check(const Sprite& sprite, const Image* image, const Space& space) {
    check_art(sprite.art, image);
    check(sprite.transform, space);
    check_each("size", sprite.size);
    check_each("pivot", sprite.pivot, -largest);
    check_tint(sprite.tint);
    check_range("start", sprite.start, -largest);
    check_placing(sprite);
}

void check(const Emitter& emitter, const Image* image, const Space& space) {
    within([&] { return named("emitter", emitter.name); },
           [&] {
               check_art(emitter.art, image);
               check_placing(emitter);
               check_births(emitter);
               check_flight(emitter, space);
               check_looks(emitter);
           });
}

const Image* image_of(const Art& art, const State& state) {
    return art.texture ? state.textures[art.texture].get() : nullptr;
}

void check_room_for_sprites(std::size_t more, const State& state) {
    if (const std::size_t count = state.sprites.pool.size() + more; count > max_sprites)
        fail("the scene would have {} sprites, which is past the limit of {}", count, max_sprites);
}

void check_sprite_depth(std::size_t depth) {
    if (depth > max_hierarchy_depth)
        fail("its hierarchy would be {} deep, which is past the limit of {}", depth, max_hierarchy_depth);
}

void check_art_fits(TextureId texture, const Image& image, const State& state) {
    const Size before = state.textures[texture]->size;
    if (image.size.width >= before.width && image.size.height >= before.height) return;
    const auto check_user = [&](std::string_view noun, std::uint32_t slot, const Art& art) {
        if (art.texture != texture) return;
        within([&] { return fmt::format("texture {} is shown by {} {}", texture.index, noun, slot); },
               [&] { check_art(art, &image); });
    };
    state.sprites.pool.for_each(
        [&](SpriteId id, const StoredSprite& each) { check_user("sprite", id.index, each.sprite.art); });
    state.emitters.for_each(
        [&](EmitterId id, const StoredEmitter& each) { check_user("emitter", id.index, each.emitter.art); });
}

void check_images_of_art(const World& world) {
    const auto check_image = [](const auto& each) {
        if (each.image) check_texture(*each.image);
    };
    check_list("sprites", world.sprites, check_image);
    check_list("emitters", world.emitters, check_image);
}

void check_sprites_and_emitters(const World& world, const State& state) {
    check_room_for_sprites(world.sprites.size(), state);
    check_images_of_art(world);
    const auto shown = [&](const SharedImage& image, const Art& art) {
        return image ? image.get() : image_of(art, state);
    };
    std::vector<std::size_t> depths;
    check_list("sprites", world.sprites, [&](const WorldSprite& each) {
        check(each.sprite, shown(each.image, each.sprite.art), state.space);
        if (each.parent && *each.parent >= depths.size()) fail("its parent, {}, must come before it", *each.parent);
        check_sprite_depth(depths.emplace_back(each.parent ? depths[*each.parent] + 1 : 1));
    });
    check_list("emitters", world.emitters, [&](const WorldEmitter& each) {
        check(each.emitter, shown(each.image, each.emitter.art), state.space);
    });
}

}  // namespace highvane::scene
