#include "why/coverage.h"

#include "measure/vectors.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace highvane::tools {
namespace {

constexpr double endless = std::numeric_limits<double>::infinity();
/// Levels of detail and the gap between a sample and its pixel make the two depths differ by about this share.
constexpr double depth_slack = 0.02;

glm::dmat4 carrier_of(const Scene& scene, InstanceId instance, std::optional<JointIndex> joint, double time) {
    if (!instance) return glm::dmat4(1);
    return matrix_of(joint ? scene.joint_transform(instance, *joint, time) : scene.world_transform(instance, time));
}

glm::dmat4 place_of(const Scene& scene, InstanceId instance, const Model& model, const Part& part, double time) {
    if (part.rigging.skin) return carrier_of(scene, instance, {}, time) * matrix_of(model.root);
    const glm::dmat4 root = part.rigging.joint ? glm::dmat4(1) : matrix_of(model.root);
    return carrier_of(scene, instance, part.rigging.joint, time) * root * matrix_of(part.transform);
}

/// Without a range of its own, a light ends at this many lux.
bool is_lit(const Light& light, double distance) {
    constexpr double faintest = 0.005;
    if (light.range) return distance < *light.range;
    const auto [constant, linear, quadratic] = light.falloff;
    const double brightest = std::abs(light.intensity) * std::max({light.color.x, light.color.y, light.color.z});
    return brightest > faintest * (constant + distance * (linear + distance * quadratic));
}

}  // namespace

Coverage::Coverage(const Scene& scene, const Lookout& lookout, Size size, std::span<const float> depth,
                   std::span<const InstanceId> instances)
    : scene_(&scene),
      time_(lookout.time),
      perspective_(!lookout.camera.height),
      near_(lookout.camera.near_plane.value_or(0.1F)) {
    // The library's own rays give the axes, so that both see alike whatever the camera's up is.
    const glm::vec2 middle = glm::vec2(size.width, size.height) / 2.0F;
    const auto ahead = [&](glm::vec2 by) {
        const Ray ray = lookout.camera.ray_through({middle.x + by.x, middle.y + by.y}, size);
        return vector_of(ray.origin) + normalize(vector_of(ray.direction));
    };
    const glm::dvec3 eye = vector_of(lookout.camera.position);
    const glm::dvec3 forward = normalize(vector_of(lookout.camera.target) - eye);
    const glm::dvec3 right = normalize(ahead({middle.x, 0}) - ahead({-middle.x, 0}));
    const glm::dmat3 turn = transpose(glm::dmat3(right, cross(forward, right), forward));
    to_eye_ = glm::dmat4(turn);
    to_eye_[3] = glm::dvec4(turn * -eye, 1);

    constexpr std::uint32_t most_across = 320;
    const std::uint32_t step = (std::max(size.width, size.height) + most_across - 1) / most_across;
    samples_ = max(glm::ivec2(size.width / step, size.height / step), 1);
    const glm::dvec2 pitch = glm::dvec2(size.width, size.height) / glm::dvec2(samples_);
    pixels_a_sample_ = pitch.x * pitch.y;
    const double tall = perspective_ ? 2 * std::tan(glm::radians(lookout.camera.fov) / 2) : *lookout.camera.height;
    zoom_ = size.height / tall / pitch;
    for (int y = 0; y < samples_.y; ++y) {
        for (int x = 0; x < samples_.x; ++x) {
            const glm::uvec2 at = (glm::dvec2(x, y) + 0.5) * pitch;
            const std::size_t pixel = std::size_t{at.y} * size.width + at.x;
            // The landscape is not drawn again, but it does hide things.
            points_.push_back({pixel, depth[pixel], instances[pixel] ? endless : depth[pixel] * (1 + depth_slack)});
        }
    }
}

glm::dvec3 Coverage::project(const glm::dvec3& point) const {
    const double w = perspective_ ? point.z : 1;
    return {glm::dvec2(point) * zoom_ + glm::dvec2(samples_) * (w / 2), w};
}

Coverage::Window Coverage::window_around(std::span<const glm::dvec3> points) const {
    glm::dvec2 low(endless);
    glm::dvec2 high(-endless);
    const auto take = [&](const glm::dvec3& point) {
        const glm::dvec3 projected = project(point);
        low = min(low, glm::dvec2(projected) / projected.z);
        high = max(high, glm::dvec2(projected) / projected.z);
    };
    for (const glm::dvec3& point : points) {
        if (point.z >= near_) {
            take(point);
            continue;
        }
        for (const glm::dvec3& other : points) {
            if (other.z >= near_) take(mix(point, other, (near_ - point.z) / (other.z - point.z)));
        }
    }
    const auto sample_from = [&](glm::dvec2 at) {
        return glm::ivec2(clamp(ceil(at - 0.5), glm::dvec2(0), glm::dvec2(samples_)));
    };
    return {sample_from(low), sample_from(high)};
}

Coverage::Window Coverage::window_around(const glm::dmat4& to_eye, const glm::dvec3& low,
                                         const glm::dvec3& high) const {
    std::array<glm::dvec3, 8> corners{};
    for (int corner = 0; corner < 8; ++corner)
        corners.at(corner) = to_eye * glm::dvec4(mix(low, high, glm::bvec3(corner & 1, corner & 2, corner & 4)), 1);
    return window_around(corners);
}

void Coverage::draw(const DrawnChunk& chunk, std::size_t owner) {
    const Instance& instance = scene_->instance(chunk.instance);
    const Model& model = scene_->model(instance.model);
    const Part& part = model.parts.at(chunk.part);
    const Mesh& mesh = scene_->mesh(part.mesh);
    if (mesh.topology != Topology::triangles || instance.draw_layer != DrawLayer::world) return;
    const glm::dmat4 to_eye = to_eye_ * place_of(*scene_, chunk.instance, model, part, time_);
    std::vector<glm::dvec3> vertices;
    vertices.reserve(mesh.positions.size());
    glm::dvec3 low(endless);
    glm::dvec3 high(-endless);
    for (const Vec3& position : mesh.positions) {
        const glm::dvec3& vertex = vertices.emplace_back(to_eye * glm::dvec4(vector_of(position), 1));
        low = min(low, vertex);
        high = max(high, vertex);
    }
    const Window window = window_around(glm::dmat4(1), low, high);
    if (window.x >= window.z || window.y >= window.w) return;

    const Material& material = scene_->material(chunk.material);
    Brush brush{owner, material.alpha_cutoff ? Solidity::cut_out : Solidity::solid,
                material.double_sided ? 0 : -glm::sign(determinant(to_eye))};
    if (instance.opacity < 1 || !material.depth_write.value_or(material.blend == Blend::none))
        brush.solidity = Solidity::see_through;
    const std::size_t corners = mesh.indices.empty() ? vertices.size() : mesh.indices.size();
    const auto corner = [&](std::size_t index) { return vertices[mesh.indices.empty() ? index : mesh.indices[index]]; };
    for (std::size_t first = 0; first + 2 < corners; first += 3)
        fill({corner(first), corner(first + 1), corner(first + 2)}, brush);
}

/// In homogeneous coordinates, so that a triangle that reaches behind the eye needs no clipping.
void Coverage::fill(const std::array<glm::dvec3, 3>& corners, const Brush& brush) {
    const Window window = window_around(corners);
    if (window.x >= window.z || window.y >= window.w) return;
    const glm::dmat3 projected(project(corners[0]), project(corners[1]), project(corners[2]));
    const double area = determinant(projected);
    if (area == 0 || area * brush.facing < 0) return;
    const glm::dmat3 to_weights = inverse(projected);
    const glm::dvec3 depths(corners[0].z, corners[1].z, corners[2].z);
    // A little off centre, so that a shared edge does not run through the samples and count twice.
    constexpr glm::dvec2 centre(0.50013, 0.50031);
    for (int y = window.y; y < window.w; ++y) {
        for (int x = window.x; x < window.z; ++x) {
            const glm::dvec3 weights = to_weights * glm::dvec3(glm::dvec2(x, y) + centre, 1);
            if (!(weights.x >= 0 && weights.y >= 0 && weights.z >= 0)) continue;
            shade(points_[y * samples_.x + x], dot(weights, depths) / (weights.x + weights.y + weights.z), brush);
        }
    }
}

void Coverage::shade(Point& point, double depth, const Brush& brush) {
    if (depth < near_ || depth > point.depth) return;
    const bool hole = brush.solidity == Solidity::cut_out && depth * (1 + depth_slack) < point.frame_depth;
    if (brush.solidity == Solidity::see_through || hole) {
        ++point.in_front;
        extra_layers_.push_back({&point, brush.owner, true});
        return;
    }
    if (point.owner) {
        ++point.painted_over;
        extra_layers_.push_back({&point, *point.owner, false});
    }
    point.depth = depth;
    point.owner = brush.owner;
}

double Coverage::Point::extra(std::span<const std::uint8_t> layers) const {
    return std::max(layers[pixel] - (frame_depth < endless ? 1 : 0), 0);
}

std::map<std::size_t, Covered> Coverage::by_owner(std::span<const std::uint8_t> layers) const {
    std::map<std::size_t, Covered> covered;
    for (const Point& point : points_) {
        if (point.owner) covered[*point.owner].shown += pixels_a_sample_;
    }
    for (const auto& [point, owner, in_front] : extra_layers_) {
        const double extra = point->extra(layers);
        // The device's count stops at its most, and what is in front was shaded all the same.
        const bool past_count = in_front && layers[point->pixel] == most_layers;
        const double share = in_front ? extra / point->in_front : (extra - point->in_front) / point->painted_over;
        covered[owner].extra += (past_count ? 1 : std::clamp(share, 0.0, 1.0)) * pixels_a_sample_;
    }
    return covered;
}

double Coverage::unexplained(std::span<const std::uint8_t> layers) const {
    double samples = 0;
    for (const Point& point : points_)
        samples += std::max(point.extra(layers) - point.in_front - point.painted_over, 0.0);
    return samples * pixels_a_sample_;
}

double Coverage::surface() const {
    const auto samples = std::ranges::count_if(points_, [](const Point& point) { return point.frame_depth < endless; });
    return static_cast<double>(samples) * pixels_a_sample_;
}

double Coverage::reach_of(const Light& light) const {
    const glm::dmat4 to_eye = to_eye_ * carrier_of(*scene_, light.parent, light.joint, time_);
    const glm::dvec3 place = to_eye * glm::dvec4(vector_of(light.position), 1);
    const glm::dvec3 axis = normalize(glm::dmat3(to_eye) * vector_of(light.direction));
    const double widest = light.kind == LightKind::spot ? std::cos(glm::radians(light.outer_angle)) : -endless;
    const double range = light.range.value_or(0);
    const Window window =
        light.range ? window_around(glm::dmat4(1), place - range, place + range) : Window(0, 0, samples_);
    double samples = 0;
    for (int y = window.y; y < window.w; ++y) {
        for (int x = window.x; x < window.z; ++x) {
            const double depth = points_[y * samples_.x + x].frame_depth;
            if (depth == endless) continue;
            const glm::dvec2 across = (glm::dvec2(x, y) + 0.5 - glm::dvec2(samples_) / 2.0) / zoom_;
            const glm::dvec3 away = glm::dvec3(across * (perspective_ ? depth : 1), depth) - place;
            const double distance = length(away);
            if (is_lit(light, distance) && !(dot(away, axis) < widest * distance)) ++samples;
        }
    }
    return samples * pixels_a_sample_;
}

}  // namespace highvane::tools
