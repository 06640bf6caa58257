#include "worlds.h"

#include "demos/workshop.h"
#include "measure/refuse.h"

#include <array>
#include <cmath>

namespace highvane::race {
namespace {

namespace demos = tools::demos;
using demos::Spot;
using glm::vec3;

/// Both worlds are a square of plots, and the middle of a street or a trail runs along Z through the origin.
constexpr float plot_side = 28;
constexpr std::array quarter_turns{0.0F, 90.0F, 180.0F, 270.0F};

void plot(demos::Sculptor& s) {
    constexpr float half = plot_side / 2;
    s.face({{-half, 0, half}, {half, 0, half}, {half, 0, -half}, {-half, 0, -half}});
}

void paving(demos::Sculptor& s) {
    plot(s.named("paving").paint(demos::Finish::cobbles, 0xB8AC98));
}

void turf(demos::Sculptor& s) {
    plot(s.named("turf").paint(demos::Finish::plaster, 0x5C7038));
}

/// All the openings in `walls`, as one model.
void openings(demos::Sculptor& s) {
    for (const float turn : quarter_turns) {
        for (const float height : {0.0F, demos::storey, 2 * demos::storey}) {
            for (const float x : {-2.5F, 0.0F, 2.5F}) {
                s.from(Spot{.yaw = turn}.moved({x, height, demos::house_side / 2}));
                demos::window(s);
            }
        }
    }
    s.named("openings");
}

Lighting daylight(float shadow_distance) {
    return {.sun = Sun{.direction = {-0.45F, -0.75F, -0.48F},
                       .color = {1, 0.96F, 0.9F},
                       .intensity = 3,
                       .shadow_distance = shadow_distance},
            .ambient = {0.25F, 0.28F, 0.35F},
            .background = {0.45F, 0.6F, 0.85F}};
}

/// Goes `metres` along -Z in ten seconds, looking along `ahead`.
CameraPath advance(std::string name, vec3 start, vec3 ahead, float metres) {
    const auto key = [&](double time, vec3 at) {
        return CameraKey{time, {at.x, at.y, at.z}, {at.x + ahead.x, at.y + ahead.y, at.z + ahead.z}};
    };
    return {.name = std::move(name),
            .camera = {.near_plane = 0.3F, .far_plane = 1500.0F},
            .keys = {key(0, start), key(10, start - vec3(0, 0, metres))}};
}

class Surveyor : demos::Workshop {
public:
    World town(bool at_night) && {
        each_plot(20, [&](const Spot& middle) { block(middle, at_night); });
        world.lighting = at_night ? Lighting{.ambient = {0.02F, 0.025F, 0.04F}, .background = {0.01F, 0.012F, 0.03F}}
                                  : daylight(200);
        world.cameras = {advance("street", {0, 1.7F, 240}, {1, 0.5F, -10}, 60),
                         advance("aerial", {-60, 90, 300}, {3, -5, -10}, 150)};
        return std::move(world);
    }

    World forest() && {
        each_plot(16, [&](const Spot& middle) { grove(middle); });
        world.lighting = daylight(120);
        world.cameras = {advance("trail", {0, 1.7F, 190}, {0.5F, 1, -10}, 40),
                         advance("canopy", {-40, 40, 220}, {3, -4, -10}, 100)};
        return std::move(world);
    }

private:
    static void each_plot(int across, const auto& fill) {
        for (int x = -across / 2; x < across / 2; ++x) {
            for (int z = -across / 2; z < across / 2; ++z)
                fill(Spot{(vec3(x, 0, z) + vec3(0.5F, 0, 0.5F)) * plot_side});
        }
    }

    void plant(demos::Piece& piece, vec3 at) {
        const Spot spot{at, dice_.between(0, 360)};
        const float size = dice_.between(0.75F, 1.25F);
        put(piece, spot, piece == demos::bush ? demos::rgb(0x6C9C3C) : vec3(1), vec3(size));
    }

    void house(const Spot& spot) {
        constexpr std::array<std::uint32_t, 5> washes{0xF8CC70, 0xE8906E, 0xFAECD0, 0xB0CCD8, 0xC8D4AC};
        constexpr std::array<std::uint32_t, 3> clays{0xD9764A, 0xB85A40, 0xC47C5C};
        const vec3 wash = demos::rgb(dice_.pick(washes));
        const vec3 clay = demos::rgb(dice_.pick(clays));
        const vec3 stretch{1, dice_.between(0.8F, 1.4F), 1};
        const Spot top = spot.moved({0, 3 * demos::storey * stretch.y, 0});
        put(demos::walls, spot, wash, stretch);
        put(openings, spot, vec3(1), stretch);
        const bool hipped = dice_.chance(0.6F);
        put(hipped ? demos::hipped_roof : demos::gabled_roof, top, clay);
        if (!hipped) put(demos::gables, top, wash);
        if (dice_.chance(0.5F)) put(demos::chimney, top.moved({2, 0, 1}));
    }

    void block(const Spot& middle, bool lit) {
        put(paving, middle);
        for (const float turn : quarter_turns) {
            const Spot side = middle.moved({}, turn);
            house(side.moved({4.6F, 0, 4.6F}));
            if (dice_.chance(0.3F)) plant(demos::plane_tree, side.moved({10.5F, 0, 10.5F}).at);
            for (const float x : {-7.0F, 3.0F}) {
                const Spot foot = side.moved({x, 0, 11});
                put(demos::lamp, foot);
                if (!lit) continue;
                world.lights.push_back({{.position = {foot.at.x, 3.6, foot.at.z},
                                         .color = {1, 0.6F, 0.3F},
                                         .intensity = 20,
                                         .range = 10.0F}});
            }
        }
    }

    void grove(const Spot& middle) {
        constexpr std::array plants{&demos::plane_tree, &demos::pine, &demos::spruce, &demos::bush, &demos::bush};
        constexpr float half_trail = 3;
        put(turf, middle);
        for (int index = 0; index < 38; ++index) {
            const vec3 at = middle.at + dice_.in_cube() * vec3(1, 0, 1) * (plot_side / 2);
            if (std::abs(at.x) > half_trail) plant(*dice_.pick(plants), at);
        }
    }

    demos::Dice dice_{1};
};

}  // namespace

World dense_world(std::string_view name) {
    if (name == "dense:town") return Surveyor().town(false);
    if (name == "dense:night") return Surveyor().town(true);
    if (name == "dense:forest") return Surveyor().forest();
    tools::refuse(R"(no generated world is named "{}"; there are dense:town, dense:night and dense:forest)", name);
}

}  // namespace highvane::race
