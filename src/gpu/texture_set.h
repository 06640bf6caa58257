// The textures and samplers that shaders find by index.
#pragma once

#include <highvane/material.h>

#include "core/slots.h"
#include "gpu/resources.h"

#include <cstdint>
#include <map>
#include <memory>
#include <utility>
#include <vector>

namespace highvane::gpu {

struct NativeTextureSet;

class TextureSet {
public:
    explicit TextureSet(Device& device);

    /// @returns its index in shaders. @throws Error past `max_textures`.
    std::uint32_t add(Texture texture);
    [[nodiscard]] const Texture& operator[](std::uint32_t index) const { return textures_[index]; }
    /// The index is given out again only when no frame under way can be reading it.
    void remove(std::uint32_t index) noexcept;
    /// @returns its index in shaders.
    std::uint32_t add(const Sampler& sampler);
    /// Applies to every sampler that filters linearly between mip levels.
    void set_anisotropy(std::uint32_t anisotropy);

    [[nodiscard]] NativeTextureSet& native() const;

private:
    /// A set that frames are using cannot be resized or rewritten, so a new one takes its place.
    void rebuild();
    void write_texture(std::uint32_t index) const;
    void write_sampler(const Sampler& sampler, std::uint32_t index) const;

    Context* context_;
    std::unique_ptr<Retirable, Retire> native_;
    std::vector<Texture> textures_;
    Slots slots_;
    std::vector<std::pair<std::uint64_t, std::uint32_t>> removed_;  ///< The last frame that may read it, and the index.
    std::map<Sampler, std::uint32_t> samplers_;
    std::uint32_t capacity_ = 64;
    std::uint32_t anisotropy_ = 1;
};

}  // namespace highvane::gpu
