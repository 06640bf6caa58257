#include "render/sprites/emitters.h"

#include "render/sprites/quads.h"
#include "render/sprites/weather.h"
#include "scene/emission.h"
#include "scene/sprite_shapes.h"

namespace highvane::render {
namespace {

static_assert(most_keys == max_particle_keys && most_series == scene::max_series &&
              shell_shape == static_cast<uint>(EmitterShape::shell));

std::array<vec4, 3> aim_of(const scene::Flight& flight) {
    const vec3 ahead = flight.direction;
    const vec3 normal = 1.0F - flight.freedom;
    if (normal != vec3(0)) return {vec4(cross(normal, ahead), 0), vec4(0), vec4(ahead, 0)};
    const vec3 side = normalize(cross(std::abs(ahead.x) < 0.7F ? vec3(1, 0, 0) : vec3(0, 1, 0), ahead));
    return {vec4(side, 0), vec4(cross(ahead, side), 0), vec4(ahead, 0)};
}

EmitterRecord record_of_emitter(const Emitter& emitter, const ArtRow& art, const scene::State& scene) {
    const scene::Flight flight = scene::flight_of(emitter, scene.lighting.wind, scene.space);
    const auto ends = [](const Interval& interval) { return vec2(interval.low, interval.high); };
    const vec2 cell =
        vec2(art.extent & 0xFFFFU, art.extent >> 16U) / vec2(emitter.art.flipbook.columns, emitter.art.flipbook.rows);
    EmitterRecord record{.art = art,
                         .aim = aim_of(flight),
                         .push = flight.push,
                         .drag = emitter.drag,
                         .motion = flight.motion,
                         .flutter = emitter.flutter,
                         .freedom = flight.freedom,
                         .shape_kind = static_cast<uint>(emitter.shape),
                         .reach_center = flight.reach.center(),
                         .spread = glm::radians(emitter.spread),
                         .reach_extent = flight.reach.extent(),
                         .outward = emitter.outward,
                         .lifetime = ends(emitter.lifetime),
                         .speed = ends(emitter.speed),
                         .scale = ends(emitter.scale),
                         .angle = radians(ends(emitter.angle)),
                         .spin = radians(ends(emitter.spin)),
                         .proportions = cell / max(cell.x, cell.y),
                         .anchor = to_glm(emitter.anchor),
                         .stretch = emitter.stretch,
                         .softness = emitter.softness};
    record.art.flags |= art_is_round;
    for (int axis = 0; axis < 3; ++axis) record.shape.at(axis) = {flight.shape[axis], flight.extent[axis] > 0 ? 1 : 0};
    for (const ParticleKey& key : emitter.keys) {
        record.colors.at(record.key_count) = to_glm(key.color);
        record.lives_and_sizes.at(record.key_count++) = {key.life, key.size};
    }
    return record;
}

ParticleStyle style_of(const Emitter& emitter) {
    return {emitter.softness > 0, emitter.lit};
}

/// `origin` is from the eye that `to_clip` belongs to.
bool reach_in_sight(const EmitterRecord& record, const vec3& origin, const mat4& to_clip, const vec2& pixels) {
    const uint mode = record.art.flags & mode_bits;
    // A particle that was widened may reach a little further.
    const vec2 margin = pixels / (pixels + 2 * least_particle_pixels);
    uint sides = ~0U;
    for (uint corner = 0; corner < 8 && sides != 0; ++corner) {
        const vec3 point =
            origin + record.reach_center + record.reach_extent * (vec3(quad_corner(corner), corner / 4) * 2.0F - 1.0F);
        vec4 clip = mode == flat_mode ? clip_of_painted(to_clip, point) : to_clip * vec4(point, 1);
        if (mode == screen_mode) clip = clip_on_screen(pixels, record.anchor, point);
        sides &= sides_passed(clip * vec4(margin, 1, 1));
    }
    return sides == 0;
}

void set_series(EmitterRecord& record, const Emitter& emitter, double time) {
    for (uint salt = emitter.seed * most_series; const scene::LiveSeries& series : scene::alive_at(emitter, time)) {
        ++salt;
        if (series.births == 0) continue;
        record.count += series.births * series.each;
        record.series.at(record.series_count++) = {record.count,
                                                   static_cast<uint>(series.oldest) * series.each,
                                                   series.each,
                                                   salt,
                                                   static_cast<float>(series.age),
                                                   static_cast<float>(series.step)};
    }
}

}  // namespace

bool Emitters::update(gpu::Frame& frame, const scene::State& scene, const Gallery& gallery,
                      std::span<const std::uint32_t> edited) {
    std::uint32_t quads = scene.lighting.rain > 0 || scene.lighting.snow > 0 ? most_weather_particles : 0;
    for (const std::uint32_t slot : edited) {
        PainterOrder::Key key;
        bool stands = false;
        if (const EmitterId id = scene.emitters.id_at(slot)) {
            const auto& [emitter, birth] = scene.emitters[id];
            grown_to(records_, slot) =
                record_of_emitter(emitter, gallery.row_of(scene, emitter.art, emitter.mode, emitter.layers), scene);
            quads = std::max(quads, static_cast<std::uint32_t>(scene::most_alive(emitter)));
            key = {emitter.z, birth};
            stands = scene::stands_in_world(emitter.mode);
            if (stands) styles_.insert(style_of(emitter));
        }
        painted_.set(slot, stands ? PainterOrder::Key{} : key);
        standing_.set(slot, stands ? key : PainterOrder::Key{});
    }
    if (std::exchange(wind_, scene.lighting.wind) != scene.lighting.wind) {
        scene.emitters.for_each([&](EmitterId id, const scene::StoredEmitter& stored) {
            records_[id.index] = record_of_emitter(stored.emitter, records_[id.index].art, scene);
        });
    }
    make_room(frame, quads);
    if (standing_.settle() && standing().empty()) styles_.clear();
    return painted_.settle();
}

void Emitters::make_room(gpu::Frame& frame, std::uint32_t quads) {
    if (quads <= quads_) return;
    constexpr std::size_t quad_bytes = indices_a_quad * sizeof(uint);
    frame.grow(indices_, quads * quad_bytes);
    list_quads(frame.stage<uint>(indices_, quads_ * quad_bytes, (quads - quads_) * indices_a_quad),
               [first = quads_](std::size_t index) { return static_cast<uint>(first + index); });
    quads_ = quads;
}

uint zone_around(const scene::State& scene, Zones& zones, const glm::dvec3& center, const vec3& extent) {
    glm::dmat4 to_world(1);
    to_world[3] = {center, 1};
    return zones.around(scene, {{-extent, extent}, to_world}) >> zone_shift;
}

void SeenEmitters::clear(const Shot& shot) {
    records_.clear();
    to_clip_ = shot.culling_eye.to_clip();
}

std::optional<SeenEmitters::Draw> SeenEmitters::add(const Shot& shot, const Emitters& emitters, std::uint32_t slot,
                                                    double sight) {
    const Emitter& emitter = shot.scene.emitters[shot.scene.emitters.id_at(slot)].emitter;
    const Eye& eye = shot.culling_eye;
    if ((emitter.layers & eye.layers) == 0) return std::nullopt;
    const auto seen_from = [&](const Eye& from) -> vec3 {
        return to_glm(emitter.position) - (emitter.mode == SpriteMode::screen ? glm::dvec3(0) : from.position);
    };
    const EmitterRecord& fixed = emitters.record(slot);
    const vec3 origin = seen_from(eye);
    const vec3 forward = eye.forward();
    if (dot(origin + fixed.reach_center, forward) - dot(fixed.reach_extent, abs(forward)) > sight ||
        (shot.settings.frustum_culling && !reach_in_sight(fixed, origin, to_clip_, {eye.size.width, eye.size.height})))
        return std::nullopt;

    EmitterRecord record = fixed;
    record.origin = seen_from(shot.eye);
    set_series(record, emitter, shot.time);
    if (record.count == 0) return std::nullopt;
    records_.push_back(record);
    return Draw{static_cast<std::uint32_t>(records_.size() - 1), record.count, style_of(emitter), dot(origin, forward)};
}

void SeenEmitters::find_zones(const Shot& shot, Zones& zones) {
    for (EmitterRecord& record : records_) {
        const glm::dvec3 center = shot.eye.position + glm::dvec3(record.origin + record.reach_center);
        record.zone = zone_around(shot.scene, zones, center, record.reach_extent);
    }
}

void SeenEmitters::upload(gpu::Frame& frame) {
    buffer_.reserve(frame.device(), sizeof(EmitterRecord));
    frame.replace<EmitterRecord>(buffer_, records_);
}

ParticlePush SeenEmitters::push_for(const Shot& shot, std::uint32_t record) const {
    return {buffer_.address() + record * sizeof(EmitterRecord), {shot.eye.size.width, shot.eye.size.height}};
}

}  // namespace highvane::render
