// Names for the things in a scene. They are values: copy and store them freely.
// Using one after its object was removed is an Error, even when the slot has been reused.
#pragma once

#include <compare>
#include <cstdint>

namespace highvane {

template <class Tag>
struct Handle {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;  ///< 0 in a handle that names nothing.

    explicit operator bool() const { return generation != 0; }
    auto operator<=>(const Handle&) const = default;
};

using MeshId = Handle<struct MeshTag>;
using TextureId = Handle<struct TextureTag>;
using MaterialId = Handle<struct MaterialTag>;
using ModelId = Handle<struct ModelTag>;
using SkeletonId = Handle<struct SkeletonTag>;
using ClipId = Handle<struct ClipTag>;
using PoseId = Handle<struct PoseTag>;
using LightId = Handle<struct LightTag>;
using TerrainId = Handle<struct TerrainTag>;
using ScatterId = Handle<struct ScatterTag>;
using WaterId = Handle<struct WaterTag>;
using CellId = Handle<struct CellTag>;
using PortalId = Handle<struct PortalTag>;
using InstanceId = Handle<struct InstanceTag>;
using SpriteId = Handle<struct SpriteTag>;
using EmitterId = Handle<struct EmitterTag>;
using RegionId = Handle<struct RegionTag>;

}  // namespace highvane
