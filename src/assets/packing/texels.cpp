#include "assets/packing/texels.h"

#include "assets/packing/coverage.h"

#include <glm/glm.hpp>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/packing.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <optional>
#include <span>

namespace highvane::assets {
namespace {

constexpr float largest_half = 65504;

/// Between the stored form of a texel and linear values.
class Codec {
public:
    Codec(PixelFormat format, const TexelUse& use)
        : floats_(format == PixelFormat::rgba32f), premultiplies_(use.premultiplied), scale_(use.scale) {
        for (std::size_t byte = 0; byte < linear_.size(); ++byte) {
            const glm::vec3 value(static_cast<float>(byte) / 255);
            linear_.at(byte) = use.srgb ? glm::convertSRGBToLinear(value).x : value.x;
        }
        std::size_t byte = 0;
        for (std::size_t step = 0; step < encoded_.size(); ++step) {
            const float value = static_cast<float>(step) / (steps - 1);
            while (byte < 255 && 2 * value > linear_.at(byte) + linear_.at(byte + 1)) ++byte;
            encoded_.at(step) = static_cast<std::uint8_t>(byte);
        }
    }

    [[nodiscard]] glm::vec4 read(std::span<const std::uint8_t> bytes, std::size_t texel) const {
        glm::vec4 value;
        if (floats_) {
            std::memcpy(&value, &bytes[texel * sizeof value], sizeof value);
            value *= glm::vec4(glm::vec3(scale_), 1);
            for (int i = 0; i < 4; ++i) value[i] = value[i] > 0 ? std::min(value[i], largest_half) : 0;
        } else {
            const auto stored = bytes.subspan(texel * 4, 4);
            value = {linear_[stored[0]], linear_[stored[1]], linear_[stored[2]], static_cast<float>(stored[3]) / 255};
        }
        return premultiplies_ ? glm::vec4(glm::vec3(value), 1) * std::min(value.a, 1.0F) : value;
    }

    void append(glm::vec4 value, std::vector<std::uint8_t>& bytes) const {
        if (floats_) {
            const auto halves = std::bit_cast<std::array<std::uint8_t, 8>>(glm::packHalf4x16(value));
            bytes.insert(bytes.end(), halves.begin(), halves.end());
            return;
        }
        for (int i = 0; i < 3; ++i) bytes.push_back(encoded_[nearest(value[i] * (steps - 1))]);
        bytes.push_back(static_cast<std::uint8_t>(nearest(std::min(value.a, 1.0F) * 255)));
    }

private:
    static constexpr std::size_t steps = 8192;  // Finer than the darkest step of sRGB.
    static std::size_t nearest(float value) { return (static_cast<std::size_t>(value * 2) + 1) / 2; }

    bool floats_;
    bool premultiplies_;
    float scale_;
    std::array<float, 256> linear_{};
    std::array<std::uint8_t, steps> encoded_{};
};

/// The source texels that one texel of the next level covers along an axis. Odd sizes need three.
struct Footprint {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    std::array<float, 3> weights{};
};

Footprint footprint(std::uint32_t index, std::uint32_t source_length) {
    if (source_length == 1) return {0, 1, {1}};
    if (source_length % 2 == 0) return {2 * index, 2, {0.5F, 0.5F}};
    const std::uint32_t length = source_length / 2;
    const auto share = [&](std::uint32_t part) { return static_cast<float>(part) / static_cast<float>(source_length); };
    return {2 * index, 3, {share(length - index), share(length), share(index + 1)}};
}

/// In a cut-out, colours are weighted by alpha, so that whatever was painted in the holes does not creep in.
template <class Read>
std::vector<glm::vec4> halved(Size from, Size to, bool cut_out, Read read) {
    std::vector<glm::vec4> texels;
    texels.reserve(std::size_t{to.width} * to.height);
    for (std::uint32_t y = 0; y < to.height; ++y) {
        const Footprint rows = footprint(y, from.height);
        for (std::uint32_t x = 0; x < to.width; ++x) {
            const Footprint columns = footprint(x, from.width);
            glm::vec4 sum(0);
            glm::vec3 solid(0);
            for (std::uint32_t j = 0; j < rows.count; ++j) {
                for (std::uint32_t i = 0; i < columns.count; ++i) {
                    const glm::vec4 texel = read(std::size_t{rows.first + j} * from.width + columns.first + i);
                    const float weight = rows.weights[j] * columns.weights[i];
                    sum += texel * weight;
                    solid += glm::vec3(texel) * (texel.a * weight);
                }
            }
            texels.push_back(cut_out && sum.a > 0 ? glm::vec4(solid / sum.a, sum.a) : sum);
        }
    }
    return texels;
}

bool makes_levels(const Image& image) {
    return image.levels == 1 && (image.format == PixelFormat::rgba8 || image.format == PixelFormat::rgba32f);
}

Image shape_with_levels(const Image& image) {
    const auto all = static_cast<std::uint32_t>(std::bit_width(std::max(image.size.width, image.size.height)));
    return {image.size, image.format, makes_levels(image) ? all : image.levels, image.faces};
}

void append_given_levels(const Image& image, const TexelUse& use, const Codec& codec,
                         std::vector<std::uint8_t>& bytes) {
    const bool floats = image.format == PixelFormat::rgba32f;
    if (keeps_its_texels(image, use)) return bytes.assign(image.bytes.begin(), image.bytes.end());
    for (std::size_t i = 0; i < image.bytes.size() / (floats ? sizeof(glm::vec4) : 4); ++i)
        codec.append(codec.read(image.bytes, i), bytes);
}

}  // namespace

PreparedTexels prepare_texels(const Image& image, const TexelUse& use) {
    const Codec codec(image.format, use);
    PreparedTexels result{prepared_levels(image), {}};
    result.bytes.reserve(prepared_bytes(image));
    append_given_levels(image, use, codec, result.bytes);
    if (!makes_levels(image)) return result;

    const std::size_t face_texels = std::size_t{image.size.width} * image.size.height;
    std::size_t passing = 0;
    result.uncut = use.alpha_cutoff > 0;
    for (std::size_t i = 0; use.alpha_cutoff > 0 && i < face_texels; ++i) {
        const float alpha = codec.read(image.bytes, i).a;
        passing += alpha >= use.alpha_cutoff ? 1 : 0;
        result.uncut = result.uncut && alpha == 1;
    }
    const bool cut_out = passing > 0 && passing < face_texels;
    std::optional<CoverageKeeper> keeper;
    if (cut_out)
        keeper.emplace(image.size, use.alpha_cutoff, [&](std::size_t i) { return codec.read(image.bytes, i).a; });

    std::vector<std::vector<glm::vec4>> faces(image.faces);
    for (std::uint32_t level = 1; level < result.levels; ++level) {
        const Size from = image.level_size(level - 1);
        const Size to = image.level_size(level);
        for (std::size_t face = 0; face < faces.size(); ++face) {
            const auto source = [&](std::size_t i) { return codec.read(image.bytes, face * face_texels + i); };
            const auto previous = [&](std::size_t i) { return faces[face][i]; };
            faces[face] = level == 1 ? halved(from, to, cut_out, source) : halved(from, to, cut_out, previous);
            std::vector<glm::vec4> adjusted;
            if (keeper) keeper->adjust(adjusted = faces[face], to);
            for (const glm::vec4& texel : cut_out ? adjusted : faces[face]) codec.append(texel, result.bytes);
        }
    }
    return result;
}

bool keeps_its_texels(const Image& image, const TexelUse& use) {
    return image.format != PixelFormat::rgba32f && !use.premultiplied;
}

std::uint32_t prepared_levels(const Image& image) {
    return shape_with_levels(image).levels;
}

std::uint64_t prepared_bytes(const Image& image) {
    const Image shape = shape_with_levels(image);
    return shape.level_offset(shape.levels) / (image.format == PixelFormat::rgba32f ? 2 : 1);
}

float scale_to_fit_halves(const Image& image) {
    if (image.format != PixelFormat::rgba32f) return 1;
    float brightest = largest_half;
    for (std::size_t at = 0; at < image.bytes.size(); at += sizeof(float)) {
        float value = 0;
        std::memcpy(&value, &image.bytes[at], sizeof value);
        if (std::isfinite(value)) brightest = std::max(brightest, value);
    }
    // A lone outlier must not push the rest of the image below a half's precision.
    constexpr float least_scale = 1.0F / 256;
    return std::max(largest_half / brightest, least_scale);
}

}  // namespace highvane::assets
