#include "demos/dungeon.h"

#include "demos/workshop.h"

#include <array>

namespace highvane::tools::demos {
namespace {

/// Rooms run from minus this to this, each way.
constexpr int dungeon_reach = 5;

Position position_of(vec3 point) {
    return {point.x, point.y, point.z};
}

class Mason : Workshop {
public:
    World build() && {
        for (int z = -dungeon_reach; z <= dungeon_reach; ++z) {
            for (int x = -dungeon_reach; x <= dungeon_reach; ++x) room({x, z});
        }
        return std::move(world);
    }

private:
    static CellId cell_at(glm::ivec2 place) {
        if (std::max(std::abs(place.x), std::abs(place.y)) > dungeon_reach) return outside;
        return World::cell((place.y + dungeon_reach) * (2 * dungeon_reach + 1) + place.x + dungeon_reach);
    }

    /// The two avenues through the hall are always open.
    static bool joined(glm::ivec2 place, glm::ivec2 next) {
        const glm::ivec2 sum = place + next;
        return cell_at(next) && (sum.x == 0 || sum.y == 0 || cell_value(sum + 50) < 0.55F);
    }

    void room(glm::ivec2 place) {
        const vec3 middle = vec3(place.x, 0, place.y) * room_side;
        const bool hall = place == glm::ivec2(0);
        const bool damp = place == glm::ivec2(0, -2);
        const vec3 half(room_side / 2, 0, room_side / 2);
        world.cells.push_back(
            {.box = {position_of(middle - half - vec3(0, 0.5F, 0)),
                     position_of(middle + half + vec3(0, room_height + 0.25F, 0))},
             .ambient = hall   ? Vec3{0.2F, 0.22F, 0.27F}
                        : damp ? Vec3{0.05F, 0.22F, 0.2F}
                               : Vec3{0.05F, 0.05F, 0.075F},
             .fog = damp ? std::optional(Fog{.color = {0.03F, 0.16F, 0.13F}, .density = 0.04F}) : std::nullopt});
        put(flagstones, {middle});
        put(hall ? open_ceiling : ceiling, {middle});
        if (hall) {
            put(fountain, {middle}, vec3(1), vec3(0.4F));
            Portal& skylight =
                world.portals.emplace_back(Portal{.between = {cell_at(place), outside}, .name = "skylight"});
            for (const float yaw : {0.0F, 90.0F, 180.0F, 270.0F})
                skylight.corners.push_back(position_of(
                    Spot{middle, yaw}.moved({skylight_side / 2, room_height + 0.25F, skylight_side / 2}).at));
        }
        for (int turn = 0; turn < 4; ++turn) side(place, Spot{middle, 90.0F * static_cast<float>(turn)}, turn);
    }

    /// The wall that lies towards -Z of `facing`, and what stands along it.
    void side(glm::ivec2 place, const Spot& facing, int turn) {
        constexpr std::array<std::uint32_t, 3> cloths{0x9C2020, 0x24448C, 0xC89828};
        const Spot wall = facing.moved({0, 0, -room_side / 2});
        const vec3 way = glm::round(facing.turned({0, 0, -1}));
        const glm::ivec2 next = place + glm::ivec2(way.x, way.z);
        const bool open = joined(place, next);
        // Of two rooms, the later builds the wall between them.
        if (turn < 2 || !cell_at(next)) {
            put(open ? archway : vault_wall, wall);
            if (open) world.portals.push_back({{cell_at(place), cell_at(next)}, {}});
            for (const vec2 corner : {vec2(-0.5F, 0), vec2(0.5F, 0), vec2(0.5F, 1), vec2(-0.5F, 1)}) {
                if (open)
                    world.portals.back().corners.push_back(position_of(wall.moved({corner * archway_size, 0}).at));
            }
        }
        if (turn == 0 || !cell_at(next)) put(column, wall.moved({-room_side / 2, 0, 0}));
        if (turn % 2 == 0) {
            const Spot bracket = wall.moved({2.3F, 2.3F, 0.3F});
            put(torch, bracket);
            // It reaches as far as an archway lets it.
            std::vector<CellId> lit{cell_at(place)};
            if (open) lit.push_back(cell_at(next));
            world.lights.push_back({{.position = position_of(bracket.moved({0, 0.5F, 0.75F}).at),
                                     .color = {1, 0.55F, 0.22F},
                                     .intensity = 16,
                                     .range = 10.0F,
                                     .shadows = true,
                                     .cells = std::move(lit)}});
        }
        if (dice_.chance(0.6F)) put(banner, wall.moved({-2.5F, 0, 0.3F}), rgb(dice_.pick(cloths)));
        for (const float along : {-2.6F, 2.2F}) {
            const Spot spot = wall.moved({along, 0, 1.1F}, dice_.between(0, 90));
            if (dice_.chance(0.5F)) put(dice_.chance(0.6F) ? barrel : crate, spot);
        }
    }

    Dice dice_{11};
};

}  // namespace

World dungeon() {
    World world = Mason().build();
    world.lighting = {
        .sun =
            Sun{.direction = {0.32F, -1, -0.3F}, .color = {1, 0.95F, 0.85F}, .intensity = 6, .shadow_distance = 120.0F},
        .background = {0.7F, 0.85F, 1.2F}};
    const Camera hall{.position = {-1, 1.7, 3.5}, .target = {1.8, 1.9, -8}, .fov = 68};
    world.cameras = {
        {"hall", hall},
        {"walk",
         hall,
         {{0, {0, 1.7, 22}, {0, 1.7, 0}}, {2, {0.3, 1.7, 12}, {2, 1.7, 0}}, {4, {-1.2, 1.7, 2.8}, {6, 1.7, -4}}}}};
    return world;
}

}  // namespace highvane::tools::demos
