#include "render/sprites/table.h"

#include "core/ranges.h"
#include "render/sprites/places.h"
#include "render/tables/grid.h"
#include "render/tables/halves.h"
#include "render/uniforms.h"
#include "scene/sprite_shapes.h"

namespace highvane::render {
namespace {

/// The slots of what was edited or shows a texture that changed, in order.
template <class Stored, class Id, class Thing>
std::vector<std::uint32_t> slots_to_restyle(const scene::Pool<Stored, Id>& pool, Thing Stored::* thing,
                                            scene::Cursor& cursor, const Gallery* changed) {
    std::vector<std::uint32_t> slots = pool.changes().read(cursor);
    if (changed != nullptr) {
        pool.for_each([&](Id id, const Stored& stored) {
            if (changed->stale((stored.*thing).art)) slots.push_back(id.index);
        });
    }
    if (!std::ranges::is_sorted(slots)) std::ranges::sort(slots);
    slots.erase(std::ranges::unique(slots).begin(), slots.end());
    return slots;
}

}  // namespace

SpriteTable::SpriteTable(const Storage& storage, Textures& textures)
    : gallery_(textures),
      emitters_(storage),
      places_(storage.make_buffer(sizeof(SpritePlace))),
      looks_(storage.make_buffer(sizeof(SpriteLook))),
      device_order_(storage.make_buffer(sizeof(uint))),
      device_runs_(storage.make_buffer(sizeof(uvec2))) {}

void SpriteTable::update(gpu::Frame& frame, const Shot& shot) {
    const scene::State& scene = shot.scene;
    const scene::SpriteStore& store = scene.sprites;
    const Gallery* changed = gallery_.forget_changed(shot) ? &gallery_ : nullptr;
    const auto sprites = slots_to_restyle(store.pool, &scene::StoredSprite::sprite, edit_cursor_, changed);
    const auto emitters = slots_to_restyle(scene.emitters, &scene::StoredEmitter::emitter, emitter_cursor_, changed);
    for (const std::uint32_t slot : sprites) {
        if (store.pool.id_at(slot)) gallery_.request(shot, store.at(slot).art);
    }
    for (const std::uint32_t slot : emitters) {
        if (const EmitterId id = scene.emitters.id_at(slot)) gallery_.request(shot, scene.emitters[id].emitter.art);
    }
    gallery_.upload(frame, shot);

    frame.grow(places_, store.bodies.size() * sizeof(SpritePlace));
    frame.grow(looks_, store.bodies.size() * sizeof(SpriteLook));
    restyle(frame, scene, sprites);
    const std::vector<scene::BulkLog::Run> moved = store.moves.read(move_reader_);
    for (const auto [first, count] : moved)
        place_sprites(scene, first, frame.stage<SpritePlace>(places_, first * sizeof(SpritePlace), count));

    billboards_.settle();
    const bool parted_anew = emitters_.update(frame, scene, gallery_, emitters);
    if (painted_.settle() || parted_anew) lay_out_runs(frame);
    if (!sprites.empty() || !moved.empty() || parted_anew) revision_ = frame.number();
}

bool SpriteTable::blends(const Shot& shot) const {
    const Lighting& lighting = shot.scene.lighting;
    return !billboards().empty() || !emitters_.standing().empty() || lighting.rain > 0 || lighting.snow > 0;
}

SpriteLens SpriteTable::lens_of(const Shot& shot, const Eye& eye) const {
    const Grid grid(shot.scene.space);
    const ivec3 cell = grid.cell_of(eye.position);
    return {.cell = cell,
            .cell_size = static_cast<float>(grid.cell_size()),
            .offset = grid.offset(eye.position, cell),
            .layers = eye.layers,
            .vertical = up_vector(shot.scene.space),
            .culls = shot.settings.frustum_culling ? 1U : 0U,
            .pixels = {eye.size.width, eye.size.height},
            .places = places_.address(),
            .looks = looks_.address()};
}

void SpriteTable::restyle(gpu::Frame& frame, const scene::State& scene, std::span<const std::uint32_t> slots) {
    for (auto first = slots.begin(); first != slots.end();) {
        const auto gap = [](std::uint32_t slot, std::uint32_t next) { return next > slot + 1; };
        const auto last = std::min(std::adjacent_find(first, slots.end(), gap), slots.end() - 1);
        for (SpriteLook& look : frame.stage<SpriteLook>(looks_, *first * sizeof(SpriteLook), last + 1 - first))
            look = take_in(scene, *first++);
    }
}

SpriteLook SpriteTable::take_in(const scene::State& scene, std::uint32_t slot) {
    SpriteLook look{};
    PainterOrder::Key key;
    bool stands = false;
    if (const SpriteId id = scene.sprites.pool.id_at(slot)) {
        const auto& [sprite, birth] = scene.sprites.pool[id];
        const scene::SpriteHeritage heritage = scene::heritage_of(scene.sprites, sprite);
        const bool shows = heritage.alpha > 0 && sprite.size.x > 0 && sprite.size.y > 0;
        const double rounds = std::floor(sprite.start / seconds_a_round);
        look = {gallery_.row_of(scene, sprite.art, heritage.mode, shows ? sprite.layers : 0),
                to_halves({vec3(to_glm(sprite.tint)), heritage.alpha}),
                {rounds, sprite.start - rounds * seconds_a_round}};
        look.art.flags |=
            (sprite.flip_x ? art_flips_x : 0) | (sprite.flip_y ? art_flips_y : 0) | (sprite.loop ? art_loops : 0);
        key = {heritage.z, birth};
        stands = scene::stands_in_world(heritage.mode);
        any_solid_ = any_solid_ || (shows && !stands && (look.art.flags & art_is_solid) != 0);
        if (heritage.alpha < 1) look.art.flags &= ~art_is_solid;
    }
    grown_to(facts_, slot) = {look.art.flags, look.art.layers};
    painted_.set(slot, stands ? PainterOrder::Key{} : key);
    billboards_.set(slot, stands ? key : PainterOrder::Key{});
    return look;
}

void SpriteTable::lay_out_runs(gpu::Frame& frame) {
    std::vector<uint> order;
    order.reserve(order_.size());
    runs_.clear();
    std::span<const PainterOrder::Entry> rest = painted_.entries();
    const auto add_run = [&](std::size_t count) {
        const auto first = static_cast<uint>(order.size() / sprites_a_word);
        for (const PainterOrder::Entry& entry : rest.first(count)) order.push_back(entry.slot);
        rest = rest.subspan(count);
        order.resize(round_up(order.size(), sprites_a_word), no_sprite);
        runs_.push_back({first, static_cast<uint>(order.size() / sprites_a_word) - first});
    };
    for (const auto& [key, slot] : emitters_.painted())
        add_run(std::ranges::lower_bound(rest, key, {}, &PainterOrder::Entry::key) - rest.begin());
    if (!rest.empty()) add_run(rest.size());

    // Only the stretch that differs is uploaded.
    frame.grow(device_order_, order.size() * sizeof(uint));
    const auto first = static_cast<std::size_t>(std::ranges::mismatch(order, order_).in1 - order.begin());
    std::size_t end = order.size();
    while (end > first && end <= order_.size() && order[end - 1] == order_[end - 1]) --end;
    order_ = std::move(order);
    frame.upload(device_order_, first * sizeof(uint), std::as_bytes(std::span(order_).subspan(first, end - first)));
    frame.replace<Run>(device_runs_, runs_);
}

}  // namespace highvane::render
