// A ChangeLog for slots that change by the hundred thousand. It links only blocks of them, and stamps each slot, which
// several threads can do at once. Readers get runs of neighbours, in order.
#pragma once

#include "scene/change_log.h"

namespace highvane::scene {

class BulkLog {
public:
    struct Run {
        std::uint32_t first, count;
    };
    struct Reader {
        Cursor blocks{};
        std::uint64_t edit = 0;
    };

    void touch(std::uint32_t slot) {
        grown_to(stamps_, slot) = ++edit_;
        blocks_.touch(slot / block);
    }

    /// After this, touching the slot cannot fail.
    void make_room_for(std::uint32_t slot) {
        grown_to(stamps_, slot);
        blocks_.make_room_for(slot / block + 1);
    }

    /// In place of `touch` for the slots of handles that have been touched before. `stamp` must follow for each.
    template <class Ids>
    void begin_edit(const Ids& ids) {
        ++edit_;
        std::uint32_t last = no_index;
        for (const auto& id : ids) {
            if (id.index / block != last) blocks_.touch(last = id.index / block);
        }
    }
    void stamp(std::uint32_t slot) { stamps_[slot] = edit_; }

    /// What changed since the reader's last call.
    std::vector<Run> read(Reader& reader) const {
        std::vector<std::uint32_t> blocks = blocks_.read(reader.blocks);
        std::ranges::sort(blocks);
        std::vector<Run> runs;
        const auto changed = [since = reader.edit](std::uint64_t stamp) { return stamp > since; };
        for (const std::size_t each : blocks) {
            const auto end =
                stamps_.begin() + static_cast<std::ptrdiff_t>(std::min((each + 1) * block, stamps_.size()));
            for (auto at = stamps_.begin() + static_cast<std::ptrdiff_t>(each * block);
                 (at = std::find_if(at, end, changed)) != end;) {
                const auto first = static_cast<std::uint32_t>(at - stamps_.begin());
                at = std::find_if_not(at, end, changed);
                if (runs.empty() || runs.back().first + runs.back().count != first) runs.push_back({first, 0});
                runs.back().count = static_cast<std::uint32_t>(at - stamps_.begin()) - runs.back().first;
            }
        }
        reader.edit = edit_;
        return runs;
    }

private:
    static constexpr std::uint32_t block = 128;

    ChangeLog blocks_;
    std::vector<std::uint64_t> stamps_;
    std::uint64_t edit_ = 0;
};

}  // namespace highvane::scene
