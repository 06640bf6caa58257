// Objects of one kind behind generation-checked handles, with who uses them and what changed.
#pragma once

#include "core/fail.h"
#include "core/slots.h"
#include "scene/change_log.h"

#include <set>
#include <string_view>
#include <utility>
#include <vector>

namespace highvane::scene {

/// The slot of a parent, and that of something that it carries.
using Links = std::set<std::pair<std::uint32_t, std::uint32_t>>;

/// Moves `slot` from one parent to another, either of which may be empty. If it throws, nothing has changed.
template <class Id>
void relink(Links& links, std::uint32_t slot, Id from, Id to) {
    if (from == to) return;
    if (to) links.emplace(to.index, slot);
    if (from) links.erase({from.index, slot});
}

/// Only `add` allocates.
template <class T, class Id>
class Pool {
public:
    /// `noun` names the kind in errors.
    explicit Pool(std::string_view noun) : noun_(noun) {}

    Id add(T value) {
        Entry& entry = grown_to(entries_, next_slot());
        log_.make_room_for(entries_.size());
        const std::uint32_t index = slots_.take();
        entry.value = std::move(value);
        entry.removed = false;
        if (++entry.generation == 0) entry.generation = 1;
        log_.touch(index);
        return {index, entry.generation};
    }

    /// For many more at once, which would otherwise leave up to as many entries again unused.
    void make_room(std::size_t more) {
        if (size() + more > 2 * entries_.capacity()) entries_.reserve(size() + more + more / 16);
    }

    T& edit(Id id) {
        check(id);
        log_.touch(id.index);
        return entries_[id.index].value;
    }

    /// For an edit that the caller logs elsewhere. The handle must have been checked.
    T& unlogged(Id id) { return entries_[id.index].value; }

    /// @returns what was removed, so that the caller can let go of what it used.
    T remove(Id id) {
        check(id);
        Entry& entry = entries_[id.index];
        if (entry.users > 0) {
            fail("{} {} is still in use in {} places; remove or change those first", noun_, id.index, entry.users);
        }
        entry.removed = true;
        slots_.give_back(id.index);
        log_.touch(id.index);
        return std::move(entry.value);
    }

    void check(Id id) const {
        if (!contains(id)) refuse(id);
    }

    [[nodiscard]] bool contains(Id id) const { return id && id_at(id.index) == id; }
    [[nodiscard]] const T& operator[](Id id) const {
        check(id);
        return entries_[id.index].value;
    }

    /// The handle of what is in a slot now, which is empty if nothing is.
    [[nodiscard]] Id id_at(std::uint32_t index) const {
        return index < entries_.size() && !entries_[index].removed ? Id{index, entries_[index].generation} : Id{};
    }

    /// Calls `visit(id, value)` for each object.
    template <class Visit>
    void for_each(Visit visit) const {
        for (std::uint32_t index = 0; index < entries_.size(); ++index) {
            if (const Id id = id_at(index)) visit(id, entries_[index].value);
        }
    }

    [[nodiscard]] std::vector<Id> ids() const {
        std::vector<Id> all;
        for_each([&](Id id, const T&) { all.push_back(id); });
        return all;
    }

    void count_users(Id id, int change) { entries_[id.index].users += change; }
    [[nodiscard]] std::size_t users(Id id) const { return entries_[id.index].users; }
    [[nodiscard]] bool in_use(Id id) const { return entries_[id.index].users > 0; }
    [[nodiscard]] std::string_view noun() const { return noun_; }
    [[nodiscard]] std::size_t size() const { return slots_.taken(); }
    [[nodiscard]] std::uint32_t next_slot() const { return slots_.next(); }
    [[nodiscard]] std::size_t slot_count() const { return entries_.size(); }
    [[nodiscard]] const ChangeLog& changes() const { return log_; }

private:
    [[noreturn]] void refuse(Id id) const {
        if (!id) fail("an empty handle was given for a {}", noun_);
        fail("{} {} was removed, or is from another scene", noun_, id.index);
    }

    struct Entry {
        std::uint32_t generation = 0;
        std::int32_t users = 0;
        bool removed = true;
        T value{};
    };

    std::string_view noun_;
    std::vector<Entry> entries_;
    Slots slots_;
    ChangeLog log_;
};

}  // namespace highvane::scene
