// A scene's emitters, and those of them that one pass of a view draws.
#pragma once

#include "render/cells/zones.h"
#include "render/sprites/gallery.h"
#include "render/sprites/order.h"
#include "render/sprites/particle_rows.h"
#include "render/tables/table.h"

#include <set>

namespace highvane::render {

/// What an emitter's pipeline depends on.
struct ParticleStyle {
    bool soft = false;
    bool lit = false;
    auto operator<=>(const ParticleStyle&) const = default;
};

class Emitters {
public:
    explicit Emitters(const Storage& storage) : indices_(storage.make_buffer(sizeof(uint))) {}

    /// @returns whether the painted ones changed their places in the order.
    bool update(gpu::Frame& frame, const scene::State& scene, const Gallery& gallery,
                std::span<const std::uint32_t> edited);

    [[nodiscard]] std::span<const PainterOrder::Entry> painted() const { return painted_.entries(); }
    [[nodiscard]] std::span<const PainterOrder::Entry> standing() const { return standing_.entries(); }
    /// Those of the standing ones.
    [[nodiscard]] const std::set<ParticleStyle>& styles() const { return styles_; }
    /// All that does not depend on the time or the camera.
    [[nodiscard]] const EmitterRecord& record(std::uint32_t slot) const { return records_[slot]; }
    /// Of as many quads as any emitter or the weather can have, in order.
    [[nodiscard]] const gpu::Buffer& indices() const { return indices_; }

private:
    void make_room(gpu::Frame& frame, std::uint32_t quads);

    std::vector<EmitterRecord> records_;  ///< By slot.
    PainterOrder painted_;
    PainterOrder standing_;
    std::set<ParticleStyle> styles_;
    Vec3 wind_;
    gpu::Buffer indices_;
    std::uint32_t quads_ = 0;
};

/// The number of the zone around a box.
uint zone_around(const scene::State& scene, Zones& zones, const glm::dvec3& center, const vec3& extent);

class SeenEmitters {
public:
    struct Draw {
        std::uint32_t record;
        std::uint32_t count;
        ParticleStyle style;
        float depth;  ///< Of the emitter itself.
    };

    /// Starts a frame's list.
    void clear(const Shot& shot);
    /// Nothing if it has no particle alive, or none can be in the view and within `sight`.
    std::optional<Draw> add(const Shot& shot, const Emitters& emitters, std::uint32_t slot, double sight);
    /// Finds the cells that each can reach.
    void find_zones(const Shot& shot, Zones& zones);
    /// The buffer always has room for one record, which a pipeline can be warmed with.
    void upload(gpu::Frame& frame);

    [[nodiscard]] const gpu::Buffer& buffer() const { return buffer_; }
    [[nodiscard]] ParticlePush push_for(const Shot& shot, std::uint32_t record) const;

private:
    std::vector<EmitterRecord> records_;
    mat4 to_clip_{};
    gpu::Buffer buffer_;
};

}  // namespace highvane::render
