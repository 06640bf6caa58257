#include "assets/gltf/model.h"

#include "assets/gltf/clip.h"
#include "assets/gltf/material.h"
#include "assets/gltf/primitive.h"
#include "assets/gltf/punctual.h"
#include "assets/world/overrides.h"

#include <algorithm>

namespace highvane::files {
namespace {

/// Numbers each name after its first use, so that all can be asked for.
template <class Named>
void number_namesakes(std::vector<Named>& all) {
    std::map<std::string, int> counts;
    for (Named& named : all) {
        const int uses = ++counts[named.name];
        if (uses > 1) named.name += fmt::format(".{}", uses);
    }
}

/// Plans from the JSON what the scene needs and what that costs, then decodes all of it at once.
class ModelReader {
public:
    ModelReader(Document& document, std::optional<std::size_t> scene)
        : document_(&document),
          nodes_(document),
          scene_(nodes_.of_scene(scene)),
          rig_(document, nodes_, scene_),
          meshes_(document.table("meshes")),
          materials_(document.table("materials")) {}

    ModelData read() {
        for (std::size_t i = 0; i < materials_.size(); ++i) plans_.push_back(read_material(materials_[i], *document_));
        for (const std::size_t node : scene_) {
            if (nodes_[node]["mesh"]) plan_node(node);
            if (nodes_[node]["camera"]) add_camera(node);
            add_node_light(node, nodes_, rig_, *document_, model_);
        }
        number_namesakes(model_.cameras);
        decode();
        animate();
        place_parts();
        if (model_.parts.empty() && model_.lights.empty()) {
            document_->warnings().add(document_->root(), "its scene holds nothing to draw");
        }
        return std::move(model_);
    }

private:
    struct Primitive {
        Json json;
        std::size_t material;
        std::size_t skin_joints = 0;  ///< Of the smallest skin that it is drawn with.
    };
    /// A run of `primitives_`.
    struct Run {
        std::size_t first, count;
    };

    void add_camera(std::size_t node) {
        if (std::optional<CameraPath> camera = nodes_.camera(node)) model_.cameras.push_back(std::move(*camera));
    }

    std::size_t material_of(const Json& primitive) {
        const Json reference = primitive["material"];
        if (reference && reference.number() != -1) return materials_.index(reference);
        if (plans_.size() == materials_.size()) plans_.push_back(read_material({}, *document_));
        return materials_.size();
    }

    Run plan_mesh(const Json& mesh) {
        const std::size_t first = primitives_.size();
        for (const Json primitive : mesh["primitives"].items()) {
            if (!primitive["attributes"]["POSITION"]) {
                document_->warnings().add(primitive, "it has no positions, and is skipped");
                continue;
            }
            document_->loader().spend(primitive, primitive_bytes(primitive, *document_));
            primitives_.push_back({primitive, material_of(primitive)});
        }
        return {first, primitives_.size() - first};
    }

    void plan_node(std::size_t node) {
        const Json json = nodes_[node];
        const std::size_t mesh = meshes_.index(json["mesh"]);
        const std::optional<std::size_t> skin = rig_.skin(node);
        const auto [planned, is_new] = planned_meshes_.try_emplace({mesh, skin.has_value()});
        if (is_new) planned->second = plan_mesh(meshes_[mesh]);
        const Run run = planned->second;
        if (run.count == 0) return;

        const std::uint64_t parts = std::max<std::uint64_t>(nodes_.placement_count(node), 1) * run.count;
        part_count_ += parts;
        if (part_count_ > max_model_parts) json.fail("it takes the model past the limit of {} parts", max_model_parts);
        document_->loader().spend(json, parts * (sizeof(PartData) + part_name(node).size()));
        drawn_nodes_.emplace_back(node, run);
        if (!skin) return;
        const std::size_t joints = rig_.skins()[*skin].size();
        for (Primitive& primitive : std::span(primitives_).subspan(run.first, run.count)) {
            if (primitive.skin_joints == 0 || joints < primitive.skin_joints) primitive.skin_joints = joints;
        }
    }

    void decode() {
        std::set<std::size_t> needed;
        for (const Primitive& primitive : primitives_) {
            for (const auto& [slot, image] : plans_[primitive.material].images) needed.insert(image);
        }
        const std::vector<std::size_t> order(needed.begin(), needed.end());
        const Table table = document_->table("images");
        std::vector<SharedImage> images(table.size());
        model_.meshes.resize(primitives_.size());
        for_each_index(order.size() + primitives_.size(), [&](std::size_t job) {
            if (job < order.size()) {
                images[order[job]] = read_image(table[order[job]], *document_);
                return;
            }
            const auto& [json, material, skin_joints] = primitives_[job - order.size()];
            model_.meshes[job - order.size()] = read_primitive(json, plans_[material].uv_sets, skin_joints, *document_);
        });
        for (const MaterialPlan& plan : plans_) model_.materials.push_back(finish_material(plan, images));
    }

    void animate() {
        const Table animations = document_->table("animations");
        model_.clips.resize(animations.size());
        for_each_index(animations.size(), [&](std::size_t index) {
            const std::string name = name_of(animations[index]);
            model_.clips[index] = read_clip(animations[index], rig_, *document_);
            model_.clips[index].name = name.empty() ? std::to_string(index) : name;
        });
        number_namesakes(model_.clips);
        const Skeleton& skeleton = rig_.skeleton();
        if (!skeleton.joints.empty() || !skeleton.weights.empty() || !model_.clips.empty()) model_.skeleton = skeleton;
        model_.skins = rig_.skins();
    }

    [[nodiscard]] std::string part_name(std::size_t node) const {
        const std::string name = name_of(nodes_[node]);
        return name.empty() ? name_of(meshes_[nodes_[node]["mesh"]]) : name;
    }

    void place_parts() {
        // For each primitive, its index among the meshes that are not empty.
        std::vector<std::optional<std::size_t>> kept;
        kept.reserve(model_.meshes.size());
        for (std::size_t count = 0; const Mesh& mesh : model_.meshes) {
            kept.push_back(mesh.indices.empty() ? std::nullopt : std::optional(count++));
        }
        std::erase_if(model_.meshes, [](const Mesh& mesh) { return mesh.indices.empty(); });

        model_.parts.reserve(part_count_);
        for (const auto& [node, run] : drawn_nodes_) {
            const Rig::Anchor anchor = rig_.anchor(node);
            std::vector<PartData> rigid;
            for (std::size_t i = run.first; i < run.first + run.count; ++i) {
                if (!kept[i]) continue;
                PartData part{.mesh = *kept[i], .material = primitives_[i].material, .name = part_name(node)};
                const Mesh& mesh = model_.meshes[part.mesh];
                if (!mesh.morph_targets.empty()) part.rigging.first_weight = rig_.weights(node).first;
                if (mesh.influences.empty()) {
                    part.rigging.joint = anchor.joint;
                    rigid.push_back(std::move(part));
                } else {
                    part.rigging.skin = rig_.skin(node);
                    model_.parts.push_back(std::move(part));
                }
            }
            if (!rigid.empty()) place_copies(rigid, nodes_.placements(node, anchor.matrix));
        }
    }

    void place_copies(std::span<const PartData> parts, std::span<const glm::dmat4> matrices) {
        for (const glm::dmat4& matrix : matrices) {
            if (glm::mat3(matrix) == glm::mat3(0)) continue;  // A scale of zero is how exporters hide a node.
            for (const PartData& part : parts) model_.parts.emplace_back(part).transform = from_glm(matrix);
        }
    }

    Document* document_;
    Nodes nodes_;
    std::vector<std::size_t> scene_;
    Rig rig_;
    Table meshes_;
    Table materials_;
    std::vector<MaterialPlan> plans_;
    std::vector<Primitive> primitives_;
    std::map<std::pair<std::size_t, bool>, Run> planned_meshes_;  ///< By mesh, and whether it is skinned.
    std::vector<std::pair<std::size_t, Run>> drawn_nodes_;
    std::uint64_t part_count_ = 0;
    ModelData model_;
};

}  // namespace

ModelData read_gltf(const Path& path, Bytes file, std::optional<std::size_t> scene, Loader& loader) {
    Document document(path, std::move(file), loader);
    ModelData model = ModelReader(document, scene).read();
    model.name = display(path.stem());
    model.space = Space{};
    apply_sidecar(path, model.materials, loader, document.warnings());
    model.warnings = document.warnings().lines(path);
    return model;
}

}  // namespace highvane::files
