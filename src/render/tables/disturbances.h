// Where the fixed shadow casters of a scene have changed lately. Each view reads on from where it last did.
#pragma once

#include "core/math.h"

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace highvane::render {

class Disturbances {
public:
    enum class Moment : std::uint64_t {};

    void add(const WorldBox& box) {
        if (boxes_.size() == most_boxes) add_everywhere();
        boxes_.push_back(box);
    }
    void add_everywhere() {
        first_ += boxes_.size() + 1;
        boxes_.clear();
    }

    [[nodiscard]] Moment now() const { return Moment{first_ + boxes_.size()}; }
    /// Gives nothing if anything at all may have changed.
    [[nodiscard]] std::optional<std::span<const WorldBox>> since(Moment moment) const {
        if (moment < Moment{first_}) return std::nullopt;
        return std::span(boxes_).subspan(static_cast<std::uint64_t>(moment) - first_);
    }

private:
    /// Past this many, redrawing everything costs about as much as finding out what to redraw.
    static constexpr std::size_t most_boxes = 4096;

    std::vector<WorldBox> boxes_;
    std::uint64_t first_ = 0;
};

}  // namespace highvane::render
