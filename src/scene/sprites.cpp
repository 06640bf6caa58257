// Adding, editing and removing sprites and emitters. Each call checks everything first.
#include <highvane/scene.h>

#include "scene/bulk.h"
#include "scene/checks.h"
#include "scene/hierarchy.h"
#include "scene/limits.h"
#include "scene/rollback.h"
#include "scene/sprite_checks.h"

#include <atomic>

namespace highvane {
namespace {

using scene::SpriteStore;

template <class Check>
void naming_sprite(SpriteId id, const Check& check) {
    scene::within([&] { return id ? fmt::format("sprite {}", id.index) : "sprite"; }, check);
}

std::size_t generations_below(const SpriteStore& store, std::uint32_t slot) {
    std::size_t below = 0;
    scene::for_each_link(store.children, slot,
                         [&](std::uint32_t child) { below = std::max(below, generations_below(store, child) + 1); });
    return below;
}

/// `id` is empty for a sprite that is yet to be added.
void check_sprite_in_scene(SpriteId id, const Sprite& sprite, const scene::State& state) {
    scene::check(sprite, scene::image_of(sprite.art, state), state.space);
    const SpriteStore& store = state.sprites;
    if (!sprite.parent || (id && store.pool[id].sprite.parent == sprite.parent)) return;
    std::size_t depth = 1 + (id ? generations_below(store, id.index) : 0);
    for (SpriteId above = sprite.parent; above; above = store.pool[above].sprite.parent, ++depth) {
        if (above == id) fail("its parent, sprite {}, is itself or lies below it", sprite.parent.index);
    }
    scene::check_sprite_depth(depth);
}

/// Calls `visit(slot)` for each.
template <class Visit>
void for_each_descendant(const SpriteStore& store, std::uint32_t slot, const Visit& visit) {
    scene::for_each_link(store.children, slot, [&](std::uint32_t child) {
        visit(child);
        for_each_descendant(store, child, visit);
    });
}

void log_move_of_descendants(SpriteStore& store, std::uint32_t slot) {
    for_each_descendant(store, slot, [&](std::uint32_t below) { store.moves.touch(below); });
}

Sprite& edit_with_descendants(SpriteStore& store, SpriteId id) {
    for_each_descendant(store, id.index, [&](std::uint32_t below) { store.pool.edit(store.pool.id_at(below)); });
    return store.pool.edit(id).sprite;
}

void store_body(SpriteStore& store, SpriteId id, const Sprite& sprite) {
    store.bodies[id.index] = {sprite.transform, sprite.size, sprite.pivot, sprite.mode,
                              static_cast<bool>(sprite.parent)};
    store.generations[id.index] = id.generation;
    store.moves.touch(id.index);
}

/// Almost every value passes these. One that fails needs the full check.
bool is_plainly_within(const Position& position, double reach) {
    return std::abs(position.x) + std::abs(position.y) + std::abs(position.z) < reach;
}
bool is_plainly_within(const SpriteTransform& it, double reach) {
    return is_plainly_within(it.position, reach) &&
           std::abs(it.angle) + std::abs(it.scale.x) + std::abs(it.scale.y) + std::abs(it.skew) < scene::largest / 2;
}

/// `Value` is a whole transform, or its position.
template <class Value>
void move_sprites(scene::State& state, std::span<const SpriteId> ids, std::span<const Value> values) {
    SpriteStore& store = state.sprites;
    scene::check_counts(ids.size(), values.size(), "sprites");
    const std::span<const std::uint32_t> generations = store.generations;
    const double reach = scene::world_reach_metres * state.space.units_per_metre;
    // Threads can share the work only if no sprite is named twice, which rising slots prove.
    std::atomic<bool> rising = true;
    scene::in_shares(ids.size(), [&](std::size_t i) {
        const SpriteId id = ids[i];
        if (!id || id.index >= generations.size() || generations[id.index] != id.generation) store.pool.check(id);
        if (i > 0 && ids[i - 1].index >= id.index && rising.load(std::memory_order_relaxed)) rising = false;
        if (!is_plainly_within(values[i], reach))
            naming_sprite(id, [&] { scene::check(SpriteTransform{values[i]}, state.space); });
    });

    store.moves.begin_edit(ids);
    const auto write = [&](std::size_t first, std::size_t end) {
        for (std::size_t i = first; i != end; ++i) {
            SpriteTransform& transform = store.bodies[ids[i].index].transform;
            if constexpr (std::is_same_v<Value, Position>) {
                transform.position = values[i];
            } else {
                transform = values[i];
            }
            store.moves.stamp(ids[i].index);
        }
    };
    rising ? scene::in_ranges(ids.size(), write) : write(0, ids.size());
    if (store.children.empty()) return;
    for (const SpriteId id : ids) log_move_of_descendants(store, id.index);
}

/// `value_at(i)` gives the value for `ids[i]`.
template <class Value, class ValueAt, class Check>
void restyle_sprites(SpriteStore& store, std::span<const SpriteId> ids, Value Sprite::* member, const ValueAt& value_at,
                     const Check& check) {
    for (std::size_t i = 0; i < ids.size(); ++i) {
        store.pool.check(ids[i]);
        naming_sprite(ids[i], [&] { check(value_at(i)); });
    }
    for (std::size_t i = 0; i < ids.size(); ++i) {
        if (store.pool[ids[i]].sprite.*member != value_at(i))
            edit_with_descendants(store, ids[i]).*member = value_at(i);
    }
}

}  // namespace

void scene::State::count_uses(const Art& art, int change) {
    if (art.texture) textures.count_users(art.texture, change);
}

SpriteId scene::State::add_sprite(const Sprite& sprite) {
    grown_to(sprites.bodies, sprites.pool.next_slot());
    grown_to(sprites.generations, sprites.pool.next_slot());
    sprites.moves.make_room_for(sprites.pool.next_slot());
    const SpriteId id = sprites.pool.add({sprite, ++sprites.births});
    count_uses(sprite.art, 1);
    store_body(sprites, id, sprite);
    relink(sprites.children, id.index, {}, sprite.parent);
    return id;
}

void scene::State::remove(SpriteId id) {
    const Sprite gone = sprites.pool.remove(id).sprite;
    count_uses(gone.art, -1);
    relink(sprites.children, id.index, gone.parent, {});
    sprites.bodies[id.index] = {};
    sprites.generations[id.index] = 0;
}

EmitterId scene::State::add_emitter(Emitter emitter) {
    const EmitterId id = emitters.add({std::move(emitter), ++sprites.births});
    count_uses(emitters[id].emitter.art, 1);
    return id;
}

SpriteId Scene::add_sprite(const Sprite& sprite) {
    scene::check_room_for_sprites(1, *state_);
    naming_sprite({}, [&] { check_sprite_in_scene({}, sprite, *state_); });
    return scene::all_or_nothing(*this, *state_, [&] { return state_->add_sprite(sprite); });
}

std::vector<SpriteId> Scene::add_sprites(std::span<const Sprite> sprites) {
    scene::check_room_for_sprites(sprites.size(), *state_);
    for (const Sprite& sprite : sprites) {
        scene::within([&] { return fmt::format("sprites[{}]", &sprite - sprites.data()); },
                      [&] { check_sprite_in_scene({}, sprite, *state_); });
    }
    std::vector<SpriteId> ids;
    ids.reserve(sprites.size());
    scene::all_or_nothing(*this, *state_, [&] {
        for (const Sprite& sprite : sprites) ids.push_back(state_->add_sprite(sprite));
    });
    return ids;
}

void Scene::set_sprite(SpriteId id, const Sprite& sprite) {
    state_->sprites.pool.check(id);
    naming_sprite(id, [&] { check_sprite_in_scene(id, sprite, *state_); });
    scene::relink(state_->sprites.children, id.index, state_->sprites.pool[id].sprite.parent, sprite.parent);
    Sprite& stored = edit_with_descendants(state_->sprites, id);
    state_->replace(stored.art, sprite.art);
    store_body(state_->sprites, id, stored = sprite);
    log_move_of_descendants(state_->sprites, id.index);
}

void Scene::set_transform(SpriteId id, const SpriteTransform& transform) {
    move_sprites<SpriteTransform>(*state_, {&id, 1}, {&transform, 1});
}

void Scene::set_transforms(std::span<const SpriteId> ids, std::span<const SpriteTransform> transforms) {
    move_sprites(*state_, ids, transforms);
}

void Scene::set_positions(std::span<const SpriteId> ids, std::span<const Position> positions) {
    move_sprites(*state_, ids, positions);
}

void Scene::set_z(std::span<const SpriteId> ids, std::span<const float> z) {
    scene::check_counts(ids.size(), z.size(), "sprites");
    restyle_sprites(
        state_->sprites, ids, &Sprite::z, [&](std::size_t i) { return z[i]; },
        [](float value) { scene::check_range("z", value, -scene::largest); });
}

void Scene::set_tints(std::span<const SpriteId> ids, std::span<const Vec4> tints) {
    scene::check_counts(ids.size(), tints.size(), "sprites");
    restyle_sprites(state_->sprites, ids, &Sprite::tint, [&](std::size_t i) { return tints[i]; }, scene::check_tint);
}

void Scene::set_visible(std::span<const SpriteId> ids, bool visible) {
    restyle_sprites(state_->sprites, ids, &Sprite::visible, [&](std::size_t) { return visible; }, [](bool) {});
}

Sprite Scene::sprite(SpriteId id) const {
    Sprite whole = state_->sprites.pool[id].sprite;
    whole.transform = state_->sprites.bodies[id.index].transform;
    return whole;
}

std::vector<SpriteId> Scene::sprites() const {
    return state_->sprites.pool.ids();
}

void Scene::remove(SpriteId id) {
    remove(std::span<const SpriteId>(&id, 1));
}

void Scene::remove(std::span<const SpriteId> ids) {
    SpriteStore& store = state_->sprites;
    for (const SpriteId id : scene::checked_for_removal(store.pool, store.children, ids)) state_->remove(id);
}

EmitterId Scene::add_emitter(Emitter emitter) {
    scene::check(emitter, scene::image_of(emitter.art, *state_), space());
    return state_->add_emitter(std::move(emitter));
}

void Scene::set_emitter(EmitterId id, Emitter emitter) {
    scene::check(emitter, scene::image_of(emitter.art, *state_), space());
    Emitter& stored = state_->emitters.edit(id).emitter;
    state_->replace(stored.art, emitter.art);
    stored = std::move(emitter);
}

const Emitter& Scene::emitter(EmitterId id) const {
    return state_->emitters[id].emitter;
}

std::vector<EmitterId> Scene::emitters() const {
    return state_->emitters.ids();
}

void Scene::remove(EmitterId id) {
    state_->count_uses(state_->emitters.remove(id).emitter.art, -1);
}

}  // namespace highvane
