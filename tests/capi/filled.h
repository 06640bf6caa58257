// A C description that remembers what was put into it, so that a test can look for all of that in another.
#pragma once

#include "capi/support.h"

#include <cstring>
#include <source_location>

namespace highvane::test {

using Place = std::source_location;

template <class T>
bool same_value(const T& a, const T& b) {
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): values are copied as bytes.
    return std::memcmp(&a, &b, sizeof a) == 0;
}

inline bool same_value(const char* a, const char* b) {
    return a != nullptr && b != nullptr && std::string_view(a) == b;
}

inline bool same_value(const hv_rigging& a, const hv_rigging& b) {
    const auto members = [](const hv_rigging& it) {
        return std::tie(it.has_joint, it.has_skin, it.has_first_weight, it.joint, it.skin, it.first_weight);
    };
    return members(a) == members(b);
}

inline bool same_value(const hv_art& a, const hv_art& b) {
    const auto members = [](const hv_art& it) {
        return std::tie(it.has_region, it.additive, it.flipbook_columns, it.flipbook_rows,
                        it.flipbook_frames_per_second, it.filter);
    };
    return same_value(a.texture, b.texture) && same_value(a.region, b.region) && members(a) == members(b);
}

template <class C>
class Filled {
public:
    explicit Filled(C defaults) : value(defaults) {}

    template <class T>
    Filled& set(T C::* member, const std::type_identity_t<T>& given, Place place = Place::current()) {
        EXPECT_FALSE(same_value(value.*member, given)) << "line " << place.line() << " sets the default";
        if constexpr (std::is_array_v<T>) {
            std::ranges::copy(given, value.*member);
        } else {
            value.*member = given;
        }
        return check(place, [member, set = value](const C& got) { return same_value(got.*member, set.*member); });
    }

    template <class T>
    Filled& set(bool C::* has, T C::* member, const std::type_identity_t<T>& given, Place place = Place::current()) {
        return set(has, true, place).set(member, given, place);
    }

    template <class T>
    Filled& array(const T* C::* first, size_t C::* count, std::vector<T> given, Place place = Place::current()) {
        const auto kept = std::make_shared<std::vector<T>>(std::move(given));
        value.*first = kept->data();
        value.*count = kept->size();
        return check(place, [=](const C& got) {
            return got.*first != nullptr && got.*first != kept->data() &&
                   std::ranges::equal(std::span(got.*first, got.*count), *kept,
                                      [](const T& a, const T& b) { return same_value(a, b); });
        });
    }

    /// Of two, so that the stride counts.
    template <class T>
    Filled& list(const T* C::* first, size_t C::* count, const Filled<T>& each, Place place = Place::current()) {
        value.*count = 2;
        return nest(first, each, 2, place).check(place, [=](const C& got) { return got.*count == 2; });
    }

    template <class T>
    Filled& nest(const T* C::* first, const Filled<T>& each, size_t count = 1, Place place = Place::current()) {
        const auto kept = std::make_shared<std::vector<T>>(count, each.value);
        value.*first = kept->data();
        return check(place, [=](const C& got) {
            for (size_t index = 0; got.*first != nullptr && index < kept->size(); ++index)
                each.expect_in((got.*first)[index]);
            return got.*first != nullptr;
        });
    }

    Filled& check(Place place, std::function<bool(const C&)> holds) {
        checks_.emplace_back(place.line(), std::move(holds));
        return *this;
    }

    void expect_in(const C& got) const {
        EXPECT_EQ(got.struct_size, sizeof got);
        for (const auto& [line, holds] : checks_) EXPECT_TRUE(holds(got)) << "what line " << line << " set is lost";
    }

    C value;

private:
    std::vector<std::pair<std::uint32_t, std::function<bool(const C&)>>> checks_;
};

#define FILLED(C) Filled<C>(FRESH(C))

}  // namespace highvane::test
