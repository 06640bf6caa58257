// Which slots changed since any given moment. Readers keep their own cursors and need not register.
#pragma once

#include "core/slots.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace highvane::scene {

/// A moment in a ChangeLog. A new cursor has seen nothing.
enum class Cursor : std::uint64_t {};

/// Slots are linked in the order of their last change. So the log is no longer than the table however long a reader
/// stays away, and reading costs only what changed.
class ChangeLog {
public:
    void touch(std::uint32_t slot) {
        Link& link = grown_to(links_, slot);
        link.changed = Cursor{++clock_};
        if (slot == newest_) return;
        if (link.older != no_index) links_[link.older].newer = link.newer;
        if (link.newer != no_index) links_[link.newer].older = link.older;
        link.older = newest_;
        link.newer = no_index;
        if (newest_ != no_index) links_[newest_].newer = slot;
        newest_ = slot;
    }

    /// After this, touching a slot below `end` cannot fail.
    void make_room_for(std::size_t end) { make_room(links_, end); }

    [[nodiscard]] Cursor now() const { return Cursor{clock_}; }

    /// Calls `visit(slot)` for each that changed after `cursor`, newest change first. It may touch that slot.
    template <class Visit>
    void walk_back_to(Cursor cursor, const Visit& visit) const {
        for (std::uint32_t slot = newest_; slot != no_index && links_[slot].changed > cursor;)
            visit(std::exchange(slot, links_[slot].older));
    }

    /// The slots that changed after `cursor`, oldest change first. Moves the cursor to now.
    std::vector<std::uint32_t> read(Cursor& cursor) const {
        std::vector<std::uint32_t> slots;
        walk_back_to(cursor, [&](std::uint32_t slot) { slots.push_back(slot); });
        cursor = now();
        std::ranges::reverse(slots);
        return slots;
    }

private:
    struct Link {
        Cursor changed{};
        std::uint32_t older = no_index;
        std::uint32_t newer = no_index;
    };

    std::vector<Link> links_;
    std::uint32_t newest_ = no_index;
    std::uint64_t clock_ = 0;
};

}  // namespace highvane::scene
