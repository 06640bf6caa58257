// Where everything in the town stands.
#include "demos/town.h"

#include "demos/pieces.h"

#include <glm/geometric.hpp>

#include <array>
#include <cmath>
#include <utility>

namespace highvane::tools::demos {
namespace {

template <std::size_t Count>
using Colors = std::array<std::uint32_t, Count>;

constexpr Colors<14> wall_colors{0xF6C666, 0xF2A878, 0xE8836A, 0xFAE8C8, 0xF8D890, 0xF0B0A0, 0xD8684C,
                                 0xFFF4E0, 0xEEA850, 0xA8C8D4, 0xF8DCB4, 0xC4D0A4, 0xF6C8A0, 0xFAE8C8};
constexpr Colors<6> roof_colors{0xD9764A, 0xC8603C, 0xE48C58, 0xB85A40, 0xD06C40, 0xC47C5C};
constexpr Colors<6> wood_colors{0x2F7A58, 0x3C7CA8, 0x286050, 0x8A5434, 0x68A8A8, 0x4C8850};
constexpr Colors<5> bush_colors{0xE8489C, 0x6C9C3C, 0xC840A0, 0x54883C, 0x84A844};
constexpr Colors<6> boat_colors{0xD03C30, 0x2468B0, 0xF4F0E8, 0x209088, 0xF0B030, 0x203C68};
constexpr Colors<4> cloth_colors{0xFFF6E4, 0xFFF6E4, 0xD85030, 0xF8C860};
constexpr std::array awnings{&red_awning, &blue_awning, &green_awning};
constexpr std::array trees{&plane_tree, &pine, &cypress, &cypress};

/// The sea is partly clear, and what stands near it has an upside-down twin below, which passes for its reflection.
enum class Twin : std::uint8_t { none, mirrored };

struct House {
    Spot spot{};  ///< The middle of its ground floor.
    float width = 0;
    int storeys = 0;
    vec3 wood{};
    bool shops = false;
};

class TownPlanner {
public:
    World build() && {
        put(sea, {});
        put(mainland, {});
        twin_ = Twin::mirrored;
        put(terraces, {});
        put(quay, {});
        harbour();
        market();
        for (int terrace = 0; terrace < terrace_count; ++terrace) {
            twin_ = terrace < 2 ? Twin::mirrored : Twin::none;
            row(terrace);
            street(terrace);
        }
        summit();
        return std::move(world_);
    }

private:
    void put(Piece& piece, const Spot& spot, vec3 tint = vec3(1), vec3 scale = vec3(1)) {
        const auto [known, is_new] = models_.try_emplace(&piece, world_.models.size());
        if (is_new) {
            Sculptor sculptor(swatches_);
            piece(sculptor);
            world_.models.push_back(std::move(sculptor).model());
        }
        Instance instance{.transform = {.position = {spot.at.x, spot.at.y, spot.at.z},
                                        .rotation = Quaternion::about({0, 1, 0}, spot.yaw),
                                        .scale = {scale.x, scale.y, scale.z}},
                          .tint = {tint.r, tint.g, tint.b}};
        world_.instances.push_back({known->second, instance});
        if (twin_ == Twin::none) return;
        instance.transform.position.y *= -1;
        instance.transform.scale.y *= -1;
        world_.instances.push_back({known->second, instance});
    }

    /// For what grew or fell there: any way round, and of about the given size.
    void scatter(Piece& piece, vec3 at, float size = 1, vec3 tint = vec3(1)) {
        const Spot spot{at, dice_.between(0, 360)};
        const vec3 scale = size * (1.0F + 0.15F * dice_.in_cube());
        put(piece, spot, tint * dice_.between(0.8F, 1), scale);
    }

    vec3 any(const auto& colors) { return rgb(dice_.pick(colors)); }

    void entrance(const House& house, const Spot& spot, bool is_door, Piece& awning) {
        if (is_door) {
            put(doorway, spot);
            put(door, spot, house.wood);
            if (dice_.chance(0.6F)) scatter(flower_pot, spot.moved({1.2F, 0, 0.5F}).at);
        } else {
            put(shop_front, spot);
            put(awning, spot, vec3(1), {0.94F, 1, 1});
        }
    }

    void casement(const House& house, const Spot& spot, bool may_jut) {
        put(window, spot);
        put(dice_.chance(0.8F) ? open_shutters : closed_shutters, spot, house.wood);
        if (may_jut && dice_.chance(0.4F)) put(dice_.chance(0.4F) ? balcony : window_box, spot);
    }

    /// `wall` is the middle of the wall's foot. Storeys below `first` are hidden by the hill or by neighbours.
    void facade(const House& house, const Spot& wall, float width, int first) {
        const int bays = static_cast<int>(width / 2.3F);
        Piece& awning = *dice_.pick(awnings);
        for (int bay = 0; bay < bays; ++bay) {
            const float x = ((static_cast<float>(bay) + 0.5F) / static_cast<float>(bays) - 0.5F) * (width - 0.3F);
            for (int floor = first; floor < house.storeys; ++floor) {
                const Spot spot = wall.moved({x, static_cast<float>(floor) * storey, 0});
                if (floor == 0 && (bay == 1 || house.shops)) {
                    entrance(house, spot, bay == 1, awning);
                } else {
                    casement(house, spot, first == 0 && floor > 0);
                }
            }
        }
    }

    void raise(const House& house, bool on_corner) {
        // No two are quite as tall, so that neighbouring roofs never share a plane.
        const float height = static_cast<float>(house.storeys) * storey + dice_.between(0.2F, 1.1F);
        const float stretch = house.width / house_side;
        const vec3 color = any(wall_colors);
        put(walls, house.spot, color, {stretch, height / (3 * storey), 1});

        const bool end_on = dice_.chance(0.3F), hipped = dice_.chance(0.35F);
        const Spot top = house.spot.moved({0, height, 0}, end_on ? 90 : 0);
        const float pitch = dice_.between(0.85F, 1.25F);
        const vec3 scale = end_on ? vec3(1, pitch * stretch, stretch) : vec3(stretch, pitch, 1);
        put(hipped ? hipped_roof : gabled_roof, top, any(roof_colors), scale);
        if (!hipped) put(gables, top, color, scale);
        for (const float side : {-2.0F, 2.0F}) {
            if (dice_.chance(0.6F)) put(chimney, top.moved(vec3{side, 0, dice_.between(-2.5F, 2.5F)} * scale));
        }

        facade(house, house.spot.moved({0, 0, house_side / 2}), house.width, 0);
        const Twin twin = std::exchange(twin_, Twin::none);
        facade(house, house.spot.moved({0, 0, -house_side / 2}, 180), house.width, 2);
        for (const float side : {-1.0F, 1.0F}) {
            const Spot wall = house.spot.moved({side * house.width / 2, 0, 0}, side * 90);
            facade(house, wall, 6.8F, on_corner ? 1 : std::max(house.storeys - 1, 2));
        }
        twin_ = twin;
        if (dice_.chance(0.25F)) climber(house.spot.moved({house.width / 2 - 0.2F, 0, house_side / 2}));
    }

    void climber(const Spot& foot) {
        const vec3 color = any(bush_colors);
        for (const float height : {0.0F, 1.0F, 2.0F, 2.9F, 3.6F, 4.4F}) {
            scatter(bush, foot.moved({dice_.between(-0.2F, 0.2F) * height, height, 0}).at, 0.6F + height / 10, color);
        }
    }

    void garden(const Spot& spot) {
        for (const float x : {-2.0F, 2.0F}) scatter(*dice_.pick(trees), spot.moved({x, 0, 2 + x / 2}).at, 1.45F);
        scatter(bush, spot.moved({0, 0, 3}).at, 1.6F, any(bush_colors));
    }

    /// Fills a terrace with lots, from one side of the stairs around to the other.
    void row(int terrace) {
        const auto front = [&](float degrees) { return on_terrace(terrace, degrees, street_width); };
        const auto past = [&](float degrees, float metres) {
            const vec3 start = front(degrees).at;
            while (glm::distance(front(degrees).at, start) < metres) degrees += 0.125F;
            return degrees;
        };
        const float first = past(0, stairs_width / 2 + 0.4F), last = 360 - first;
        for (float start = first; start < last;) {
            float end = past(start, dice_.between(5.6F, 9.6F));
            if (past(end, 4.8F) > last) end = last;
            const bool on_corner = start == first || end == last;
            const House house{
                .spot = front((start + end) / 2).moved({0, 0, dice_.between(-0.3F, 0.6F) - house_side / 2}),
                .width = glm::distance(front(start).at, front(end).at),
                .storeys = dice_.pick(terrace < 3 ? std::array{3, 3, 4, 4, 2} : std::array{3, 3, 3, 2, 2}),
                .wood = any(wood_colors),
                .shops = terrace == 0 && (on_corner || dice_.chance(0.7F))};
            if (terrace > 0 && !on_corner && dice_.chance(0.16F)) {
                garden(house.spot);
            } else {
                raise(house, on_corner);
            }
            start = end;
        }
    }

    void street(int terrace) {
        const Spot flight = on_terrace(terrace, 0, terrace_depth);
        put(stairs, flight);
        put(bunting, flight.moved({0, 8, 7}, 6), vec3(1), {0.92F, 1, 1});
        for (const float x : {-3.4F, 3.4F}) {
            put(lamp, flight.moved({x, 0, 10.5F}));
            for (const float up : {0.25F, 0.5F, 0.75F})
                scatter(flower_pot, flight.moved({x, up * terrace_rise, 10.2F * (1 - up)}).at, 1.2F);
        }
        for (int degrees = 12; terrace > 0 && degrees < 350; degrees += 12) {
            const Spot spot = on_terrace(terrace, static_cast<float>(degrees), 0.9F);
            if (dice_.chance(0.3F)) {
                scatter(*dice_.pick(trees), spot.at, 1.05F);
            } else {
                put(lamp, spot);
            }
        }
    }

    void summit() {
        const Spot top{{0, on_terrace(terrace_count, 0, 0).at.y, 0}};
        put(bell_tower, top.moved({0, 0, 4}));
        put(church, top.moved({-18, 0, -1}));
        for (const vec2 at :
             {vec2(8, 7), vec2(11, -4), vec2(15, 6), vec2(20, -3), vec2(25, 4), vec2(31, 0), vec2(-35, 2)}) {
            scatter(*dice_.pick(trees), top.moved({at.x, 0, at.y}).at, 1.5F);
        }
    }

    void market() {
        const Spot middle = on_terrace(0, 0, -10);
        put(fountain, middle.moved({-4, 0, 0}));
        for (int index = 0; index < 4; ++index) {
            const Spot spot =
                middle.moved({-13 + static_cast<float>(index) * 0.6F, 0, 5 - static_cast<float>(index) * 3.2F}, 70);
            put(stall, spot);
            put(*awnings.at(index % 3), spot);
        }
        for (int index = 0; index < 9; ++index) {
            const vec2 place = vec2(index % 3, index / 3) * 4.0F + vec2(dice_.in_cube()) * 0.5F;
            const vec3 at = middle.moved({6.5F + place.x, 0, place.y - 5}).at;
            scatter(cafe_table, at);
            if (index % 4 != 3) put(parasol, {at}, any(cloth_colors));
        }
        for (const float x : {-21.0F, 21.0F}) scatter(plane_tree, middle.moved({x, 0, 3}).at, 1.2F);
    }

    void boat(const Spot& spot, float size, bool under_sail) {
        put(hull, spot, any(boat_colors), vec3(size));
        put(cabin, spot, vec3(1), vec3(size));
        if (under_sail) put(sails, spot, any(cloth_colors), vec3(size));
    }

    void harbour() {
        const auto afloat = [](Spot spot) { return Spot{spot.at * vec3(1, 0, 1), spot.yaw}; };
        for (int step = -90; step < 90; ++step) {
            const auto degrees = static_cast<float>(2 * step);
            if (step % 4 == 2) put(lamp, on_shore(degrees, 1));
            if (step % 4 == 0 && std::abs(step) > 10 && dice_.chance(0.5F))
                scatter(plane_tree, on_shore(degrees, 2.5F).at, 0.85F);
            if (std::abs(degrees) > 62) {
                scatter(rock, afloat(on_shore(degrees, dice_.between(-2, 0))).at, 2.2F);
            } else if (dice_.chance(0.65F)) {
                const Spot berth = afloat(on_shore(degrees, -4.2F)).moved({}, dice_.between(-12, 12));
                boat(berth, dice_.between(0.9F, 1.25F), false);
            }
        }
        const Spot beacon{{-42, 0, 152}};
        put(lighthouse, beacon);
        const vec3 root = afloat(on_shore(-50, 0)).at;
        for (int step = 0; step < 90; ++step) {
            const float share = static_cast<float>(step) / 80;
            const vec3 at =
                glm::mix(root, beacon.at, std::min(share, 1.0F)) - vec3(std::max(50 * share * (1 - share), 0.0F), 0, 0);
            scatter(rock, at + dice_.in_cube() * vec3(1, 0, 1) * (share > 0.95F ? 6.0F : 2.0F), 2);
        }
        for (const Spot& spot : {Spot{{58, 0, 166}, -65}, Spot{{8, 0, 150}, -100}, Spot{{92, 0, 112}, -50},
                                 Spot{{-130, 0, 60}, 70}, Spot{{165, 0, -20}, -80}, Spot{{-60, 0, -150}, 100}}) {
            boat(spot, 1.5F, true);
        }
        for (const Spot& spot : {Spot{{22, 0, 182}, 60}, Spot{{34, 0, 135}, 75}, Spot{{-14, 0, 132}, 50},
                                 Spot{{-45, 0, 115}, 80}, Spot{{60, 0, 118}, 55}, Spot{{3, 0, 176}, 85}}) {
            boat(spot, 1.2F, false);
        }
        for (int bird = 0; bird < 24; ++bird)
            scatter(gull, vec3(10, 36, 110) + dice_.in_cube() * vec3(70, 20, 40), 1.3F);
    }

    World world_;
    Swatches swatches_ = make_swatches();
    std::map<Piece*, std::size_t> models_;
    Dice dice_{7};
    Twin twin_ = Twin::none;
};

CameraPath flight(std::string name, float fov, std::vector<CameraKey> keys) {
    const Camera camera{.position = keys.front().position, .target = keys.front().target, .fov = fov};
    return {.name = std::move(name), .camera = camera, .keys = std::move(keys)};
}

}  // namespace

World town() {
    World world = TownPlanner().build();
    world.lighting = afternoon();
    world.cameras = {
        {.name = "postcard", .camera = {.position = {50, 17, 245}, .target = {-2, 24, 40}, .fov = 33}},
        flight("street", 58, {{0, {1.5, 3.3, 106}, {-1, 10, 76}}, {4, {1, 3.3, 92}, {-1, 12, 62}}}),
        flight("aerial", 45, {{0, {-70, 95, 150}, {0, 18, 20}}, {4, {60, 90, 150}, {0, 18, 20}}}),
    };
    return world;
}

}  // namespace highvane::tools::demos
