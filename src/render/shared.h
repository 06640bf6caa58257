// Lets one header be both C++ and GLSL, so that device structs and the rules that both sides apply are written once.
// Such a header keeps to what the languages share: no swizzles, no references, and floats with an F.
// Its structs are laid out by hand so that std430 adds no padding: a vec3 starts at a multiple of 16 bytes.
#ifndef HIGHVANE_RENDER_SHARED_H
#define HIGHVANE_RENDER_SHARED_H

#ifdef __cplusplus

#include "gpu/resources.h"

#include <glm/glm.hpp>

#include <array>
#include <bit>
#include <cstdint>

#define SHARED_BEGIN namespace highvane::render {
#define SHARED_END }
#define SHARED_CONSTANT inline constexpr
#define SHARED_FUNCTION inline
#define SHARED_SIZE(type, bytes) static_assert(sizeof(type) == (bytes));
#define ARRAY(type, count) std::array<type, (count)>
#define IN(type) const type&
#define UNROLLED
#define PRECISE const

namespace highvane::render {
using uint = std::uint32_t;
using glm::abs, glm::clamp, glm::max, glm::min, glm::mix, glm::unpackHalf2x16;
using glm::floatBitsToInt, glm::floatBitsToUint, std::floor, glm::intBitsToFloat, std::sqrt;
using glm::ivec2, glm::mat2, std::cos, std::sin;
using glm::ivec3, glm::ivec4, glm::mat3, glm::mat4, glm::uvec2, glm::uvec4, glm::vec2, glm::vec3, glm::vec4;
using gpu::Address;
}  // namespace highvane::render

#else

#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_samplerless_texture_functions : require

#define SHARED_BEGIN
#define SHARED_END
#define SHARED_CONSTANT const
#define SHARED_FUNCTION
#define SHARED_SIZE(type, bytes)
#define ARRAY(type, count) type[count]
#define IN(type) type
#define UNROLLED [[unroll]]
#define PRECISE precise
#define Address uvec2

/// Declares `Name(address).at[index]`.
#define BUFFER_OF(Name, type, alignment)                                               \
    layout(buffer_reference, std430, buffer_reference_align = alignment) buffer Name { \
        type at[];                                                                     \
    }

#define PASS_TEXTURE(slot) layout(set = pass_set, binding = first_pass_texture_binding + slot) uniform

const float pi = 3.14159265358979F;

vec3 unit_or_zero(vec3 direction) {
    return direction * inversesqrt(max(dot(direction, direction), 1e-30F));
}

#endif

#include "gpu/bindings.h"

SHARED_BEGIN
SHARED_CONSTANT float largest_half = 65504.0F;

/// `uint(value)` for a value from 0 to 2^23. A CPU driver converts lane by lane, and adds them all at once.
SHARED_FUNCTION uint whole_part(float value) {
    return floatBitsToUint(floor(value) + 8388608.0F) & 0x7FFFFFU;
}

SHARED_FUNCTION uint half_bits(float value) {
    // Adding the least normal half to a smaller value moves its digits to where a half has them.
    const float least = 1.0F / 16384.0F;
    const float size = abs(value);
    const uint digits =
        size < least ? floatBitsToUint(size + least) - (113U << 23U) : floatBitsToUint(size) - (112U << 23U);
    return (floatBitsToUint(value) >> 16U & 0x8000U) | (digits + 0x1000U) >> 13U;
}

/// For values within a half's range. It is several times as fast as glm's, and as a CPU driver's.
SHARED_FUNCTION uvec2 four_halves(IN(vec4) values) {
    return uvec2(half_bits(values.x) | half_bits(values.y) << 16U, half_bits(values.z) | half_bits(values.w) << 16U);
}

/// The inverse transpose, up to a positive factor. It exists even for a matrix that flattens.
SHARED_FUNCTION mat3 normal_matrix(IN(mat3) matrix) {
    const mat3 cofactors = mat3(cross(matrix[1], matrix[2]), cross(matrix[2], matrix[0]), cross(matrix[0], matrix[1]));
    return cofactors * (dot(cofactors[0], matrix[0]) < 0.0F ? -1.0F : 1.0F);
}
SHARED_END

#ifndef __cplusplus
ivec2 whole_part(vec2 place) {
    return ivec2(whole_part(place.x), whole_part(place.y));
}
#endif

#endif
