#include "assets/gltf/nodes.h"

#include <algorithm>

namespace highvane::files {
namespace {

/// A rotation of all zeros is what exporters write when they forget to set one.
Quaternion or_no_turn(Quaternion rotation) {
    return rotation == Quaternion{0, 0, 0, 0} ? Quaternion{} : rotation;
}

Json instancing_of(const Json& node) {
    return extension(node, "EXT_mesh_gpu_instancing")["attributes"];
}

void read_lens(const Json& json, Camera& camera) {
    const bool is_orthographic = json["type"] ? json["type"].string() == "orthographic" : !json["perspective"];
    const Json lens = json.at(is_orthographic ? "orthographic" : "perspective");
    if (is_orthographic) {
        const auto half = static_cast<float>(std::abs(lens.at("ymag").number()));
        if (!(half > 0 && std::isfinite(2 * half))) lens.fail("it has no height");
        camera.height = 2 * half;
    } else {
        camera.fov = static_cast<float>(glm::degrees(lens.at("yfov").number(1e-4, 3.14)));
    }
    float near_plane = 0;
    float far_plane = 0;
    lens["znear"].read(near_plane);
    lens["zfar"].read(far_plane);
    constexpr float nearest = 1e-4F;
    camera.near_plane = std::max(near_plane, nearest);
    if (far_plane > *camera.near_plane) camera.far_plane = far_plane;
}

}  // namespace

Transform local_transform(const Json& node) {
    Transform transform;
    if (const Json matrix = node["matrix"]) transform = Transform::from_matrix(matrix.numbers<16>());
    if (transform != Transform{}) return transform;
    node["translation"].read(transform.position);
    node["rotation"].read(transform.rotation);
    node["scale"].read(transform.scale);
    transform.rotation = or_no_turn(transform.rotation);
    return transform;
}

Nodes::Nodes(Document& document)
    : document_(&document), table_(document.table("nodes")), parents_(table_.size()), to_model_(table_.size()) {
    for (std::size_t node = 0; node < table_.size(); ++node) {
        for (const Json reference : table_[node]["children"].items()) {
            const std::size_t child = table_.index(reference);
            if (parents_[child].value_or(node) != node) {
                reference.fail("node {} is already a child of node {}; nodes must form a tree, with no cycle", child,
                               *parents_[child]);
            }
            parents_[child] = node;
        }
    }
    for (std::size_t node = 0; node < table_.size(); ++node) {
        if (!parents_[node]) roots_.push_back(node);
    }
    std::vector<bool> reached(table_.size());
    for (const std::size_t node : all()) {
        reached[node] = true;
        const glm::dmat4 local = to_glm(local_transform(table_[node]));
        to_model_[node] = parents_[node] ? to_model_[*parents_[node]] * local : local;
    }
    std::size_t stray = std::ranges::find(reached, false) - reached.begin();
    if (stray == table_.size()) return;
    for (std::size_t step = 0; step < table_.size(); ++step) stray = *parents_[stray];
    table_[stray].fail("it is its own ancestor: the nodes form a cycle");
}

std::vector<std::size_t> Nodes::descend(std::vector<std::size_t> roots) const {
    std::vector<std::size_t> order;
    std::vector<bool> seen(table_.size());
    std::vector<std::size_t> stack = std::move(roots);
    std::ranges::reverse(stack);
    while (!stack.empty()) {
        const std::size_t node = stack.back();
        stack.pop_back();
        if (seen[node]) continue;
        seen[node] = true;
        order.push_back(node);
        const Json::Children children = table_[node]["children"].items();
        for (std::size_t i = children.size(); i-- > 0;) stack.push_back(table_.index(children[i]));
    }
    return order;
}

std::vector<std::size_t> Nodes::of_scene(std::optional<std::size_t> scene) const {
    const Json root = document_->root();
    const Table scenes = document_->table("scenes");
    if (scene && *scene >= scenes.size()) root.fail("scene {} is past the last of {} scenes", *scene, scenes.size());
    if (scenes.size() == 0) return all();
    if (!scene) scene = root["scene"] ? scenes.index(root["scene"]) : 0;
    std::vector<std::size_t> listed;
    for (const Json reference : scenes[*scene]["nodes"].items()) listed.push_back(table_.index(reference));
    return descend(std::move(listed));
}

std::uint64_t Nodes::placement_count(std::size_t node) const {
    const Json first = instancing_of(table_[node]).members()[0];
    return first ? document_->table("accessors")[first].at("count").whole(max_model_parts) : 1;
}

std::vector<glm::dmat4> Nodes::placements(std::size_t node, const glm::dmat4& from_node) const {
    std::vector<glm::dmat4> matrices(placement_count(node), from_node);
    if (const Json attributes = instancing_of(table_[node])) {
        const auto read = [&]<class T>(std::string_view name, const T& blank) {
            const Json reference = attributes[name];
            if (!reference) return std::vector<T>(matrices.size(), blank);
            const Accessor& accessor = document_->accessor(reference);
            accessor.expect_width(reference, sizeof(T) / sizeof(float), 4);
            if (accessor.count < matrices.size()) {
                reference.fail("it has {} values for {} instances", accessor.count, matrices.size());
            }
            return accessor.floats<T>({.count = matrices.size()});
        };
        const std::vector<Vec3> positions = read("TRANSLATION", Vec3{});
        const std::vector<Quaternion> rotations = read("ROTATION", Quaternion{});
        const std::vector<Vec3> scales = read("SCALE", Vec3{1, 1, 1});
        for (std::size_t i = 0; i < matrices.size(); ++i) {
            const auto [x, y, z] = positions[i];
            matrices[i] *= to_glm(Transform{{x, y, z}, or_no_turn(rotations[i]), scales[i]});
        }
    }
    for (const glm::dmat4& matrix : matrices) {
        if (!is_finite(glm::dmat4(glm::mat4(matrix)))) table_[node].fail("its transform is NaN or infinite");
    }
    return matrices;
}

std::optional<CameraPath> Nodes::camera(std::size_t node) const {
    const Json reference = table_[node]["camera"];
    const Json json = document_->table("cameras")[reference];
    CameraPath path{.name = name_of(json)};
    if (path.name.empty()) path.name = name_of(table_[node]);
    if (path.name.empty()) path.name = fmt::format("camera{}", reference.whole());
    try {
        read_lens(json, path.camera);
        const glm::dvec3 position(to_model_[node][3]);
        const glm::dvec3 forward = -glm::normalize(glm::dvec3(to_model_[node][2]));
        const glm::dvec3 up = glm::normalize(glm::dvec3(to_model_[node][1]));
        if (!is_finite(position) || !(glm::length(glm::cross(forward, up)) > 1e-6) || position + forward == position) {
            table_[node].fail("its transform gives no direction to look in");
        }
        path.camera.position = from_glm(position);
        path.camera.target = from_glm(position + forward);
        path.camera.up = from_glm(glm::vec3(up));
    } catch (const Error& error) {
        document_->warnings().add(fmt::format("{}; the camera is left out", error.what()));
        return std::nullopt;
    }
    return path;
}

}  // namespace highvane::files
