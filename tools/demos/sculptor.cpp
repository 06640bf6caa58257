#include "demos/sculptor.h"

#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <cmath>

namespace highvane::tools::demos {

vec3 Spot::turned(vec3 direction) const {
    const float sine = std::sin(glm::radians(yaw));
    const float cosine = std::cos(glm::radians(yaw));
    return {direction.x * cosine + direction.z * sine, direction.y, direction.z * cosine - direction.x * sine};
}

Sculptor& Sculptor::named(std::string name) {
    name_ = std::move(name);
    return *this;
}

Sculptor& Sculptor::paint(Finish finish, std::uint32_t color, Shading shading) {
    finish_ = finish;
    color_ = rgb(color);
    shading_ = std::move(shading);
    return *this;
}

Sculptor& Sculptor::from(const Spot& origin) {
    origin_ = origin;
    return *this;
}

void Sculptor::polygon(const std::vector<Corner>& corners) {
    Mesh& mesh = meshes_[finish_];
    const auto first = static_cast<std::uint32_t>(mesh.positions.size());
    for (const Corner& corner : corners) {
        const vec3 position = origin_.moved(corner.position).at;
        const vec3 normal = origin_.turned(corner.normal);
        const vec3 color = glm::min(color_ * corner.shade * (shading_ ? shading_(position) : vec3(1)), 1.0F);
        mesh.positions.push_back({position.x, position.y, position.z});
        mesh.normals.push_back({normal.x, normal.y, normal.z});
        mesh.uvs[0].push_back({corner.uv.x, corner.uv.y});
        mesh.colors.push_back({color.r, color.g, color.b, 1});
    }
    for (std::uint32_t last = 2; last < corners.size(); ++last) {
        const vec3 a = corners[0].position, b = corners[last - 1].position, c = corners[last].position;
        if (a != b && b != c && c != a) {
            mesh.indices.insert(mesh.indices.end(), {first, first + last - 1, first + last});
        }
    }
}

std::vector<Sculptor::Corner> Sculptor::flat(Corners corners) const {
    const vec3* at = corners.begin();
    const vec3 normal = glm::normalize(glm::cross(at[2] - at[0], at[corners.size() - 1] - at[1]));
    const vec3 right = std::abs(normal.y) > 0.99F ? vec3(1, 0, 0) : glm::normalize(vec3(normal.z, 0, -normal.x));
    const vec3 down = glm::cross(right, normal);
    const float metres = swatches_->at(finish_).metres;
    std::vector<Corner> result;
    for (const vec3 corner : corners) {
        result.push_back({corner, normal, vec2(glm::dot(corner, right), glm::dot(corner, down)) / metres});
    }
    return result;
}

Sculptor& Sculptor::face(Corners corners) {
    polygon(flat(corners));
    return *this;
}

Sculptor& Sculptor::cloth(vec3 a, vec3 b, vec3 c, vec3 d) {
    return face({a, b, c, d}).face({a, d, c, b});
}

Sculptor& Sculptor::card(vec3 base, vec2 size) {
    std::vector<Corner> corners;
    for (const vec2 uv : {vec2(0, 1), vec2(1, 1), vec2(1, 0), vec2(0, 0)}) {
        corners.push_back({base + vec3(vec2(uv.x - 0.5F, 1 - uv.y) * size, 0), {0, 0, 1}, uv});
    }
    polygon(corners);
    return *this;
}

Sculptor& Sculptor::arch(vec3 base, vec2 size) {
    const float radius = size.x / 2;
    const auto rim = [&](float x, float y) { return base + vec3(x * radius, size.y + (y - 1) * radius, 0); };
    return face({base - vec3(radius, 0, 0), base + vec3(radius, 0, 0), rim(1, 0), rim(0.87F, 0.5F), rim(0.5F, 0.87F),
                 rim(0, 1), rim(-0.5F, 0.87F), rim(-0.87F, 0.5F), rim(-1, 0)});
}

void Sculptor::prism(vec3 base, vec3 right, vec3 up, vec3 front) {
    const std::array low{base - right + front, base + right + front, base + right - front, base - right - front};
    for (std::size_t side = 0; side < 4; ++side) {
        const vec3 next = low[(side + 1) % 4];
        face({low[side], next, next + up, low[side] + up});
    }
    face({low[0] + up, low[1] + up, low[2] + up, low[3] + up}).face({low[3], low[2], low[1], low[0]});
}

Sculptor& Sculptor::box(vec3 base, vec3 size) {
    prism(base, {size.x / 2, 0, 0}, {0, size.y, 0}, {0, 0, size.z / 2});
    return *this;
}

Sculptor& Sculptor::rod(vec3 start, vec3 end, float thickness) {
    const vec3 axis = glm::normalize(end - start);
    const vec3 right = axis.x == 0 && axis.z == 0 ? vec3(1, 0, 0) : glm::normalize(vec3(axis.z, 0, -axis.x));
    prism(start, right * thickness / 2.0F, end - start, glm::cross(right, axis) * thickness / 2.0F);
    return *this;
}

Sculptor& Sculptor::lathe(vec3 base, int sides, std::initializer_list<vec2> profile) {
    const float step = 360.0F / static_cast<float>(sides);
    const float reach = 1 / std::cos(glm::radians(step / 2));
    for (const vec2* low = profile.begin(); low + 1 != profile.end(); ++low) {
        const vec2 slope = glm::normalize(low[1] - *low);
        for (int side = 0; side < sides; ++side) {
            const Spot left{base, (static_cast<float>(side) - 0.5F) * step};
            const Spot right{base, (static_cast<float>((side + 1) % sides) - 0.5F) * step};
            const auto on = [&](const Spot& edge, vec2 point) { return edge.moved({0, point.y, point.x * reach}).at; };
            auto corners = flat({on(left, *low), on(right, *low), on(right, low[1]), on(left, low[1])});
            if (sides > 8) {
                corners[0].normal = corners[3].normal = left.turned({0, -slope.x, slope.y});
                corners[1].normal = corners[2].normal = right.turned({0, -slope.x, slope.y});
            }
            polygon(corners);
        }
    }
    return *this;
}

Sculptor& Sculptor::sheet(glm::ivec2 cells, const std::function<vec3(vec2)>& point) {
    const vec2 step = 0.25F / vec2(cells);
    std::vector<Corner> grid;
    for (int y = 0; y <= cells.y; ++y) {
        for (int x = 0; x <= cells.x; ++x) {
            const vec2 at = vec2(x, y) / vec2(cells);
            const auto change = [&](vec2 by) { return point(at + by) - point(at - by); };
            const vec3 position = point(at);
            grid.push_back({position, glm::normalize(glm::cross(change({step.x, 0}), change({0, step.y}))),
                            vec2(position.x, position.z) / swatches_->at(finish_).metres});
            const std::size_t here = grid.size() - 1, below = here - cells.x - 1;
            if (x > 0 && y > 0) polygon({grid[below - 1], grid[below], grid[here], grid[here - 1]});
        }
    }
    return *this;
}

Sculptor& Sculptor::foliage(vec3 middle, vec3 radii, int count, float spray) {
    for (int index = 0; index < count; ++index) {
        // Steps of the golden angle spread the sprays evenly.
        const float height = 1 - 2 * (static_cast<float>(index) + 0.5F) / static_cast<float>(count);
        const vec3 out =
            Spot{.yaw = 137.5F * static_cast<float>(index)}.turned({0, height, std::sqrt(1 - height * height)});
        const vec3 center = out * radii * dice_.between(0.6F, 1);
        const vec3 facing = glm::normalize(out + dice_.in_cube() * 0.9F);
        const vec3 right = glm::normalize(glm::cross(dice_.in_cube(), facing));
        const float shade = dice_.between(0.75F, 1.1F) * (0.8F + 0.25F * height);
        std::vector<Corner> corners;
        for (const vec2 uv : {vec2(0, 1), vec2(1, 1), vec2(1, 0), vec2(0, 0)}) {
            const vec3 offset = center + (right * (uv.x - 0.5F) + glm::cross(right, facing) * (uv.y - 0.5F)) * spray;
            corners.push_back({middle + offset, glm::normalize(offset / radii + vec3(0, 0.3F, 0)), uv, shade});
        }
        both_sides(std::move(corners));
    }
    return *this;
}

Sculptor& Sculptor::blades(int count, vec2 size, float spread) {
    for (int index = 0; index < count; ++index) {
        const Spot root{dice_.in_cube() * vec3(spread, 0, spread), dice_.between(0, 360)};
        const vec3 tip = vec3{0, dice_.between(0.6F, 1), dice_.between(0.1F, 0.5F)} * size.y;
        std::vector<Corner> corners;
        for (const vec3 point : {vec3(-size.x, 0, 0), vec3(size.x, 0, 0), tip})
            corners.push_back({root.moved(point).at, glm::normalize(root.turned({0, 1, 0.3F})), {}});
        both_sides(std::move(corners));
    }
    return *this;
}

void Sculptor::both_sides(std::vector<Corner> corners) {
    polygon(corners);
    std::ranges::reverse(corners);
    polygon(corners);
}

ModelData Sculptor::model() && {
    ModelData data{.name = std::move(name_)};
    for (auto& [finish, mesh] : meshes_) {
        const MaterialData& material = swatches_->at(finish).material;
        data.parts.push_back(
            {.mesh = data.meshes.size(), .material = data.materials.size(), .name = material.material.name});
        data.meshes.push_back(std::move(mesh));
        data.materials.push_back(material);
    }
    return data;
}

}  // namespace highvane::tools::demos
