// Typed, strided arrays in a glTF file's binary data.
#pragma once

#include "assets/io/json.h"

namespace highvane::files {

class Document;

/// The values are glTF's.
enum class Component : std::uint16_t { int8 = 5120, uint8, int16, uint16, int32, uint32, float32 };

std::size_t size_of(Component component);

/// The elements to read: those listed, or without a list the first `count`.
struct Selection {
    std::size_t count = 0;
    std::vector<std::uint32_t> listed{};

    [[nodiscard]] std::size_t operator[](std::size_t index) const { return listed.empty() ? index : listed[index]; }
};

struct Accessor {
    Json json{};
    Component component = Component::float32;
    std::size_t width = 1;  ///< Components in an element.
    bool normalized = false;
    std::size_t count = 0;
    std::size_t stride = 0;
    ByteView borrowed{};
    Bytes owned{};  ///< In place of `borrowed`. With neither, every value is zero.

    [[nodiscard]] std::size_t element_bytes() const { return width * size_of(component); }
    /// Refuses elements with fewer than `least` or more than `most` components. `use` is the reference to it.
    void expect_width(const Json& use, std::size_t least, std::size_t most) const;

    /// The selected elements, which must exist, as a type made of floats. `blank` gives components that they lack.
    template <class T>
    [[nodiscard]] std::vector<T> floats(const Selection& selection, const T& blank = {}) const {
        std::vector<T> values(selection.count, blank);
        constexpr std::size_t value_bytes = sizeof(T);
        convert(selection, std::as_writable_bytes(std::span(values)), value_bytes / sizeof(float));
        return values;
    }
    /// All elements, which must be whole scalars.
    [[nodiscard]] std::vector<std::uint32_t> indices() const;

    void convert(const Selection& selection, std::span<std::byte> out, std::size_t out_width) const;
};

/// The type and count of an accessor, without its data.
Accessor describe_accessor(const Json& json);

Accessor read_accessor(const Json& json, Document& document);

}  // namespace highvane::files
