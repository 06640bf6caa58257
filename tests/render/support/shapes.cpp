#include "render/support/shapes.h"

#include "core/math.h"
#include "render/support/pictures.h"

#include <numbers>
#include <random>

namespace highvane::test {
namespace {

constexpr float pi = std::numbers::pi_v<float>;

MaterialData textured(Material material, const std::function<Rgba(std::uint32_t, std::uint32_t)>& texel) {
    return {std::move(material), {{MapSlot::base_color, std::make_shared<const Image>(painted({32, 32}, texel))}}};
}

ModelData model_of(Mesh mesh, MaterialData material) {
    return {.meshes = {std::move(mesh)}, .materials = {std::move(material)}, .parts = {{}}};
}

std::vector<ModelData> village_models() {
    const auto bricks = [](std::uint32_t x, std::uint32_t y) {
        return (x / 4 + y / 4) % 2 == 0 ? Rgba(200, 120, 90, 255) : Rgba(230, 210, 180, 255);
    };
    const auto slats = [](std::uint32_t x, std::uint32_t) { return Rgba(90, 160, 70, x % 8 < 4 ? 255 : 0); };
    return {model_of(cube(), {{.base_color = {0.4F, 0.4F, 0.35F, 1}}}), model_of(cube(), textured({}, bricks)),
            model_of(ball(16), {{.base_color = {0.2F, 0.4F, 0.9F, 1}, .roughness = 0.5F}}),
            model_of(quad(), textured({.double_sided = true, .alpha_cutoff = 0.5F}, slats)),
            model_of(cube(), textured({.emissive = {0.2F, 0.1F, 0}}, bricks))};
}

}  // namespace

Mesh sheet(std::uint32_t cells, const std::function<SheetPoint(glm::vec2 uv)>& point) {
    Mesh mesh;
    for (std::uint32_t y = 0; y <= cells; ++y) {
        for (std::uint32_t x = 0; x <= cells; ++x) {
            const glm::vec2 uv = glm::vec2(x, y) / static_cast<float>(cells);
            const auto [position, normal] = point(uv);
            mesh.positions.push_back(from_glm(position));
            mesh.normals.push_back(from_glm(normalize(normal)));
            mesh.uvs[0].push_back(from_glm(uv));
            if (x == cells || y == cells) continue;
            const std::uint32_t at = y * (cells + 1) + x;
            const std::uint32_t below = at + cells + 1;
            mesh.indices.insert(mesh.indices.end(), {at, below, at + 1, at + 1, below, below + 1});
        }
    }
    return mesh;
}

Mesh quad() {
    return sheet(1, [](glm::vec2 uv) { return SheetPoint{{uv.x * 2 - 1, 1 - uv.y * 2, 0}, {0, 0, 1}}; });
}

Mesh cube() {
    Mesh mesh;
    const Mesh face = quad();
    for (int side = 0; side < 6; ++side) {
        glm::mat3 axes(0);
        const float sign = side < 3 ? 1 : -1;
        axes[0][(side + 1) % 3] = sign;
        axes[1][(side + 2) % 3] = 1;
        axes[2][side % 3] = sign;
        const auto first = static_cast<std::uint32_t>(mesh.positions.size());
        for (const std::uint32_t index : face.indices) mesh.indices.push_back(first + index);
        for (const Vec3& corner : face.positions) {
            mesh.positions.push_back(from_glm(axes * glm::vec3(corner.x, corner.y, 1)));
            mesh.normals.push_back(from_glm(axes[2]));
        }
        mesh.uvs[0].insert(mesh.uvs[0].end(), face.uvs[0].begin(), face.uvs[0].end());
    }
    return mesh;
}

Mesh ball(std::uint32_t cells) {
    return sheet(cells, [](glm::vec2 uv) {
        const float turn = uv.x < 1 ? 2 * pi * uv.x : 0;
        const float ring = uv.y < 1 ? std::sin(pi * uv.y) : 0;
        const glm::vec3 point(-ring * std::sin(turn), std::cos(pi * uv.y), -ring * std::cos(turn));
        return SheetPoint{point, point};
    });
}

World village(int blocks_a_side) {
    enum Kind : std::size_t { ground, house, boulder, fence, lantern };
    constexpr double pitch = 12;
    World world{.models = village_models(),
                .lighting = {.sun = Sun{.direction = {-0.5F, -0.7F, -0.3F}, .intensity = 3, .shadow_distance = 80},
                             .ambient = {0.2F, 0.22F, 0.3F},
                             .background = {0.4F, 0.6F, 0.9F},
                             .fog = Fog{{0.4F, 0.6F, 0.9F}, 60, 500}}};
    std::minstd_rand random(7);
    const auto between = [&](float low, float high) {
        return low + (high - low) * static_cast<float>(random() % 1000) / 1000;
    };
    const auto place = [&](Kind kind, Position position, Vec3 scale) {
        const Quaternion turn = Quaternion::about({0, 1, 0}, kind == ground ? 0 : between(-15, 15));
        world.instances.push_back(
            {kind, {.transform = {position, turn, scale}, .tint = {between(0.6F, 1), between(0.6F, 1), 1}}});
    };
    const double middle = pitch * (blocks_a_side - 1) / 2;
    place(ground, {middle, -1, middle}, {400, 1, 400});
    for (int block = 0; block < blocks_a_side * blocks_a_side; ++block) {
        const int row = block / blocks_a_side;
        const double x = pitch * (block % blocks_a_side);
        const double z = pitch * row;
        const float height = between(2, 6);
        place(house, {x, height - 0.1, z}, {block % 3 == 0 ? -4.0F : 4.0F, height, 4});
        place(fence, {x + 5, 0.9, z + between(-2, 2)}, {0.7F, 1, 1});
        place(lantern, {x - 5.2, 0.15, z + between(-4, 4)}, {0.2F, 0.2F, 0.2F});
        for (int i = 0; i < 4; ++i) {
            const float radius = i == 0 ? 0.03F : between(0.2F, 0.7F);
            place(boulder, {x + between(-4, 4), radius * 0.7, z + between(5, 7)}, {radius, radius, radius});
        }
    }
    world.cameras = {
        {"street", {}, {{0, {6.3, 1.7, -6}, {7, 1.7, 20}}, {1, {6.3, 1.7, 30}, {30, 1.7, 34}}}},
        {"aerial", {}, {{0, {-30, 40, -30}, {middle, 0, middle}}, {1, {20, 50, -40}, {middle, 0, middle}}}}};
    return world;
}

}  // namespace highvane::test
