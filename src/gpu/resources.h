// Buffers and textures in device-local memory. Letting go of one is always safe: it is destroyed only when the frames
// that may use it are complete.
#pragma once

#include <highvane/math.h>

#include "gpu/device.h"
#include "gpu/format.h"
#include "gpu/hazards.h"

#include <cstdint>
#include <memory>

namespace highvane::gpu {

struct Retirable;
struct NativeBuffer;
struct NativeTexture;

struct Retire {
    Context* context = nullptr;
    void operator()(Retirable* object) const;
};

/// Where shaders find a buffer.
enum class Address : std::uint64_t {};

constexpr Address operator+(Address address, std::uint64_t bytes) {
    return Address{static_cast<std::uint64_t>(address) + bytes};
}

/// Can be used in any way. A default one is empty.
class Buffer {
public:
    Buffer() = default;
    /// Buffers given the same `hazards` count as one resource, which a pass declares once.
    Buffer(Device& device, std::uint64_t size, std::shared_ptr<Hazards> hazards = nullptr);

    [[nodiscard]] std::uint64_t size() const { return size_; }
    /// Replaces the buffer, contents and all, with a larger one if it holds fewer than `size` bytes.
    /// @returns whether it did.
    bool reserve(Device& device, std::uint64_t size);
    /// For storing in another buffer. A pass asks Commands::address, which checks that the use was declared.
    [[nodiscard]] Address address() const { return address_; }

    [[nodiscard]] const std::shared_ptr<Hazards>& hazards() const { return hazards_; }
    [[nodiscard]] const NativeBuffer& native() const;

private:
    std::unique_ptr<Retirable, Retire> native_;
    std::shared_ptr<Hazards> hazards_;
    std::uint64_t size_ = 0;
    Address address_{};
};

enum class TextureShape : std::uint8_t { flat, array, cube };

/// What fills it. Shaders can sample any texture.
enum class TextureSource : std::uint8_t {
    upload,
    revision,  ///< Uploads and copies, again and again, to its first level. The others are made from that.
    drawing,
    compute,
};

struct TextureDescription {
    Size size{};
    Format format = Format::none;
    TextureSource source = TextureSource::upload;
    TextureShape shape = TextureShape::flat;
    std::uint32_t layers = 1;
    std::uint32_t levels = 1;
    std::uint32_t samples = 1;
    /// For a flat `rgba8_srgb` one: a pass may draw into it as `rgba8`, and so store values that it encoded itself.
    bool takes_encoded = false;
    bool operator==(const TextureDescription&) const = default;
};

/// A default one is empty.
class Texture {
public:
    Texture() = default;
    Texture(Device& device, const TextureDescription& description);
    /// For an image that is somebody else's.
    Texture(Device& device, const TextureDescription& description, std::unique_ptr<NativeTexture> native);

    explicit operator bool() const { return native_ != nullptr; }
    [[nodiscard]] const TextureDescription& description() const { return description_; }
    /// Replaces the texture, contents and all, unless it already is as described.
    void ensure(Device& device, const TextureDescription& description);

    [[nodiscard]] NativeTexture& native() const;

private:
    std::unique_ptr<Retirable, Retire> native_;
    TextureDescription description_;
};

}  // namespace highvane::gpu
