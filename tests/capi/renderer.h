// A scene with a small view of it, made through the C API and drawn under validation.
#pragma once

#include "capi/support.h"
#include "embedding/support/colors.h"
#include "embedding/support/host.h"

namespace highvane::test {

inline Image image_of(const hv_image& image) {
    return {.size = {image.size.width, image.size.height}, .bytes = {image.bytes, image.bytes + image.byte_count}};
}

class CRenderer : public CScene {
public:
    CRenderer() { camera.position.z = 3; }
    ~CRenderer() override {
        const char* const* lines = nullptr;
        size_t count = 0;
        EXPECT_OK(hv_renderer_take_validation_messages(renderer, &lines, &count));
        EXPECT_THAT(std::vector(lines, lines + count), testing::IsEmpty());
        hv_renderer_destroy(renderer);
        hv_view_destroy(view);
    }

    void open(hv_renderer_options options = FRESH(hv_renderer_options)) {
        options.validate = true;
        EXPECT_OK(hv_renderer_create(&options, &renderer));
        EXPECT_OK(hv_renderer_set(renderer, "tonemap", "none"));
        auto shape = FRESH(hv_view_options);
        shape.size = {64, 64};
        shape.instance_ids = true;
        EXPECT_OK(hv_view_create(renderer, &shape, &view));
    }

    [[nodiscard]] Image draw(const hv_frame_extras* extras = nullptr, double time = 0) const {
        auto image = FRESH(hv_image);
        EXPECT_OK(hv_renderer_render(renderer, scene, view, &camera, time, extras));
        EXPECT_OK(hv_view_read_color(view, &image));
        return image_of(image);
    }

    std::optional<Host> host;
    hv_renderer* renderer = nullptr;
    hv_view* view = nullptr;
    hv_camera camera = FRESH(hv_camera);
};

inline const Rgba orange = encoded({1, 0.5, 0});

}  // namespace highvane::test
