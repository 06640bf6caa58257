// Plain data as bytes. One list of a type's members serves to hash it, to write it and to read it back.
#pragma once

#include <highvane/image.h>
#include <highvane/math.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <ranges>
#include <span>
#include <tuple>
#include <type_traits>
#include <vector>

namespace highvane::caching {

/// Whether a value is just its bytes: it has no pointers and no padding, and any bytes make one.
template <class T>
inline constexpr bool is_plain =
    (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) || std::is_enum_v<T> || std::is_same_v<T, Vec2> ||
    std::is_same_v<T, Vec3> || std::is_same_v<T, Vec4> || std::is_same_v<T, Size>;

template <class T>
struct Members;

/// Names all members of a struct. It does not compile if one is missing, so none can be left out of a key.
#define HIGHVANE_MEMBERS(Type, ...)       \
    template <>                           \
    struct Members<Type> {                \
        static auto of(auto& whole) {     \
            auto& [__VA_ARGS__] = whole;  \
            return std::tie(__VA_ARGS__); \
        }                                 \
    }

HIGHVANE_MEMBERS(Image, size, format, levels, faces, bytes);

template <class... Types>
struct Members<std::tuple<Types...>> {
    static auto& of(auto& whole) { return whole; }
};

/// The bytes of some values, where they lie. The values must outlive it.
class Pieces {
public:
    template <class... Values>
    explicit Pieces(const Values&... values) {
        (add(values), ...);
    }
    Pieces(const Pieces&) = delete;
    Pieces& operator=(const Pieces&) = delete;
    Pieces(Pieces&&) = delete;
    Pieces& operator=(Pieces&&) = delete;
    ~Pieces() = default;

    [[nodiscard]] const std::vector<std::span<const std::byte>>& list() const { return list_; }

private:
    template <class T>
    void add(const T& value) {
        if constexpr (is_plain<T>) {
            list_.push_back(std::as_bytes(std::span(&value, 1)));
        } else if constexpr (std::is_same_v<T, bool>) {
            add(numbers_.emplace_back(value));
        } else if constexpr (std::ranges::contiguous_range<T>) {
            add(numbers_.emplace_back(value.size()));
            if constexpr (is_plain<std::ranges::range_value_t<T>>) {
                list_.push_back(std::as_bytes(std::span(value)));
            } else {
                for (const auto& each : value) add(each);
            }
        } else if constexpr (requires { value.has_value(); }) {
            add(value.has_value());
            if (value) add(*value);
        } else {
            std::apply([this](const auto&... members) { (this->add(members), ...); }, Members<T>::of(value));
        }
    }

    std::vector<std::span<const std::byte>> list_;
    std::deque<std::uint64_t> numbers_;
};

/// Reads values back from bytes that cannot be trusted. It never makes room for more than is left to read.
class Reader {
public:
    virtual ~Reader() = default;

    /// False if the bytes cannot be those of such a value.
    template <class T>
    [[nodiscard]] bool read(T& value) {
        std::uint64_t number = 0;
        if constexpr (is_plain<T>) {
            return fill(std::as_writable_bytes(std::span(&value, 1)));
        } else if constexpr (std::is_same_v<T, bool>) {
            const bool whole = read(number);
            value = number != 0;
            return whole;
        } else if constexpr (std::ranges::contiguous_range<T>) {
            return read(number) && read_list(value, number);
        } else {
            return std::apply([this](auto&... members) { return (this->read(members) && ...); }, Members<T>::of(value));
        }
    }

private:
    /// A span or an array has its room already, and must be filled exactly.
    template <class List>
    bool read_list(List& list, std::uint64_t count) {
        using Element = std::ranges::range_value_t<List>;
        if (count > left() / (is_plain<Element> ? sizeof(Element) : sizeof count)) return false;
        if constexpr (requires { list.resize(0); }) list.resize(count);
        if (list.size() != count) return false;
        if constexpr (is_plain<Element>) {
            return fill(std::as_writable_bytes(std::span(list)));
        } else {
            for (Element& each : list) {
                if (!read(each)) return false;
            }
            return true;
        }
    }

    virtual bool fill(std::span<std::byte> room) = 0;
    [[nodiscard]] virtual std::uint64_t left() const = 0;
};

}  // namespace highvane::caching
