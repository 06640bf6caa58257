// Reading binary data whose lengths and offsets cannot be trusted.
#pragma once

#include "core/fail.h"

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

namespace highvane::files {

static_assert(std::endian::native == std::endian::little, "the file formats are read in place");

using Bytes = std::vector<std::uint8_t>;
using ByteView = std::span<const std::uint8_t>;

/// A missing, damaged or unsupported file. Unlike after other errors, a model can do without such an image.
class Unreadable : public Error {
public:
    using Error::Error;
};

template <class... Args>
[[noreturn]] void unreadable(fmt::format_string<Args...> format, Args&&... args) {
    throw Unreadable(fmt::format(format, std::forward<Args>(args)...));
}

inline std::string_view as_text(ByteView bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// The value at `place`, which need not be aligned.
template <class T>
T load(const std::uint8_t* place) {
    T value;
    std::memcpy(&value, place, sizeof value);
    return value;
}

/// @throws Unreadable if the range is not all there.
inline ByteView slice(ByteView bytes, std::uint64_t offset, std::uint64_t length) {
    if (offset > bytes.size() || length > bytes.size() - offset) {
        unreadable("it is cut short: {} bytes are needed at offset {}, and there are {} in all", length, offset,
                   bytes.size());
    }
    return bytes.subspan(offset, length);
}

/// Reads from front to back. Going past the end throws Unreadable.
class ByteReader {
public:
    explicit ByteReader(ByteView bytes) : bytes_(bytes) {}

    ByteView take(std::uint64_t length) {
        const ByteView taken = slice(bytes_, offset_, length);
        offset_ += length;
        return taken;
    }
    template <class T>
    T read() {
        return load<T>(take(sizeof(T)).data());
    }
    [[nodiscard]] std::size_t remaining() const { return bytes_.size() - offset_; }

private:
    ByteView bytes_;
    std::size_t offset_ = 0;
};

}  // namespace highvane::files
