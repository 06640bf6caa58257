// Merges small, fixed, one-off meshes within regions of the world. An edit costs the clusters that it changes.
#pragma once

#include "render/merging/clusters.h"
#include "render/tables/stores.h"

namespace highvane::render {

class Merger {
public:
    explicit Merger(const Stores& stores) : stores_(stores) {}

    /// It follows the update of the items.
    void update(gpu::Frame& frame, const Shot& shot);

private:
    using Place = std::array<std::int64_t, 3>;
    struct Cluster {
        std::vector<Piece> pieces;
        WorldBox box{};
        Geometry::Hold mesh{};
        GroupTree* tree = nullptr;
        std::vector<GroupMember> items{};
    };
    struct Region {
        std::map<std::uint64_t, Piece> pieces;
        std::vector<Cluster> clusters;
    };

    [[nodiscard]] std::optional<Piece> piece_for(std::uint64_t identity, const Space& space) const;
    void read_changes(const Shot& shot, std::set<Place>& stale);
    void recut(Region& region, const Space& space);
    void place(Cluster& cluster, const Space& space);
    void take_away(const Cluster& cluster);

    Stores stores_;
    std::map<Place, Region> regions_;
    std::unordered_map<std::uint64_t, Place> places_;  ///< Of each piece.
    std::uint64_t material_rewrites_ = 0;
    bool switched_on_ = false;
};

}  // namespace highvane::render
