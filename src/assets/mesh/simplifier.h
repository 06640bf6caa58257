// Removes detail from a surface, the least noticeable first.
#pragma once

#include "assets/mesh/collapse.h"

#include <queue>
#include <vector>

namespace highvane::assets::preparation {

/// Holds references to both. Takes the exposure of each face as it stands when the simplifier is made.
class Simplifier {
public:
    Simplifier(Surface& surface, const Survey& survey);

    /// Removes what would not be missed where one pixel is `pixel` long. Call it with rising lengths.
    void coarsen(float pixel);

private:
    /// The original planes that a point stands for.
    struct Planes {
        Quadric faces;  ///< Weighted by the area that shows.
        Quadric lines;  ///< Upright on each line, and weighted by its contrast and the length that shows.
    };

    struct Candidate {
        float cost = 0;
        std::uint32_t changes = 0;  ///< Tells whether an end has moved since.
        Edge edge;
        bool operator<(const Candidate& other) const { return cost > other.cost; }
    };

    void drop_specks();
    [[nodiscard]] std::uint32_t changes(Edge edge) const;
    [[nodiscard]] Quadric cost_of(Edge edge) const;
    [[nodiscard]] glm::vec3 best_position(Edge edge, const Quadric& cost) const;
    void offer_edges(std::uint32_t point, std::uint32_t lowest_neighbour);
    [[nodiscard]] bool on_rim(const Point& point) const;
    bool try_collapse(Collapser& collapser, Edge edge);

    Surface& surface_;
    const Survey& survey_;
    std::vector<Planes> planes_;  // One for each point.
    float pixel_ = 0;
    double most_cost_ = 0;
    std::priority_queue<Candidate> queue_;
    std::vector<std::uint32_t> neighbours_;
};

}  // namespace highvane::assets::preparation
