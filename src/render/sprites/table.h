// A scene's sprites and emitters as one renderer holds them. An update costs what changed since the last.
#pragma once

#include "render/sprites/emitters.h"
#include "render/sprites/gallery.h"
#include "render/sprites/order.h"
#include "render/tables/table.h"

namespace highvane::render {

class SpriteTable {
public:
    /// Painted sprites with no emitter between them. Painted emitter `n` follows run `n`, which may be empty.
    struct Run {
        std::uint32_t first_word;
        std::uint32_t words;
    };
    /// What the CPU culls by.
    struct Facts {
        uint flags = 0;
        LayerMask layers = 0;
    };

    SpriteTable(const Storage& storage, Textures& textures);

    /// It must come before the materials' update, which revises all textures that are held.
    void update(gpu::Frame& frame, const Shot& shot);
    /// The last frame in which any sprite changed. It tells the tables of different scenes apart too.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// Whether any sprite, particle or weather is blended into the world.
    [[nodiscard]] bool blends(const Shot& shot) const;

    [[nodiscard]] SpriteLens lens_of(const Shot& shot, const Eye& eye) const;
    [[nodiscard]] const Facts& facts(std::uint32_t slot) const { return facts_[slot]; }
    [[nodiscard]] bool any_painted() const { return !painted_.entries().empty(); }
    /// Whether any of those has ever had solid art, and could so hide others.
    [[nodiscard]] bool any_solid() const { return any_solid_; }
    [[nodiscard]] std::span<const Run> runs() const { return runs_; }
    /// The slots of all runs' sprites, here and on the device. Each run is filled up to whole words.
    [[nodiscard]] std::span<const uint> order() const { return order_; }
    [[nodiscard]] Address order_address() const { return device_order_.address(); }
    [[nodiscard]] Address runs_address() const { return device_runs_.address(); }
    [[nodiscard]] std::span<const PainterOrder::Entry> billboards() const { return billboards_.entries(); }
    [[nodiscard]] const Emitters& emitters() const { return emitters_; }

private:
    void restyle(gpu::Frame& frame, const scene::State& scene, std::span<const std::uint32_t> slots);
    SpriteLook take_in(const scene::State& scene, std::uint32_t slot);
    void lay_out_runs(gpu::Frame& frame);

    Gallery gallery_;
    Emitters emitters_;
    PainterOrder painted_;
    PainterOrder billboards_;
    std::vector<Facts> facts_;  ///< By slot.
    std::vector<Run> runs_;
    std::vector<uint> order_;
    gpu::Buffer places_;
    gpu::Buffer looks_;
    gpu::Buffer device_order_;
    gpu::Buffer device_runs_;
    scene::Cursor edit_cursor_{};
    scene::Cursor emitter_cursor_{};
    scene::BulkLog::Reader move_reader_{};
    std::uint64_t revision_ = 0;
    bool any_solid_ = false;
};

}  // namespace highvane::render
