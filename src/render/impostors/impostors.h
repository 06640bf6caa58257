// Which of a scene's models have impostors. That follows from the scene as it is now, and never from what it was.
#pragma once

#include "render/impostors/design.h"

#include <map>
#include <span>

namespace highvane::render {

/// A model's stand-in for the distance: one item, which is drawn as one card.
struct Impostor {
    ImpostorDesign design;
    std::uint32_t chunk;
    std::uint32_t head;
    std::uint32_t atlas;  ///< Among the scene's textures.
    std::uint32_t page;   ///< Of the geometry.

    [[nodiscard]] scene::DrawState state() const {
        return {.masked = true, .impostor = true, .plain = !design.glows, .double_sided = true};
    }

    /// Makes a row that has an instance's tint, layers and flags show this. Its matrix is the instance's times
    /// `design.to_model`.
    void put_in(ItemRow& row) const {
        row.chunk = chunk;
        row.material = head;
        row.flags |= item_is_impostor;
    }
};

/// One whose atlas has yet to be filled.
struct BlankImpostor {
    const Impostor* impostor;
    const Subject* subject;
};

class Impostors {
public:
    Impostors(const Storage& storage, Geometry& geometry);

    /// Counts this many copies of a model besides its instances, from the next update on.
    void expect(ModelId model, std::size_t copies);

    /// Follows the upload of the meshes. `placed` has the slots of the instances that were edited.
    /// @returns the slots of the models whose impostors came, went or changed. Their copies must be placed anew.
    std::vector<std::uint32_t> update(gpu::Frame& frame, const Shot& shot, Materials& materials, Geometry& geometry,
                                      std::span<const std::uint32_t> placed);

    /// Null if it has none. It lasts until an update reports the model.
    [[nodiscard]] const Impostor* of(ModelId model) const;
    /// What an impostor's row has in place of a material.
    [[nodiscard]] const Table<MaterialHead>& heads() const { return heads_; }

    [[nodiscard]] std::uint64_t bytes() const;

    /// Those that the last update made.
    [[nodiscard]] const std::vector<BlankImpostor>& fresh() const { return fresh_; }

private:
    struct Baked {
        Impostor impostor;
        Heap::Block outlines;
    };
    struct Entry {
        Subject subject;
        std::uint64_t allowance = 0;         ///< In bytes.
        std::shared_ptr<const Baked> baked;  ///< Models that look alike share one, as those of regions often do.
        bool wanted = false;
    };

    /// @returns whether anything that an impostor is made from may have changed.
    bool notice_edits(const Shot& shot);
    [[nodiscard]] std::size_t copies_of(const scene::State& scene, ModelId model) const;
    /// What to divide each allowance by. When all together would take too much, each gets half as much, and so on.
    [[nodiscard]] std::uint64_t share_of_allowances(const scene::State& scene) const;
    void redesign(gpu::Frame& frame, const Shot& shot, Entry& entry, Materials& materials, Geometry& geometry);

    std::shared_ptr<const Purse> purse_;
    Geometry::Hold card_;
    Heap heap_;
    Table<MaterialHead> heads_;
    Slots head_slots_;
    std::map<ModelId, Entry> entries_;  ///< For each model that has had enough copies.
    std::map<ModelId, std::size_t> expected_;
    std::vector<BlankImpostor> fresh_;
    std::array<scene::Cursor, 4> cursors_{};
    std::vector<TextureId> fed_;
    std::pair<bool, std::uint32_t> texture_reading_{};  ///< Classic lighting, and anisotropy.
    bool switched_on_ = false;
    bool expecting_more_ = false;
};

}  // namespace highvane::render
