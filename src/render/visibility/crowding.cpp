#include "render/visibility/crowding.h"

namespace highvane::render {
namespace {

/// A group with fewer hides little, whatever its box covers.
constexpr std::size_t least_members = 32;
/// Fitted to colourful towns seen from above: at a pixel of error, 8x8 blocks differ from the truth by about this many
/// steps of 255 times the fourth root of the items a pixel, up to a ceiling.
constexpr float difference_scale = 14;
constexpr float difference_ceiling = 8;
constexpr float difference_allowed = 1.95F;

}  // namespace

void Crowding::add(const GroupNode& leaf) {
    if (leaf.count < least_members) return;
    const glm::vec4 center = to_clip_ * glm::vec4(leaf.box.center() - eye_->position, 1);
    const glm::vec3 extent = leaf.box.extent();
    const glm::vec4 reach = abs(to_clip_[0]) * extent.x + abs(to_clip_[1]) * extent.y + abs(to_clip_[2]) * extent.z;
    if (center.w <= reach.w) return;

    const glm::vec2 middle = glm::vec2(center) / center.w;
    const glm::vec2 half = glm::vec2(reach) / center.w;
    const glm::vec2 pixels = max(half * glm::vec2(eye_->size.width, eye_->size.height), 1.0F);
    const Patch patch{center.z / center.w, static_cast<float>(leaf.count) / (pixels.x * pixels.y)};
    const auto index = [](glm::vec2 screen) {
        return glm::ivec2((clamp(screen, -1.0F, 1.0F) + 1.0F) / 2.0F * glm::vec2(across, down) + 0.5F);
    };
    const glm::ivec2 first = index(middle - half);
    const glm::ivec2 end = index(middle + half);
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            Patch& held = patches_[y * across + x];
            if (patch.nearness > held.nearness) held = patch;
        }
    }
}

float Crowding::fineness() const {
    float sum = 0;
    for (const Patch& patch : patches_)
        sum += std::min(difference_scale * std::sqrt(std::sqrt(patch.items_a_pixel)), difference_ceiling);
    const float share = std::min(difference_allowed * static_cast<float>(patches_.size()) / std::max(sum, 1.0F), 1.0F);
    return share * share;
}

}  // namespace highvane::render
