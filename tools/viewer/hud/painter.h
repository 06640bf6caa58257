// Draws Dear ImGui's triangles in a host pass. Its own back ends link Vulkan, and differ much between its versions.
#pragma once

#include "viewer/hud/device.h"

#include <array>

struct ImDrawData;
struct ImFontAtlas;

namespace highvane::tools::viewer {

/// The renderer must outlive it.
class Painter {
public:
    Painter(const Renderer& renderer, ImFontAtlas& fonts);
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;
    ~Painter();

    /// Once a frame, for one view. The triangles are stretched over it.
    void paint(const ImDrawData& triangles, const vulkan::PassContext& pass);

private:
    /// As the shaders have it.
    struct Push {
        Vec2 to_clip{};
        Vec2 font_size{};
        Vec2 solid{};
        VkDeviceAddress font = 0;
    };

    void build_pipeline(VkFormat format);
    /// Copies the vertices and then the indices into a buffer that no frame is using, and binds both.
    void upload(const ImDrawData& triangles, VkCommandBuffer commands);

    HudDevice vk_;
    HostBuffer font_;
    Push push_;
    Owned<VkPipelineLayout> layout_;
    Owned<VkPipeline> pipeline_;
    std::array<HostBuffer, 3> buffers_;  ///< For this frame, and the two that may be under way.
    std::size_t turn_ = 0;
};

}  // namespace highvane::tools::viewer
