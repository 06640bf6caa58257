#include "assets/gltf/rig.h"

#include "assets/io/transforms.h"

#include <algorithm>

namespace highvane::files {
namespace {

std::size_t morph_target_count(const Json& mesh) {
    std::size_t count = 0;
    for (const Json primitive : mesh["primitives"].items()) {
        count = std::max(count, primitive["targets"].items().size());
    }
    return count;
}

JointTransform rest_of(const Json& node, Warnings& warnings) {
    const Transform local = local_transform(node);
    const Transform rest = without_basis(local);
    if (!is_finite(to_glm(rest))) node.fail("its transform is NaN or infinite");
    if (shears(local)) warnings.add(node, "its matrix has a shear, which is left out since a joint cannot have one");
    return {from_glm(glm::vec3(to_glm(rest.position))), rest.rotation, rest.scale};
}

}  // namespace

std::optional<Channel> channel_of(const Json& target) {
    if (!target["node"]) return std::nullopt;
    const std::string_view path = target.at("path").string();
    if (path == "translation") return Channel::translation;
    if (path == "rotation") return Channel::rotation;
    if (path == "scale") return Channel::scale;
    if (path == "weights") return Channel::weight;
    return std::nullopt;
}

Rig::Rig(Document& document, const Nodes& nodes, std::span<const std::size_t> scene)
    : document_(&document), nodes_(&nodes), links_(nodes.size()) {
    add_joints(find_joints(scene));
    const Table skins = document.table("skins");
    const Table meshes = document.table("meshes");
    std::vector<std::optional<std::size_t>> read_skins(skins.size());
    std::vector<std::optional<std::size_t>> target_counts(meshes.size());
    for (const std::size_t node : scene) {
        const Json json = nodes[node];
        if (!json["mesh"]) continue;
        const std::size_t mesh = meshes.index(json["mesh"]);
        std::optional<std::size_t>& target_count = target_counts[mesh];
        if (!target_count) target_count = morph_target_count(meshes[mesh]);
        add_weights(node, meshes[mesh], *target_count);
        if (!json["skin"]) continue;
        std::optional<std::size_t>& skin = read_skins[skins.index(json["skin"])];
        if (!skin) {
            skin = skins_.size();
            skins_.push_back(read_skin(skins[json["skin"]]));
        }
        links_[node].skin = skin;
    }
}

std::vector<bool> Rig::find_joints(std::span<const std::size_t> scene) const {
    const Nodes& nodes = *nodes_;
    const Table skins = document_->table("skins");
    std::vector<bool> in_scene(nodes.size());
    std::vector<bool> is_worn(skins.size());
    for (const std::size_t node : scene) {
        in_scene[node] = true;
        if (nodes[node]["mesh"] && nodes[node]["skin"]) is_worn[skins.index(nodes[node]["skin"])] = true;
    }
    std::vector<bool> is_joint(nodes.size());
    const auto mark = [&](std::optional<std::size_t> node) {
        for (; node && !is_joint[*node]; node = nodes.parent(*node)) is_joint[*node] = true;
    };
    for (std::size_t skin = 0; skin < skins.size(); ++skin) {
        for (const Json reference : skins[skin]["joints"].items()) {
            // Some exporters leave the joints of a mesh out of its scene.
            if (is_worn[skin] || in_scene[nodes.index(reference)]) mark(nodes.index(reference));
        }
    }
    for (const Json animation : document_->root()["animations"].items()) {
        for (const Json channel : animation["channels"].items()) {
            if (channel_of(channel["target"]).value_or(Channel::weight) == Channel::weight) continue;
            const std::size_t node = nodes.index(channel["target"]["node"]);
            if (in_scene[node]) mark(node);
        }
    }
    return is_joint;
}

void Rig::add_joints(const std::vector<bool>& is_joint) {
    for (const std::size_t node : nodes_->all()) {
        const Json json = (*nodes_)[node];
        const std::optional<std::size_t> parent = nodes_->parent(node);
        if (is_joint[node]) {
            links_[node].joint = static_cast<JointIndex>(skeleton_.joints.size());
            skeleton_.joints.push_back(
                {name_of(json), parent ? joint(*parent) : std::nullopt, rest_of(json, document_->warnings())});
            anchors_.emplace(node, Anchor{joint(node), glm::dmat4(1)});
        } else if (parent && anchors_.contains(*parent)) {
            const Anchor& above = anchors_.at(*parent);
            anchors_.emplace(node, Anchor{above.joint, above.matrix * to_glm(local_transform(json))});
        }
    }
}

Rig::Anchor Rig::anchor(std::size_t node) const {
    const auto found = anchors_.find(node);
    return found != anchors_.end() ? found->second : Anchor{std::nullopt, nodes_->to_model(node)};
}

Skin Rig::read_skin(const Json& json) const {
    const Json::Children joints = json.at("joints").items();
    if (joints.empty()) json.fail("it has no joints");
    document_->loader().spend(json, joints.size() * sizeof(SkinJoint));
    Skin skin;
    for (const Json reference : joints) skin.push_back({.joint = joint(nodes_->index(reference)).value()});

    const Json reference = json["inverseBindMatrices"];
    if (!reference) return skin;
    const Accessor& accessor = document_->accessor(reference);
    accessor.expect_width(reference, 16, 16);
    if (accessor.count < skin.size()) reference.fail("it has {} matrices for {} joints", accessor.count, skin.size());
    for (std::size_t i = 0; const glm::mat4& matrix : accessor.floats({.count = skin.size()}, glm::mat4(1))) {
        skin[i].inverse_bind = from_glm(glm::dmat4(matrix));
        if (!is_finite(to_glm(skin[i].inverse_bind))) reference.fail("matrix {} is NaN or infinite", i);
        ++i;
    }
    return skin;
}

void Rig::add_weights(std::size_t node, const Json& mesh, std::size_t count) {
    if (count == 0) return;
    const Json json = (*nodes_)[node];
    document_->loader().spend(json, count * sizeof(float));
    links_[node].weights = {static_cast<std::uint32_t>(skeleton_.weights.size()), static_cast<std::uint32_t>(count)};
    const Json::Children given = (json["weights"] ? json["weights"] : mesh["weights"]).items();
    for (std::size_t i = 0; i < count; ++i) given[i].read(skeleton_.weights.emplace_back());
}

}  // namespace highvane::files
