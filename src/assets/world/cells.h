// The cells and portals of a world file, with those of the worlds that it places.
#pragma once

#include "assets/io/loader.h"
#include "core/math.h"

#include <highvane/world.h>

#include <map>

namespace highvane::files {

class CellPlan {
public:
    CellPlan() = default;
    /// Takes in the file's own cells.
    explicit CellPlan(const Json& root);

    /// Adds those of a nested world, which the instance `group` places by `matrix`.
    /// @returns what to add to the indices that its instances and lights name them by.
    std::uint32_t place(const CellPlan& nested, const Json& group, const glm::dmat4& matrix, Loader& loader);
    /// These two may name nested cells too, so they follow every `place`.
    void read_portals(const Json& root);
    [[nodiscard]] std::vector<CellId> named_in(const Json& names) const;

    std::vector<Cell> cells;
    std::vector<Portal> portals;

private:
    [[nodiscard]] CellId find(const Json& name) const;

    std::map<std::string, CellId, std::less<>> names_;
};

/// For the cells of a nested world, once that is placed.
inline void shift_cells(std::span<CellId> cells, std::uint32_t shift) {
    for (CellId& id : cells) id.index += id ? shift : 0;
}

}  // namespace highvane::files
