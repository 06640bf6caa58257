#include "assets/gltf/model.h"

#include "assets/gltf/material.h"
#include "assets/gltf/nodes.h"
#include "assets/world/overrides.h"

#include <algorithm>

namespace highvane::files {
namespace {

/// Plans from the JSON what the scene needs and what that costs, then decodes all of it at once.
class ModelReader {
public:
    explicit ModelReader(Document& document)
        : document_(&document),
          nodes_(document),
          meshes_(document.table("meshes")),
          materials_(document.table("materials")) {}

    ModelData read(std::optional<std::size_t> scene) {
        for (std::size_t i = 0; i < materials_.size(); ++i) plans_.push_back(read_material(materials_[i], *document_));
        for (const std::size_t node : nodes_.of_scene(scene)) {
            if (nodes_[node]["mesh"]) plan_node(node);
            if (nodes_[node]["camera"]) add_camera(node);
        }
        decode();
        place_parts();
        if (model_.parts.empty()) document_->warnings().add(document_->root(), "its scene holds nothing to draw");
        return std::move(model_);
    }

private:
    struct Primitive {
        Json json;
        std::size_t material;
        std::shared_ptr<const Pose> pose;
    };
    /// A run of `primitives_`.
    struct Run {
        std::size_t first, count;
    };

    void add_camera(std::size_t node) {
        std::optional<CameraPath> camera = nodes_.camera(node);
        if (!camera) return;
        const int uses = ++camera_names_[camera->name];
        if (uses > 1) camera->name += fmt::format(".{}", uses);
        model_.cameras.push_back(std::move(*camera));
    }

    std::size_t material_of(const Json& primitive) {
        const Json reference = primitive["material"];
        if (reference && reference.number() != -1) return materials_.index(reference);
        if (plans_.size() == materials_.size()) plans_.push_back(read_material({}, *document_));
        return materials_.size();
    }

    Run plan_mesh(const Json& mesh, Pose pose) {
        const auto shared_pose = std::make_shared<const Pose>(std::move(pose));
        const std::size_t first = primitives_.size();
        for (const Json primitive : mesh["primitives"].items()) {
            if (!primitive["attributes"]["POSITION"]) {
                document_->warnings().add(primitive, "it has no positions, and is skipped");
                continue;
            }
            document_->loader().spend(primitive, primitive_bytes(primitive, *document_));
            primitives_.push_back({primitive, material_of(primitive), shared_pose});
        }
        return {first, primitives_.size() - first};
    }

    void plan_node(std::size_t node) {
        const Json json = nodes_[node];
        const std::size_t mesh = meshes_.index(json["mesh"]);
        const auto plan = [&] { return plan_mesh(meshes_[mesh], nodes_.pose(node, meshes_[mesh])); };
        const bool has_own_pose = json["skin"] || json["weights"];
        if (!has_own_pose && !shared_meshes_.contains(mesh)) shared_meshes_.emplace(mesh, plan());
        const Run run = has_own_pose ? plan() : shared_meshes_.at(mesh);
        if (run.count == 0) return;

        const std::uint64_t parts = nodes_.placement_count(node) * run.count;
        part_count_ += parts;
        if (part_count_ > max_model_parts) json.fail("it takes the model past the limit of {} parts", max_model_parts);
        document_->loader().spend(json, parts * (sizeof(PartData) + part_name(node).size()));
        drawn_nodes_.emplace_back(node, run);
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
            const auto& [json, material, pose] = primitives_[job - order.size()];
            model_.meshes[job - order.size()] = read_primitive(json, plans_[material].uv_sets, *pose, *document_);
        });
        for (const MaterialPlan& plan : plans_) model_.materials.push_back(finish_material(plan, images));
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
            const std::string name = part_name(node);
            for (const glm::dmat4& matrix : nodes_.placements(node)) {
                if (glm::mat3(matrix) == glm::mat3(0)) continue;  // A scale of zero is how exporters hide a node.
                for (std::size_t i = run.first; i < run.first + run.count; ++i) {
                    if (kept[i]) model_.parts.push_back({*kept[i], primitives_[i].material, from_glm(matrix), name});
                }
            }
        }
    }

    Document* document_;
    Nodes nodes_;
    Table meshes_;
    Table materials_;
    std::vector<MaterialPlan> plans_;
    std::vector<Primitive> primitives_;
    std::map<std::size_t, Run> shared_meshes_;
    std::vector<std::pair<std::size_t, Run>> drawn_nodes_;
    std::map<std::string, int> camera_names_;
    std::uint64_t part_count_ = 0;
    ModelData model_;
};

}  // namespace

ModelData read_gltf(const Path& path, Bytes file, std::optional<std::size_t> scene, Loader& loader) {
    Document document(path, std::move(file), loader);
    ModelData model = ModelReader(document).read(scene);
    model.name = display(path.stem());
    model.space = Space{};
    apply_sidecar(path, model.materials, loader, document.warnings());
    model.warnings = document.warnings().lines(path);
    return model;
}

}  // namespace highvane::files
