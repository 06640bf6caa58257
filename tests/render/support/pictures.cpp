#include "render/support/pictures.h"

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
    if (a.size != b.size) return testing::AssertionFailure() << "the sizes differ";
    std::size_t differing = 0;
    for (std::uint32_t y = 0; y < a.size.height; ++y) {
        for (std::uint32_t x = 0; x < a.size.width; ++x) {
            differing += largest_part(pixel(a, x, y) - pixel(b, x, y)) > 2 ? 1 : 0;
        }
    }
    return testing::AssertionResult(differing * 2000 <= std::size_t{a.size.width} * a.size.height)
           << differing << " pixels differ";
}

testing::AssertionResult alike_pictures(const Image& a, const Image& b) {
    constexpr std::uint32_t side = 8;
    if (a.size != b.size) return testing::AssertionFailure() << "the sizes differ";
    double blocks = 0;
    double sum = 0;
    double far_off = 0;
    for (std::uint32_t y = 0; y + side <= a.size.height; y += side) {
        for (std::uint32_t x = 0; x + side <= a.size.width; x += side) {
            Rgba difference(0);
            for (std::uint32_t i = 0; i < side * side; ++i) {
                difference += pixel(a, x + i % side, y + i / side) - pixel(b, x + i % side, y + i / side);
            }
            const double mean = largest_part(difference) / double{side * side};
            blocks += 1;
            sum += mean;
            far_off += mean > 24 ? 1 : 0;
        }
    }
    return testing::AssertionResult(sum / blocks <= 2.5 && far_off / blocks <= 0.01)
           << "blocks differ by " << sum / blocks << " on average, and " << far_off << " of " << blocks
           << " by over 24";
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
