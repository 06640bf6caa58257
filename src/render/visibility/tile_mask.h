// A set of the tiles of a shadow map.
#pragma once

#include "render/visibility/rules.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace highvane::render {

/// A word for each row, from the top, whose lowest bit is the leftmost tile.
struct TileMask {
    std::array<uint, tiles_a_side> rows{};
    bool operator==(const TileMask&) const = default;

    static TileMask all() { return ~TileMask{}; }
    static TileMask of(const TileSpan& span) {
        TileMask mask;
        std::fill(mask.rows.begin() + span.first_row, mask.rows.begin() + span.end_row, span.columns);
        return mask;
    }

    [[nodiscard]] bool empty() const { return *this == TileMask{}; }

    /// Tiles that move past an edge are lost.
    [[nodiscard]] TileMask moved(std::int64_t across, std::int64_t down) const {
        constexpr std::int64_t side = tiles_a_side;
        TileMask mask;
        if (std::abs(across) >= side) return mask;
        for (std::int64_t row = std::max<std::int64_t>(down, 0); row < std::min(side, side + down); ++row) {
            mask.rows.at(row) = across >= 0 ? rows.at(row - down) << across : rows.at(row - down) >> -across;
        }
        return mask;
    }

    [[nodiscard]] TileMask grown() const {
        const TileMask wide = *this | moved(1, 0) | moved(-1, 0);
        return wide | wide.moved(0, 1) | wide.moved(0, -1);
    }

    friend TileMask operator~(TileMask mask) {
        for (uint& row : mask.rows) row = ~row;
        return mask;
    }
    friend TileMask operator|(TileMask a, const TileMask& b) {
        std::ranges::transform(a.rows, b.rows, a.rows.begin(), std::bit_or{});
        return a;
    }
    friend TileMask operator&(const TileMask& a, const TileMask& b) { return ~(~a | ~b); }
};

}  // namespace highvane::render
