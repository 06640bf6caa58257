#include "render/support/pictures.h"

#include "measure/difference.h"

#include <fmt/format.h>

#include <cmath>

namespace highvane::test {
namespace {

template <class Vector>
auto largest_part(const Vector& v) {
    return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z), std::abs(v.w)});
}

std::string to_text(Rgba color) {
    return fmt::format("({}, {}, {}, {})", color.r, color.g, color.b, color.a);
}

}  // namespace

Rgba pixel(const Image& image, std::uint32_t x, std::uint32_t y) {
    const std::size_t at = (std::size_t{y} * image.size.width + x) * 4;
    return {image.bytes.at(at), image.bytes.at(at + 1), image.bytes.at(at + 2), image.bytes.at(at + 3)};
}

Rgba pixel_at(const Image& image, double across, double down) {
    return pixel(image, static_cast<std::uint32_t>(across * image.size.width),
                 static_cast<std::uint32_t>(down * image.size.height));
}

std::size_t count_pixels(const Image& image, const std::function<bool(Rgba)>& matches) {
    std::size_t count = 0;
    for (std::uint32_t y = 0; y < image.size.height; ++y) {
        for (std::uint32_t x = 0; x < image.size.width; ++x) count += matches(pixel(image, x, y)) ? 1 : 0;
    }
    return count;
}

Rgba encoded(glm::dvec3 linear, double alpha) {
    const auto encode = [](double value) {
        value = glm::clamp(value, 0.0, 1.0);
        return value <= 0.0031308 ? value * 12.92 : 1.055 * std::pow(value, 1 / 2.4) - 0.055;
    };
    return {round(glm::dvec4(encode(linear.r), encode(linear.g), encode(linear.b), alpha) * 255.0)};
}

double decoded(int byte) {
    const double value = byte / 255.0;
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
}

testing::AssertionResult near_color(Rgba actual, Rgba expected, int tolerance) {
    return testing::AssertionResult(largest_part(actual - expected) <= tolerance)
           << to_text(actual) << " against " << to_text(expected);
}

testing::AssertionResult same_picture(const Image& a, const Image& b) {
    const tools::Difference difference = tools::compare(a, b);
    return testing::AssertionResult(difference.same())
           << difference.changed_pixels * a.size.width * a.size.height << " pixels differ";
}

testing::AssertionResult alike_pictures(const Image& a, const Image& b) {
    const tools::Difference difference = tools::compare(a, b, tools::BlockError::worst_channel);
    return testing::AssertionResult(difference.alike())
           << "blocks differ by " << difference.block_mean << " on average, and " << difference.changed_blocks * 100
           << "% of them by over 24";
}

Image painted(Size size, const std::function<Rgba(std::uint32_t, std::uint32_t)>& texel) {
    Image image{.size = size};
    for (std::uint32_t y = 0; y < size.height; ++y) {
        for (std::uint32_t x = 0; x < size.width; ++x) {
            const glm::u8vec4 bytes = texel(x, y);
            image.bytes.insert(image.bytes.end(), {bytes.r, bytes.g, bytes.b, bytes.a});
        }
    }
    return image;
}

Image solid(Rgba color) {
    return painted({2, 2}, [&](std::uint32_t, std::uint32_t) { return color; });
}

}  // namespace highvane::test
