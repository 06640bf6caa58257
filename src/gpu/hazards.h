// Works out the barrier that each use of a resource needs. Validation cannot see uses through device addresses or
// bindless indices, so this is plain logic that is tested by itself.
#pragma once

#include <cstdint>
#include <optional>

namespace highvane::gpu {

/// A set of the ways in which a pass can use a resource.
enum class Access : std::uint16_t {
    none = 0,
    transfer_read = 1U << 0U,
    indirect_read = 1U << 1U,
    vertex_read = 1U << 2U,    ///< As indices or attributes.
    graphics_read = 1U << 3U,  ///< By a vertex or fragment shader.
    compute_read = 1U << 4U,
    transfer_write = 1U << 5U,
    compute_write = 1U << 6U,  ///< Reading too.
    color_target = 1U << 7U,
    depth_target = 1U << 8U,
    anything = 1U << 9U,  ///< By the host. It says nothing of the layout.
};

constexpr Access operator|(Access a, Access b) {
    return static_cast<Access>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}

constexpr Access operator&(Access a, Access b) {
    return static_cast<Access>(static_cast<unsigned>(a) & static_cast<unsigned>(b));
}

constexpr bool overlap(Access a, Access b) {
    return (a & b) != Access::none;
}

inline constexpr Access any_write =
    Access::transfer_write | Access::compute_write | Access::color_target | Access::depth_target | Access::anything;

enum class Layout : std::uint8_t { undefined, transfer_source, transfer_destination, sampled, storage, attachment };

struct Barrier {
    Access before = Access::none;
    Access after = Access::none;
    Layout from = Layout::undefined;
    Layout to = Layout::undefined;
    bool operator==(const Barrier&) const = default;
};

/// The recent uses of one resource, carried from pass to pass and from frame to frame.
class Hazards {
public:
    enum class Kind : std::uint8_t { buffer, image };
    explicit Hazards(Kind kind) : kind_(kind) {}

    /// Notes a use. @returns the barrier that must come before it, if any.
    std::optional<Barrier> use(Access access);

private:
    Kind kind_;
    Access written_ = Access::none;  ///< The last write, or the use that the last change of layout was made for.
    Access read_ = Access::none;     ///< The reads since then, to all of which that is visible.
    Layout layout_ = Layout::undefined;
};

}  // namespace highvane::gpu
