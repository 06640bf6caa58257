#include "render/sprites/order.h"

#include "core/slots.h"

#include <algorithm>
#include <utility>

namespace highvane::render {

void PainterOrder::set(std::uint32_t slot, const Key& key) {
    if (slot >= keys_.size() && key.birth == 0) return;
    const Key before = std::exchange(grown_to(keys_, slot), key);
    if (before == key) return;
    any_stale_ = any_stale_ || before.birth != 0;
    if (key.birth != 0) fresh_.push_back({key, slot});
}

bool PainterOrder::settle() {
    if (!any_stale_ && fresh_.empty()) return false;
    if (std::exchange(any_stale_, false))
        std::erase_if(entries_, [&](const Entry& entry) { return entry.key != keys_[entry.slot]; });
    const auto earlier = [](const Entry& a, const Entry& b) { return a.key < b.key; };
    std::ranges::sort(fresh_, earlier);
    const auto middle = entries_.insert(entries_.end(), fresh_.begin(), fresh_.end());
    std::inplace_merge(entries_.begin(), middle, entries_.end(), earlier);
    fresh_ = {};
    return true;
}

}  // namespace highvane::render
