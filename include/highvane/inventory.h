// A census of a scene. It needs no device.
#pragma once

#include <highvane/math.h>

#include <cstdint>
#include <string>
#include <vector>

namespace highvane {

/// How many were added, and how many remain once equal ones are shared.
struct SharedCount {
    std::uint64_t added = 0;
    std::uint64_t distinct = 0;
};

struct MeshSummary {
    std::string name{};  ///< That of a model and part that use it.
    std::uint64_t vertices = 0;
    std::uint64_t chunks = 0;
    std::uint64_t placements = 0;  ///< How many parts of instances draw it.
    /// At each level of detail, the full mesh first.
    std::vector<std::uint64_t> triangles{};
    std::uint64_t bytes = 0;
};

struct TextureSummary {
    std::string name{};  ///< That of a material or a terrain that uses it.
    std::string use{};   ///< Such as "base_color" or "terrain".
    Size size{};
    bool compressed = false;
    std::uint64_t bytes = 0;
};

/// Something that keeps parts from being drawn together, such as "double-sided".
struct BatchSplit {
    std::string cause{};
    std::uint64_t placements = 0;  ///< The parts of instances that have it.
    /// How many fewer there would be if none had it.
    std::uint64_t batches = 0;
    std::uint64_t draw_states = 0;
};

/// The parts of instances that cast shadows in one way, such as "fixed, cut out".
struct CasterCount {
    std::string kind{};
    std::uint64_t placements = 0;
    std::uint64_t triangles = 0;  ///< In full detail.
};

struct Inventory {
    std::uint64_t instances = 0;
    std::uint64_t models = 0;
    std::uint64_t triangles = 0;  ///< Of all instances, in full detail.
    SharedCount meshes{};
    SharedCount materials{};
    SharedCount textures{};
    SharedCount samplers{};
    /// Distinct pairs of mesh and draw state: the sets of parts that can be instanced together.
    std::uint64_t batches = 0;
    /// Distinct draw states. A pass takes one draw call for each.
    std::uint64_t draw_states = 0;
    /// What a renderer will store, with sharing on.
    std::uint64_t geometry_bytes = 0;
    std::uint64_t texture_bytes = 0;
    /// The distinct meshes in use, those that add the most triangles first.
    std::vector<MeshSummary> mesh_list{};
    /// These three have the heaviest first.
    std::vector<TextureSummary> texture_list{};
    std::vector<BatchSplit> batch_splits{};
    std::vector<CasterCount> casters{};
};

}  // namespace highvane
