// Reading and comparing pictures, by the rules that the presets promise.
#pragma once

#include <highvane/image.h>

#include <gtest/gtest.h>
#include <glm/glm.hpp>

#include <functional>

namespace highvane::test {

using Rgba = glm::ivec4;

Rgba pixel(const Image& image, std::uint32_t x, std::uint32_t y);
/// At a share of the width and height.
Rgba pixel_at(const Image& image, double across = 0.5, double down = 0.5);
std::size_t count_pixels(const Image& image, const std::function<bool(Rgba)>& matches);

/// The bytes that show a linear colour.
Rgba encoded(glm::dvec3 linear, double alpha = 1);
double decoded(int byte);

testing::AssertionResult near_color(Rgba actual, Rgba expected, int tolerance = 2);
testing::AssertionResult same_picture(const Image& a, const Image& b);
testing::AssertionResult alike_pictures(const Image& a, const Image& b);

/// An rgba8 image whose texels come from `texel(x, y)`.
Image painted(Size size, const std::function<Rgba(std::uint32_t, std::uint32_t)>& texel);
Image solid(Rgba color);

}  // namespace highvane::test
