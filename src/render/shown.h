// What is needed to make sense of a frame's pixels, even after its scene is gone.
#pragma once

#include "render/post/targets.h"

namespace highvane::render {

inline void check_inside(Pixel pixel, Size size) {
    if (pixel.x >= size.width || pixel.y >= size.height)
        fail("pixel {},{} lies outside a view of {}x{}", pixel.x, pixel.y, size.width, size.height);
}

struct Shown {
    Camera camera;
    Space space;
    Size size;
    std::uint64_t frame;  ///< Among all of the device's.
    std::shared_ptr<const std::vector<Tenant>> tenants;
    std::uint64_t table_updates;

    [[nodiscard]] Tenant tenant_of(const ExportedPixel& pixel) const {
        if (pixel.instance == 0) return {};
        // Another view's frame may have given the slot to a newer instance, which this picture does not show.
        const Tenant& tenant = tenants->at(pixel.instance - 1);
        return tenant.since <= table_updates ? tenant : Tenant{};
    }

    [[nodiscard]] std::optional<PixelHit> hit_at(Pixel place, const ExportedPixel& pixel) const {
        if (pixel.depth == 0 && pixel.foreground_depth == 0) return std::nullopt;
        std::pair<DrawLayer, double> seen{DrawLayer::world, pixel.depth};
        if (pixel.depth <= background_depth_scale) seen = {DrawLayer::background, seen.second / background_depth_scale};
        if (pixel.foreground_depth > 0) seen = {DrawLayer::foreground, pixel.foreground_depth};
        const Eye eye = scene::eye_for(seen.first, camera, space, size);
        const glm::dvec2 screen =
            (glm::dvec2(place.x, place.y) + 0.5) / glm::dvec2(size.width, size.height) * 2.0 - 1.0;
        const Tenant tenant = tenant_of(pixel);
        return PixelHit{tenant.id, tenant.tag, seen.first,
                        from_glm(eye.position + eye.axes * eye.point_at(screen, eye.depth_of(seen.second)))};
    }
};

}  // namespace highvane::render
