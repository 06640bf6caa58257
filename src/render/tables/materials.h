// A scene's materials on the device, and the textures that they use.
#pragma once

#include "render/tables/palettes.h"
#include "render/tables/table.h"
#include "render/tables/textures.h"
#include "scene/draw_state.h"
#include "scene/state.h"

#include <array>
#include <vector>

namespace highvane::render {

class Materials {
public:
    explicit Materials(const Storage& storage)
        : textures_(*storage.device, storage.purse, storage.cache), heads_(storage), rows_(storage) {}

    /// Uploads what changed. @returns the slots of the materials whose parts must now be drawn another way, or may cast
    /// other shadows.
    std::vector<std::uint32_t> update(gpu::Frame& frame, const Shot& shot);

    /// Stores some textures at other steps, and tells the materials that use them.
    void restock(gpu::Frame& frame, const Shot& shot, std::span<const StepChange> changes);
    /// Counts the times that heads may have changed.
    [[nodiscard]] std::uint64_t rewrites() const { return rewrites_; }

    /// By MapSlot.
    [[nodiscard]] std::span<const Textures::Hold> textures_of(std::uint32_t slot) const {
        return entries_[slot].textures;
    }
    [[nodiscard]] const scene::MaterialNeeds& needs(MaterialId id) const { return entries_[id.index].needs; }
    /// Whether it has an alpha test that only vertex colours can make fail. Exporters give bark the test of the leaves.
    [[nodiscard]] bool uncut(MaterialId id) const { return entries_[id.index].uncut; }
    [[nodiscard]] const PaletteMap& palette(MaterialId id) const { return entries_[id.index].palette; }
    [[nodiscard]] const Table<MaterialHead>& heads() const { return heads_; }
    Textures& images() { return textures_; }
    gpu::TextureSet& textures() { return textures_.set(); }
    [[nodiscard]] const gpu::TextureSet& textures() const { return textures_.set(); }

private:
    /// The bits of a row, and the material that it belongs to if it is not shared.
    using RowKey = std::pair<std::array<std::uint32_t, sizeof(MaterialRow) / sizeof(std::uint32_t)>, MaterialId>;
    using HeldTextures = std::array<Textures::Hold, map_slot_count>;
    struct Entry {
        MaterialId id;
        scene::MaterialNeeds needs;
        HeldTextures textures;
        PaletteMap palette;
        ByValue<RowKey, std::uint32_t>::Hold row;
        bool uncut = false;
    };

    std::vector<std::uint32_t> changed_slots(const Shot& shot);
    std::vector<std::uint32_t> take_in(gpu::Frame& frame, const Shot& shot, std::vector<std::uint32_t> slots);
    void write(gpu::Frame& frame, const scene::State& scene, std::span<const std::uint32_t> slots);
    HeldTextures hold_textures(const Shot& shot, const Material& material);
    std::uint32_t texture_word(const Textures::Hold& texture, const Sampler& sampler);
    MaterialRow row_of(const scene::State& scene, const Material& material, const HeldTextures& textures);

    Textures textures_;
    Table<MaterialHead> heads_;
    Table<MaterialRow> rows_;
    Slots row_slots_;
    ByValue<RowKey, std::uint32_t> row_store_;
    std::vector<Entry> entries_;
    scene::Cursor material_cursor_{};
    TextureChanges texture_changes_;
    std::uint64_t rewrites_ = 0;
    bool share_ = true;
    bool classic_ = false;
};

}  // namespace highvane::render
