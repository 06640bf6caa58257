// A scene's materials on the device, and the textures that they use.
#pragma once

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
        : textures_(*storage.device, storage.cache), heads_(storage), rows_(storage) {}

    /// Uploads what changed. @returns the slots of the materials whose parts must now be drawn another way, or may cast
    /// other shadows.
    std::vector<std::uint32_t> update(gpu::Frame& frame, const Shot& shot);

    [[nodiscard]] const scene::MaterialNeeds& needs(MaterialId id) const { return entries_[id.index].needs; }
    /// Whether it has an alpha test that only vertex colours can make fail. Exporters give bark the test of the leaves.
    [[nodiscard]] bool uncut(MaterialId id) const { return entries_[id.index].uncut; }
    [[nodiscard]] const Table<MaterialHead>& heads() const { return heads_; }
    /// What the device holds of each map that it has.
    [[nodiscard]] std::vector<Size> map_sizes(MaterialId id) const;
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
        ByValue<RowKey, std::uint32_t>::Hold row;
        bool uncut = false;
    };

    std::vector<std::uint32_t> changed_slots(const Shot& shot);
    std::vector<std::uint32_t> take_in(gpu::Frame& frame, const Shot& shot, std::vector<std::uint32_t> slots);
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
    bool share_ = true;
    bool classic_ = false;
};

}  // namespace highvane::render
