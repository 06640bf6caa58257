// Takes descriptions from C to C++ and back. Each type lists its members once, in a `link` (see links.h), and that list
// serves to read a description, to fill one in and to give it its defaults.
#pragma once

#include "capi/boundary.h"
#include "capi/twins.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace highvane::capi {

template <class C>
concept HasTwin = requires { typename Twin<C>; };
template <class C>
concept Description = requires(C c) { c.struct_size; };
template <class Enum>
concept Listed = requires { LastOf<Enum>::number; };
/// `T`, const or not.
template <class Actual, class T>
concept Like = std::same_as<std::remove_const_t<Actual>, T>;

template <HasTwin C>
Twin<C> twin(const C& value) {
    return std::bit_cast<Twin<C>>(value);
}

template <HasTwin C>
std::span<const Twin<C>> twins(const C* values, std::size_t count) {
    if (count > 0) required(values, "an array that has a count");
    return {reinterpret_cast<const Twin<C>*>(values), count};
}

template <Listed Enum>
Enum enum_of(std::uint32_t number) {
    if (number > LastOf<Enum>::number) throw Error(std::to_string(number) + " is not a " + LastOf<Enum>::name);
    return static_cast<Enum>(number);
}

/// How much of a description the caller has.
template <Description C>
std::size_t size_of(const C& description) {
    const std::size_t size = description.struct_size;
    if (size >= sizeof size && size <= sizeof(C)) return size;
    throw Error("a description's struct_size is " + std::to_string(size) + ", and this library's is " +
                std::to_string(sizeof(C)) + "; call its _init function, and use headers no newer than the library");
}

/// From C++ to C. It owns what its results point to, unless that is in the C++ value itself.
class Writer {
public:
    template <class C, class T>
    void operator()(C& c, const T& value) {
        if constexpr (Listed<T>) {
            c = static_cast<C>(value);
        } else if constexpr (std::is_same_v<C, T>) {
            c = value;
        } else if constexpr (std::is_same_v<T, std::string>) {
            c = value.c_str();
        } else if constexpr (std::is_same_v<T, std::string_view>) {
            c = keep(std::string(value)).c_str();
        } else if constexpr (!Description<C> && !std::is_same_v<C, hv_rigging>) {
            static_assert(sizeof(C) == sizeof(T) && std::is_trivially_copyable_v<T>);
            std::memcpy(&c, &value, sizeof c);
        } else {
            if constexpr (Description<C>) c.struct_size = sizeof c;
            link(*this, c, value);
        }
    }

    template <class C, class T>
    void optional(bool& has, C& c, const std::optional<T>& value) {
        has = value.has_value();
        if (has) (*this)(c, *value);
    }

    template <class C, class T>
    void pointer(const C*& c, const T& value) {
        if constexpr (requires { *value; }) {
            if (value) pointer(c, *value);
        } else {
            C& made = keep(C{});
            (*this)(made, value);
            c = &made;
        }
    }

    template <class C, class Values>
    void array(const C*& first, std::size_t& count, const Values& values) {
        count = values.size();
        if (values.empty()) return;
        if constexpr (HasTwin<C>) {
            first = reinterpret_cast<const C*>(static_cast<const Twin<C>*>(values.data()));
        } else {
            std::vector<C>& made = keep(std::vector<C>(count));
            for (std::size_t index = 0; const auto& value : values) (*this)(made[index++], value);
            first = made.data();
        }
    }

    /// One of several arrays that share a count, and may be absent.
    template <class C, class Values>
    void attribute(const C*& first, std::size_t& count, const Values& values) {
        if (!values.empty()) array(first, count, values);
    }

    template <class T>
    T& keep(T value) {
        const auto kept = std::make_shared<T>(std::move(value));
        kept_.push_back(kept);
        return *kept;
    }

private:
    std::vector<std::shared_ptr<const void>> kept_;
};

template <Description C, class T>
const C& defaults() {
    static const struct Made {
        Made() { writer(description, value); }
        T value{};
        Writer writer;
        C description{};
    } made;
    return made.description;
}

/// Members that the caller's description is too old to have get their defaults.
template <class T, Description C>
C completed(const C& description) {
    C whole = defaults<C, T>();
    std::memcpy(&whole, &description, size_of(description));
    return whole;
}

/// From C to C++.
class Reader {
public:
    /// An image whose bytes are these is not copied.
    explicit Reader(const SharedImage& known = {}) {
        if (known) images_[known->bytes.data()] = known;
    }

    template <class C, class T>
    void operator()(const C& c, T& value) {
        if constexpr (Listed<T>) {
            value = enum_of<T>(c);
        } else if constexpr (std::is_same_v<T, std::string>) {
            value = c != nullptr ? c : "";
        } else if constexpr (Description<C>) {
            const C whole = completed<T>(c);
            link(*this, whole, value);
        } else if constexpr (std::is_same_v<C, hv_rigging>) {
            link(*this, c, value);
        } else {
            value = std::bit_cast<T>(c);
        }
    }

    template <class C, class T>
    void optional(bool has, const C& c, std::optional<T>& value) {
        if (has) (*this)(c, value.emplace());
    }

    template <class C, class T>
    void pointer(const C* c, T& value) {
        if (c == nullptr) return;
        if constexpr (requires { value.emplace(); }) {
            (*this)(*c, value.emplace());
        } else {
            (*this)(*c, value);
        }
    }

    void pointer(const hv_image* c, SharedImage& value) {
        if (c == nullptr) return;
        const hv_image whole = completed<Image>(*c);
        SharedImage& known = images_[whole.bytes];
        if (!known || known->size != twin(whole.size) || known->bytes.size() != whole.byte_count ||
            known->format != enum_of<PixelFormat>(whole.format) || known->levels != whole.levels ||
            known->faces != whole.faces) {
            const auto image = std::make_shared<Image>();
            (*this)(whole, *image);
            known = image;
        }
        value = known;
    }

    template <class C, class T>
    void array(const C* first, std::size_t count, std::span<const T>& values) {
        values = twins(first, count);
    }

    template <class C, class T>
    void array(const C* first, std::size_t count, std::vector<T>& values) {
        if constexpr (HasTwin<C>) {
            const std::span<const T> given = twins(first, count);
            values.assign(given.begin(), given.end());
        } else if (count > 0) {
            std::size_t stride = sizeof(C);
            required(first, "an array that has a count");
            if constexpr (Description<C>) stride = size_of(*first);
            values.resize(count);
            for (std::size_t index = 0; index < count; ++index) {
                const C& each = *reinterpret_cast<const C*>(reinterpret_cast<const std::byte*>(first) + index * stride);
                if constexpr (Description<C>) {
                    if (each.struct_size != stride)
                        throw Error("element " + std::to_string(index) + " of an array differs from the first in its " +
                                    "struct_size; call the _init function for each");
                }
                (*this)(each, values[index]);
            }
        }
    }

    template <class C, class Values>
    void attribute(const C* first, std::size_t count, Values& values) {
        if (first != nullptr) array(first, count, values);
    }

private:
    std::map<const std::uint8_t*, SharedImage> images_;
};

template <class T, class C>
T read(const C& description) {
    T value{};
    Reader()(description, value);
    return value;
}

template <class T, class C>
std::vector<T> read_list(const C* first, std::size_t count) {
    std::vector<T> values;
    Reader().array(first, count, values);
    return values;
}

/// A null one gives the defaults.
template <class T, class C>
T read_optional(const C* description) {
    return description != nullptr ? read<T>(*description) : T{};
}

/// Where one getter keeps what its last result on this thread points to. Each call site has a type of its own.
template <class Site>
Writer& fresh_writer(Site /*site*/) {
    thread_local Writer writer;
    return writer = {};
}

/// Fills in as much of a description as the caller has. It may point into `value`.
template <Description C, class T>
void write(Writer& writer, C& description, const T& value) {
    const std::size_t size = size_of(description);
    C whole{};
    writer(whole, value);
    whole.struct_size = size;
    std::memcpy(&description, &whole, size);
}

/// The same for a value that nothing else keeps.
template <Description C, class T>
void write_kept(Writer& writer, C& description, T value) {
    write(writer, description, writer.keep(std::move(value)));
}

template <class C, class Values>
void write_list(Writer& writer, const C*& first, std::size_t& count, Values values) {
    first = nullptr;
    writer.array(first, count, writer.keep(std::move(values)));
}

/// For a result that may be absent, and has no pointers.
template <Description C, class T>
void write_any(bool& any, C& description, const std::optional<T>& value) {
    Writer writer;
    write(writer, description, value.value_or(T{}));
    any = value.has_value();
}

/// Hands over a value, if the caller wants it.
template <HasTwin C>
void give(C* place, const Twin<C>& value) {
    if (place != nullptr) *place = std::bit_cast<C>(value);
}

template <HasTwin C>
void give_each(C* places, const std::vector<Twin<C>>& values) {
    for (std::size_t index = 0; places != nullptr && index < values.size(); ++index)
        give(&places[index], values[index]);
}

}  // namespace highvane::capi

#define GETTER_WRITER ::highvane::capi::fresh_writer([] {})

#define DEFINE_DESCRIPTION(C, Cpp)                                                                              \
    void C##_init(C* description, size_t size) { /* NOLINT(bugprone-macro-parentheses) */                       \
        if (description == nullptr || size < sizeof size) return;                                               \
        std::memset(description, 0, size);                                                                      \
        highvane::capi::guarded(                                                                                \
            [&] { std::memcpy(description, &highvane::capi::defaults<C, Cpp>(), std::min(size, sizeof(C))); }); \
        description->struct_size = size;                                                                        \
    }
