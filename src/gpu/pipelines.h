// Pipelines, from one cache keyed by description.
#pragma once

#include <highvane/mesh.h>

#include "gpu/device.h"
#include "gpu/format.h"

#include <array>
#include <compare>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string_view>

namespace highvane::gpu {

/// SPIR-V that lives as long as the program. Its address is its identity.
struct Shader {
    std::string_view name;
    std::span<const std::uint32_t> code;
};

struct VertexAttribute {
    std::uint32_t location;
    std::uint32_t stream;
    Format format;
    std::uint32_t offset;
};

struct VertexStream {
    std::uint32_t stride;
    bool per_instance = false;
};

/// Like a Shader, it lives as long as the program and its address is its identity.
struct VertexLayout {
    std::span<const VertexStream> streams;
    std::span<const VertexAttribute> attributes;
};

enum class ColorWrite : std::uint8_t {
    replace,
    over,      ///< The source is premultiplied.
    multiply,  ///< Leaves alpha alone.
    keep,
};

struct ColorTarget {
    Format format = Format::none;
    ColorWrite write = ColorWrite::replace;
    auto operator<=>(const ColorTarget&) const = default;
};

/// Any of them may be left out.
inline constexpr std::size_t max_color_targets = 3;

/// Depth is reversed: a pixel passes if it is at least as near. Culling, depth writes and bias are set while drawing.
struct PipelineDescription {
    const Shader* compute = nullptr;  ///< If set, only `constants` matters besides.
    const Shader* vertex = nullptr;
    const Shader* fragment = nullptr;
    std::array<std::uint32_t, 16> constants{};  ///< Specialisation constants, by id.
    const VertexLayout* layout = nullptr;
    Topology topology = Topology::triangles;
    std::array<ColorTarget, max_color_targets> colors{};
    Format depth = Format::none;
    std::uint32_t samples = 1;
    bool clamp_depth = false;
    auto operator<=>(const PipelineDescription&) const = default;
};

struct Pipeline;

class Pipelines {
public:
    explicit Pipelines(Device& device);
    Pipelines(const Pipelines&) = delete;
    Pipelines& operator=(const Pipelines&) = delete;
    Pipelines(Pipelines&&) = delete;
    Pipelines& operator=(Pipelines&&) = delete;
    ~Pipelines();

    /// Builds it if this is the first time.
    Pipeline& get(const PipelineDescription& description);
    [[nodiscard]] bool contains(const PipelineDescription& description) const { return cache_.contains(description); }

private:
    Context* context_;
    std::map<PipelineDescription, std::unique_ptr<Pipeline>> cache_;
};

}  // namespace highvane::gpu
