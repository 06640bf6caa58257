// Round sprites of 16x16 pixels that drift across a view, from 64 images in mixed order.
#pragma once

#include <highvane/highvane.hpp>

#include <cmath>
#include <random>

namespace highvane::bench {

class Swarm {
public:
    static constexpr std::uint32_t image_count = 64;
    static constexpr std::uint32_t side = 16;
    static constexpr Size screen{1280, 720};

    struct Member {
        std::uint32_t image;
        Vec2 start;
        Vec2 velocity;
    };

    explicit Swarm(std::size_t count) : members_(count) {
        std::minstd_rand random(1);
        const auto below = [&](std::uint32_t end) { return static_cast<float>(random() % (end * 64)) / 64; };
        for (Member& member : members_) {
            member = {static_cast<std::uint32_t>(random() % image_count),
                      {below(screen.width), below(screen.height)},
                      {below(3), below(3)}};
        }
    }

    /// Its alpha is all or nothing, so that it blends alike in linear and in gamma space.
    static Image image(std::uint32_t number) {
        Image disc{.size = {side, side}};
        for (std::uint32_t y = 0; y < side; ++y) {
            for (std::uint32_t x = 0; x < side; ++x) {
                const std::uint32_t alpha = std::hypot(x - 7.5, y - 7.5) < 8 ? 255 : 0;
                for (const std::uint32_t part : {number * 4, number * 37 + x * 6, number * 91 + y * 6, alpha})
                    disc.bytes.push_back(static_cast<std::uint8_t>(part));
            }
        }
        return disc;
    }

    [[nodiscard]] std::span<const Member> members() const { return members_; }

    /// The top left corners in a frame, always wholly inside the view.
    [[nodiscard]] std::vector<Position> corners(int frame, bool on_whole_pixels) const {
        std::vector<Position> corners;
        corners.reserve(members_.size());
        const auto along = [&](float start, float speed, std::uint32_t length) {
            const double place = std::fmod(start + double{speed} * frame, length - side);
            return on_whole_pixels ? std::floor(place) : place;
        };
        for (const auto& [image, start, velocity] : members_)
            corners.push_back({along(start.x, velocity.x, screen.width), along(start.y, velocity.y, screen.height), 0});
        return corners;
    }

    /// As flat sprites, with `camera()` seeing +Y go down the picture as other 2D libraries have it.
    std::vector<SpriteId> add_to(Scene& scene, Filter filter) const {
        std::vector<TextureId> textures(image_count);
        for (std::uint32_t number = 0; number < image_count; ++number)
            textures[number] = scene.add_texture(image(number));
        std::vector<Sprite> sprites;
        sprites.reserve(members_.size());
        for (const Member& member : members_) {
            sprites.push_back({.art = {.texture = textures[member.image], .filter = filter},
                               .size = {side, side},
                               .pivot = {0, 1},
                               .flip_y = true});
        }
        return scene.add_sprites(sprites);
    }

    static Camera camera(double pan = 0) {
        const Position middle{screen.width / 2.0 + pan, screen.height / 2.0, 0};
        return {.position = {middle.x, middle.y, -1}, .target = middle, .up = Vec3{0, -1, 0}, .height = screen.height};
    }

private:
    std::vector<Member> members_;
};

}  // namespace highvane::bench
