// Stores one value for each distinct key, for as long as something holds it.
#pragma once

#include "core/slots.h"

#include <map>
#include <memory>
#include <utility>
#include <vector>

namespace highvane::render {

/// Values are made and destroyed in batches: making them in parallel is faster, and one that is let go and taken
/// again within an update is kept.
template <class Key, class Value, class Less = std::less<>>
class ByValue {
    struct Entry;
    using Entries = std::map<Key, Entry, Less>;
    using Place = typename Entries::iterator;

public:
    /// Keeps its value stored. It must not outlive the ByValue.
    using Hold = std::shared_ptr<const Value>;
    struct Fresh {
        const Key* key;
        Value* value;
    };

    ByValue() = default;
    ByValue(const ByValue&) = delete;
    ByValue& operator=(const ByValue&) = delete;
    ByValue(ByValue&&) = delete;
    ByValue& operator=(ByValue&&) = delete;
    ~ByValue() = default;

    Hold hold(const Key& key) {
        make_room(let_go_, entries_.size() + 1);  // Letting go happens in destructors.
        const auto [place, added] = entries_.try_emplace(key);
        Entry& entry = place->second;
        if (added) fresh_.push_back({&place->first, &entry.value});
        Hold held = entry.holds.lock();
        if (held) return held;
        held = Hold(&entry.value, [this, where = place](const Value*) {
            if (!std::exchange(where->second.listed, true)) let_go_.push_back(where);
        });
        entry.holds = held;
        return held;
    }

    /// The values that were first held since the last call, for the caller to fill in.
    std::vector<Fresh> take_fresh() { return std::exchange(fresh_, {}); }

    /// Calls `destroy(value)` for each value that nothing holds, and forgets it. None may still be fresh.
    template <class Destroy>
    void sweep(Destroy destroy) {
        const std::vector<Place> places = let_go_;
        let_go_.clear();
        for (const Place place : places) {
            place->second.listed = false;
            if (!place->second.holds.expired()) continue;
            destroy(place->second.value);
            entries_.erase(place);
        }
    }

private:
    struct Entry {
        Value value{};
        std::weak_ptr<const Value> holds;
        bool listed = false;
    };

    Entries entries_;
    std::vector<Fresh> fresh_;
    std::vector<Place> let_go_;
};

}  // namespace highvane::render
