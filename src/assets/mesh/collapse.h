// One edge collapse, checked against samples of the original surface before it is made.
#pragma once

#include "assets/mesh/quadric.h"
#include "assets/mesh/survey.h"
#include "assets/mesh/triangle.h"

#include <span>
#include <utility>
#include <vector>

namespace highvane::assets::preparation {

struct Edge {
    std::uint32_t kept = 0;
    std::uint32_t gone = 0;
};

/// Tries one collapse after another, reusing its buffers. Each sample stays within `limit` of a face that has its
/// colour and shading, or that has those of a place within `limit` of it. It stays as near in any pose.
class Collapser {
public:
    Collapser(Surface& surface, const Survey& survey, float limit);

    /// Gathers the faces around the edge. False if nothing would remain of them, or a chunk border would open.
    bool select(Edge edge);

    /// The plane on which the new point leaves the enclosed volume as it is.
    [[nodiscard]] Quadric volume_plane() const;

    /// The squared change in the area that each swatch shows, as a mean over directions of view.
    [[nodiscard]] Quadric shown_area_change() const;

    /// Makes the selected collapse if the surface stays true to the original.
    bool try_at(const glm::vec3& position);

private:
    /// A face at either end of the edge.
    struct FanFace {
        Face* face = nullptr;
        std::uint32_t index = 0;
        std::uint32_t place = 0;           ///< Of the corner that moves.
        std::uint32_t other_place = none;  ///< Of the edge's other end, in a face that vanishes.
        Triangle before;
        Triangle after;
        Foot foot;  ///< Of the new point, on `before`.
    };

    /// The value of an attribute at the new point, and the number under which it will be stored.
    template <class Value>
    using Merged = std::vector<std::pair<std::uint32_t, Value>>;

    [[nodiscard]] std::span<FanFace> remaining() { return std::span(fan_).first(remaining_); }
    [[nodiscard]] bool keeps_border(const FanFace& vanishing) const;
    bool keeps_facing();
    [[nodiscard]] float gap_to_fan(const glm::vec3& position, const FanFace& likely, float enough) const;
    bool stays_on_surface();
    bool choose_motion();
    [[nodiscard]] bool cuts_crease(const Point& end, const FanFace& old) const;
    bool keeps_creases();
    template <class Value>
    void merge(Numbers Face::* numbers, const std::vector<Value>& values, Merged<Value>& merged) const;
    [[nodiscard]] bool shows(std::size_t slot, const Foot& foot, const Sample& sample) const;
    [[nodiscard]] bool follows(std::size_t slot, const Foot& foot, std::uint32_t sample) const;
    [[nodiscard]] std::uint32_t find_home(std::uint32_t number, std::size_t likely) const;
    bool reassign_samples();
    void apply();

    Surface& surface_;
    const Survey& survey_;
    float limit_;
    Edge edge_;
    glm::vec3 position_{};
    std::uint32_t motion_ = 0;
    float outline_drift_ = 0;
    std::vector<FanFace> fan_;  // The faces that remain come first.
    std::size_t remaining_ = 0;
    Merged<Paint> paints_;  // One for each face of the fan.
    Merged<Basis> bases_;
    std::vector<std::pair<std::uint32_t, Face*>> homes_;  // Each sample, and its new face.
};

}  // namespace highvane::assets::preparation
