// Keeps a scene within the memory budget. It surveys how large each mesh and texture is seen, and drops or brings back
// their finest levels. While all fits with room to spare, it does nothing.
#pragma once

#include "render/tables/stores.h"

namespace highvane::render {

class Budget {
public:
    Budget(std::shared_ptr<const Purse> purse, const Stores& stores) : purse_(std::move(purse)), stores_(stores) {}

    /// It follows the update of the items, of whose instances `placed` are new or edited.
    /// @returns the slots of the meshes that have gone to another page, and whose items must be placed anew.
    std::vector<std::uint32_t> update(gpu::Frame& frame, const Shot& shot, std::span<const std::uint32_t> placed);
    /// At the end of a frame. @throws Error of kind `device`, if dropping all that is left to drop would not do.
    void check() const;
    /// Whether only the gaps in the pages of meshes keep it past the budget. Uploading the scene anew closes them.
    [[nodiscard]] bool needs_packing() const;

    [[nodiscard]] std::uint64_t dropped() const;

private:
    /// What dropping all that can be would give back, of textures and of meshes.
    [[nodiscard]] std::pair<std::uint64_t, std::uint64_t> spare() const;
    void survey(const Shot& shot, std::span<const std::uint32_t> placed);
    void survey_models(const Shot& shot);
    /// `zoom` is in pixels for each unit of the chunk's mesh.
    void want(std::uint32_t chunk, std::uint32_t material, float zoom, bool at_once = false);

    std::shared_ptr<const Purse> purse_;
    Stores stores_;
    /// By the slots of materials: the most pixels that a whole repeat of either UV set covers.
    std::vector<vec2> repeat_pixels_;
    std::uint32_t next_instance_ = 0;
    std::uint32_t frames_this_round_ = 0;
    bool surveying_ = false;
};

/// A little more than the images and the lists that a view makes for itself.
std::uint64_t view_bytes(Size size, const Settings& settings, const scene::State& scene, std::uint64_t budget);

}  // namespace highvane::render
