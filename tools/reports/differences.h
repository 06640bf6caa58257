// A Difference as the cells of a table.
#pragma once

#include "measure/difference.h"
#include "reports/table.h"

#include <optional>

namespace highvane::tools {

inline void add_difference_columns(Table& table) {
    table.columns.insert(
        table.columns.end(),
        {{"changed_pixels", "pixels off"}, {"block_mean", "block mean"}, {"changed_blocks", "blocks off"}});
}

/// To the last row. Without a difference, they are empty.
inline void add_difference_cells(Table& table, const std::optional<Difference>& difference) {
    std::vector<Cell>& row = table.rows.back();
    if (difference)
        row.insert(row.end(), {percent(difference->changed_pixels, 3), number(difference->block_mean, 2),
                               percent(difference->changed_blocks, 2)});
    row.resize(table.columns.size());
}

}  // namespace highvane::tools
