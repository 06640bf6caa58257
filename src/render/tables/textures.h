// A scene's images on the device, each stored once for each way in which it is read.
#pragma once

#include <highvane/image.h>

#include "assets/packing/texels.h"
#include "gpu/frame.h"
#include "gpu/texture_set.h"
#include "render/memory/purse.h"
#include "render/memory/rations.h"
#include "render/shot.h"
#include "render/tables/by_value.h"

#include <set>

namespace highvane::render {

struct TextureKey {
    SharedImage image;
    assets::TexelUse use;
    TextureId owner;  ///< If set, it is not shared with equal images.
    /// Set for a texture that changes in place: its size. Without an image, a view feeds it.
    std::optional<std::pair<std::uint32_t, std::uint32_t>> revised{};
    bool rationed = false;  ///< Only materials hold it, so it can lose mip levels and change its index.
    auto operator<=>(const TextureKey&) const = default;
};

class Textures {
public:
    /// Gives the texture's index in shaders, from the next `upload` on.
    using Hold = ByValue<TextureKey, std::uint32_t>::Hold;

    Textures(gpu::Device& device, std::shared_ptr<const Purse> purse, Cache cache)
        : purse_(std::move(purse)), cache_(std::move(cache)), set_(device) {}

    Hold hold(const Shot& shot, TextureId id, const assets::TexelUse& use, bool rationed = false);
    Hold hold(const SharedImage& image, const assets::TexelUse& use, bool rationed = false) {
        return store_.hold({.image = image, .use = use, .rationed = rationed});
    }
    /// Prepares the new textures, on all cores, and frees those that nothing holds.
    void upload(gpu::Frame& frame, const scene::ReadyAssets& ready);
    /// Brings those that change in place up to date. @returns the slots of those whose cut-outs changed.
    std::vector<std::uint32_t> revise(gpu::Frame& frame, const Shot& shot);

    /// Stores some at other steps. @returns their new indices, which their holds give too.
    std::set<std::uint32_t> restock(gpu::Frame& frame, std::span<const StepChange> changes);
    /// `texture` may be null, or not be rationed.
    void want(const Hold& texture, float pixels_a_texel, bool at_once = false);
    Rations& rations() { return rations_; }
    [[nodiscard]] const Rations& rations() const { return rations_; }
    [[nodiscard]] std::uint64_t bytes() const;

    /// See PreparedTexels::uncut.
    [[nodiscard]] bool uncut(std::uint32_t index) const { return uncut_.contains(index); }
    /// Whether its texels come as they are from `set_texels` or a view.
    [[nodiscard]] bool is_revised(std::uint32_t index) const { return revised_.contains(index); }
    gpu::TextureSet& set() { return set_; }
    [[nodiscard]] const gpu::TextureSet& set() const { return set_; }

private:
    struct Revised {
        const TextureKey* key;
        std::uint64_t fed_by = 0;              ///< The frame whose picture it holds.
        std::optional<scene::Cursor> tiles{};  ///< Empty until it has been filled.
    };

    using SharedTexels = std::shared_ptr<const assets::PreparedTexels>;
    struct Rationed {
        const TextureKey* key = nullptr;
        std::uint32_t* index = nullptr;
        SharedTexels texels{};  ///< Kept only once memory is tight.
    };

    void store(gpu::Frame& frame, const TextureKey& key, std::uint32_t& index, SharedTexels texels, bool tight);

    std::shared_ptr<const Purse> purse_;
    Cache cache_;
    Rations rations_;
    std::vector<Rationed> rationed_;                      ///< By ration.
    std::map<std::uint32_t, std::uint32_t> ration_of_;    ///< By index.
    std::map<std::uint32_t, std::uint64_t> fixed_bytes_;  ///< By index, of those that are not rationed.
    std::map<std::uint32_t, Revised> revised_;            ///< By index.
    std::set<std::uint32_t> uncut_;
    gpu::TextureSet set_;
    ByValue<TextureKey, std::uint32_t> store_;
};

/// Tells one user of textures which of them it must hold anew.
class TextureChanges {
public:
    /// The slots of those that were edited since the last call, or that views began or ceased to feed.
    std::vector<std::uint32_t> read(const Shot& shot);

private:
    scene::Cursor cursor_{};
    std::vector<std::pair<TextureId, Size>> fed_;
};

/// It has four bytes a texel, and all mip levels.
gpu::Texture revisable_texture(gpu::Device& device, Size size, bool srgb);

/// A texture that holds what prepare_texels made of `image`, from `first_level` on.
gpu::Texture upload_texture(gpu::Frame& frame, const Image& image, const assets::PreparedTexels& texels, bool srgb,
                            std::uint32_t first_level = 0);

}  // namespace highvane::render
