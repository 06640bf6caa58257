// Where everything in the town stands.
#include "demos/town.h"

#include "demos/workshop.h"

#include <glm/geometric.hpp>

#include <array>
#include <cmath>
#include <utility>

namespace highvane::tools::demos {
namespace {

template <std::size_t Count>
using Colors = std::array<std::uint32_t, Count>;

/// Houses take these in turn, so that neighbours differ.
constexpr Colors<13> wall_colors{0xF8CC70, 0xE8906E, 0xFAECD0, 0xB0CCD8, 0xF4B480, 0xFFF4E0, 0xDC7C5C,
                                 0xF8DC98, 0xF0B8A8, 0xC8D4AC, 0xF0B058, 0xF8E0BC, 0xEEA490};
constexpr Colors<6> roof_colors{0xD9764A, 0xC8603C, 0xE48C58, 0xB85A40, 0xD06C40, 0xC47C5C};
constexpr Colors<6> wood_colors{0x2F7A58, 0x3C7CA8, 0x286050, 0x8A5434, 0x68A8A8, 0x4C8850};
constexpr Colors<5> bush_colors{0xE8489C, 0x6C9C3C, 0xC840A0, 0x54883C, 0x84A844};
constexpr Colors<6> boat_colors{0xD03C30, 0x2468B0, 0xF4F0E8, 0x209088, 0xF0B030, 0x203C68};
constexpr Colors<4> cloth_colors{0xFFF6E4, 0xFFF6E4, 0xD85030, 0xF8C860};
constexpr std::array awnings{&red_awning, &blue_awning, &green_awning};
constexpr std::array trees{&plane_tree, &pine, &cypress, &cypress};

constexpr float mole_degrees = -50;

struct House {
    Spot spot{};  ///< The middle of its ground floor.
    float width = 0;
    int storeys = 0;
    vec3 wood{};
    bool shops = false;
};

class TownPlanner : Workshop {
public:
    World build() && {
        put(mainland, {});
        put(terraces, {});
        put(quay, {});
        waterfront();
        mole();
        fleet();
        market();
        for (int terrace = 0; terrace < terrace_count; ++terrace) {
            row(terrace);
            street(terrace);
        }
        summit();
        return std::move(world);
    }

private:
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
        const vec3 color = rgb(wall_colors.at(houses_++ % wall_colors.size()));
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
        facade(house, house.spot.moved({0, 0, -house_side / 2}, 180), house.width, 2);
        for (const float side : {-1.0F, 1.0F}) {
            const Spot wall = house.spot.moved({side * house.width / 2, 0, 0}, side * 90);
            facade(house, wall, 6.8F, on_corner ? 1 : 3);
        }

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
                .storeys = dice_.pick(terrace < 3 ? std::array{3, 2, 4, 3, 4} : std::array{3, 3, 3, 2, 2}),
                .wood = any(wood_colors),
                .shops = terrace == 0 && (on_corner || dice_.chance(0.7F))};
            if (terrace > 0 && !on_corner && dice_.chance(0.2F)) {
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
            for (const float up : {0.25F, 0.5F, 0.75F}) {
                scatter(flower_pot, flight.moved({x, up * terrace_rise, 10.2F * (1 - up)}).at, 1.2F);
            }
        }
        for (int degrees = 12; terrace > 0 && degrees < 350; degrees += 12) {
            const Spot spot = on_terrace(terrace, static_cast<float>(degrees), 0.9F);
            if (dice_.chance(0.45F)) {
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

    void cafe(vec3 at) {
        scatter(cafe_table, at);
        put(parasol, {at}, any(cloth_colors));
    }

    void market() {
        const Spot middle = on_terrace(0, 0, -10);
        put(fountain, middle.moved({-4, 0, 0}));
        for (int index = 0; index < 4; ++index) {
            const Spot spot =
                middle.moved({-11 - static_cast<float>(index) * 0.4F, 0, 3 - static_cast<float>(index) * 3.2F}, 70);
            put(stall, spot);
            put(*awnings.at(index % 3), spot);
        }
        for (int index = 0; index < 9; ++index) {
            const vec2 place = vec2(index % 3, index / 3) * 4.0F + vec2(dice_.in_cube()) * 0.5F;
            cafe(middle.moved({5.5F + place.x, 0, place.y - 5}).at);
        }
        for (const vec2 at : {vec2(-21, -2), vec2(22, -2), vec2(-27, 5), vec2(-8, 12)}) {
            scatter(plane_tree, middle.moved({at.x, 0, at.y}).at, 1.1F);
        }
        for (const float turn : {-20.0F, 70.0F, 160.0F, 250.0F}) {
            scatter(flower_pot, middle.moved({-4, 0, 0}, turn).moved({0, 0, 3.4F}).at, 0.9F);
        }
    }

    void boat(const Spot& spot, float size, bool under_sail) {
        put(hull, spot, any(boat_colors), vec3(size));
        put(cabin, spot, vec3(1), vec3(size));
        if (under_sail) put(sails, spot, any(cloth_colors), vec3(size));
    }

    static Spot afloat(const Spot& spot) { return {spot.at * vec3(1, 0, 1), spot.yaw}; }

    /// Boats lie along the harbour side, and rocks along the rest.
    void waterfront() {
        for (int step = -90; step < 90; ++step) {
            const auto degrees = static_cast<float>(2 * step);
            if (std::abs(step) % 4 == 2) put(lamp, on_shore(degrees, 1));
            if (step % 4 == 0 && std::abs(step) > 10 && dice_.chance(0.5F)) {
                scatter(plane_tree, on_shore(degrees, 2.5F).at, 0.85F);
            }
            if (step % 2 != 0 && std::abs(step) > 6 && std::abs(step) < 30 && dice_.chance(0.6F)) {
                cafe(on_terrace(0, degrees, 0.5F).at);
            }
            if (std::abs(degrees) > 62) {
                scatter(rock, afloat(on_shore(degrees, dice_.between(-2, 0))).at, 2.2F);
            } else if (std::abs(degrees - mole_degrees) > 5 && dice_.chance(0.65F)) {
                const Spot berth = afloat(on_shore(degrees, -4.2F)).moved({}, dice_.between(-12, 12));
                boat(berth, dice_.between(0.9F, 1.25F), false);
            }
        }
    }

    /// A curve of rocks from the shore to the lighthouse, where the last ones pile up.
    void mole() {
        const Spot beacon{{-36, 0, 134}};
        put(lighthouse, beacon);
        const vec3 root = afloat(on_shore(mole_degrees, 0)).at;
        for (int step = 0; step < 180; ++step) {
            const float share = static_cast<float>(step) / 150;
            const vec3 at =
                glm::mix(root, beacon.at, std::min(share, 1.0F)) - vec3(std::max(70 * share * (1 - share), 0.0F), 0, 0);
            scatter(rock, at + dice_.in_cube() * vec3(1, 0, 1) * (share > 0.95F ? 5.5F : 2.4F), 1.5F);
        }
    }

    void fleet() {
        for (const Spot& spot : {Spot{{50, 0, 150}, -65}, Spot{{-95, 0, 110}, -110}, Spot{{-160, 0, 30}, 70},
                                 Spot{{150, 0, -20}, -80}, Spot{{-60, 0, -150}, 100}, Spot{{70, 0, -170}, 80}}) {
            boat(spot, 1.3F, true);
        }
        for (const Spot& spot : {Spot{{8, 0, 158}, 60}, Spot{{24, 0, 134}, 75}, Spot{{-30, 0, 116}, 50},
                                 Spot{{-50, 0, 104}, 80}, Spot{{95, 0, 98}, 55}, Spot{{-12, 0, 132}, 105}}) {
            boat(spot, 1.2F, false);
        }
        for (int bird = 0; bird < 14; ++bird) scatter(gull, vec3(0, 36, 90) + dice_.in_cube() * vec3(70, 16, 30), 1.3F);
    }

    Dice dice_{7};
    std::size_t houses_ = 0;
};

CameraPath flight(std::string name, float fov, std::vector<CameraKey> keys) {
    const Camera camera{.position = keys.front().position, .target = keys.front().target, .fov = fov};
    return {.name = std::move(name), .camera = camera, .keys = std::move(keys)};
}

}  // namespace

World town() {
    World world = TownPlanner().build();
    world.lighting = afternoon();
    world.waters = {{.corner = {-5000, 0, -5000},
                     .size = {10000, 10000},
                     .color = {0.004F, 0.13F, 0.24F},
                     .wave_length = 4,
                     .wave_slope = 0.1F,
                     .name = "sea"}};
    world.cameras = {
        {.name = "postcard", .camera = {.position = {34, 18, 228}, .target = {-8, 23, 40}, .fov = 35}},
        flight("street", 55, {{0, {1.5, 3.3, 105}, {-1, 10.5, 75}}, {4, {1, 3.3, 91}, {-1, 14, 61}}}),
        flight("aerial", 42, {{0, {75, 76, 215}, {0, 10, 42}}, {4, {-60, 70, 220}, {0, 10, 45}}}),
    };
    return world;
}

}  // namespace highvane::tools::demos
