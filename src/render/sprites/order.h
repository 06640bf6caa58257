// The painter's rule: by z, and then by birth. It is kept sorted, so that an edit costs one merge.
#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <vector>

namespace highvane::render {

class PainterOrder {
public:
    struct Key {
        float z = 0;
        std::uint64_t birth = 0;  ///< 0 for what is not in the order.
        auto operator<=>(const Key&) const = default;
    };
    struct Entry {
        Key key;
        std::uint32_t slot;
    };

    /// At most once for each slot between two calls of `settle`.
    void set(std::uint32_t slot, const Key& key);
    /// @returns whether the entries changed.
    bool settle();
    [[nodiscard]] std::span<const Entry> entries() const { return entries_; }

private:
    std::vector<Key> keys_;  ///< By slot.
    std::vector<Entry> entries_;
    std::vector<Entry> fresh_;
    bool any_stale_ = false;
};

}  // namespace highvane::render
