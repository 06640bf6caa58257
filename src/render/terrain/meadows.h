// Grows a scene's scatter where views look, and forgets it where none has for a while.
//
// Each plot has groups of its own, so what else happens to be grown never changes a picture.
#pragma once

#include "render/tables/stores.h"
#include "render/terrain/rules.h"
#include "render/terrain/sowing.h"
#include "render/visibility/viewpoints.h"

#include <map>

namespace highvane::render {

class Meadows {
public:
    Meadows(const Storage& storage, const Stores& stores) : stores_(stores), plants_(storage) {}

    /// Asks for impostors of the scattered models. It comes before their update, and that before this one's.
    void announce(const scene::State& scene, Impostors& impostors);
    /// `ground` is where that changed, `models` are the slots of those that did, and `reshaped` says that a dynamic
    /// mesh did.
    void update(gpu::Frame& frame, const Shot& shot, std::span<const WorldBox> ground,
                std::span<const std::uint32_t> models, bool reshaped);
    /// The trees of the plots that a viewpoint may see. They hold until the next `update`.
    std::vector<const Trees*> plots_for(const Shot& shot, const Viewpoint& viewpoint, Role role);
    /// Of what `plots_for` grew.
    void upload(gpu::Frame& frame);

    [[nodiscard]] const Table<PlantRow>& plants() const { return plants_; }
    [[nodiscard]] bool has_moving_casters() const;

private:
    struct Plot {
        PlotPlace place;
        std::uint32_t terrain;
        WorldBox ground{};  ///< Around the roots that it can have, in ground coordinates. Empty if it can have none.
        std::uint64_t last_seen = 0;
        std::optional<Trees> trees{};
        std::vector<std::uint32_t> items{};
        std::vector<Plot> children{};
    };
    /// One item of a plant that stands at the origin.
    struct Shoot {
        TreeKey key;
        ItemRow row;
        glm::dmat4 to_plant;
        Box box;
    };
    struct Meadow {
        Scatter scatter;
        std::vector<Shoot> shoots{};  ///< Its impostor is first, if it has one.
        float size = 0;               ///< The longest side of the model's box.
        float radius = 0;             ///< From its origin, however it leans.
        bool dynamic = false;
        std::map<std::tuple<std::uint32_t, std::int64_t, std::int64_t>, Plot> top_plots{};
    };
    struct Search;

    [[nodiscard]] Meadow meadow_of(const Shot& shot, const Scatter& scatter) const;
    void find(Search& search, Meadow& meadow, Plot& plot);
    void grow(const Shot& shot, const Meadow& meadow, Plot& plot, std::span<const Plant> plants);
    /// Takes the plants away from the plots for which `goes(plot)` holds, and looks only below those.
    template <class Goes>
    void clear(Plot& plot, const Goes& goes);
    void clear(Meadow& meadow);
    void forget_unseen(Plot& plot);
    /// Clears the plots whose ground changed, and those that have long been unseen.
    void weed(const Shot& shot, std::span<const WorldBox> ground);

    Stores stores_;
    Table<PlantRow> plants_;
    Slots plant_slots_;
    std::map<std::uint32_t, Meadow> meadows_;  ///< By slot.
    scene::Cursor cursor_{};
    scene::Cursor announced_cursor_{};
    std::vector<ModelId> announced_;
    std::uint64_t updates_ = 0;
    bool windy_ = false;
    bool grown_ = false;
};

}  // namespace highvane::render
