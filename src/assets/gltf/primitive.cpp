#include "assets/gltf/primitive.h"

#include "assets/gltf/compression.h"

#include <algorithm>
#include <numeric>

namespace highvane::files {
namespace {

/// The values are glTF's.
enum class Mode : std::uint8_t { points, lines, line_loop, line_strip, triangles, triangle_strip, triangle_fan };

Mode read_mode(const Json& primitive) {
    const Json json = primitive["mode"];
    if (!json) return Mode::triangles;
    if (json.whole() > static_cast<std::uint64_t>(Mode::triangle_fan)) json.fail("{} is not a mode", json.whole());
    return static_cast<Mode>(json.whole());
}

std::vector<std::uint32_t> as_list(Mode mode, std::vector<std::uint32_t> corners) {
    if (mode == Mode::points || mode == Mode::lines || mode == Mode::triangles) return corners;
    if (mode == Mode::line_loop && corners.size() > 1) corners.push_back(corners.front());
    std::vector<std::uint32_t> list;
    if (mode < Mode::triangles) {
        for (std::size_t i = 0; i + 1 < corners.size(); ++i) list.insert(list.end(), {corners[i], corners[i + 1]});
        return list;
    }
    for (std::size_t i = 0; i + 2 < corners.size(); ++i) {
        if (mode == Mode::triangle_fan) {
            list.insert(list.end(), {corners[i + 1], corners[i + 2], corners[0]});
        } else {
            list.insert(list.end(), {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]});
        }
    }
    return list;
}

/// Exporters often give all primitives one large set of vertices, which each should not copy whole. Renumbers
/// `indices` to match the selection.
Selection select_used(std::vector<std::uint32_t>& indices, std::size_t vertex_count) {
    if (indices.size() >= vertex_count) return {.count = vertex_count};
    std::vector<std::uint32_t> used = indices;
    std::ranges::sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());
    for (std::uint32_t& index : indices) {
        index = static_cast<std::uint32_t>(std::ranges::lower_bound(used, index) - used.begin());
    }
    return {.count = used.size(), .listed = std::move(used)};
}

class PrimitiveReader {
public:
    PrimitiveReader(const Json& json, Document& document) : json_(json), document_(&document) {
        if (const Json packed = extension(json, "KHR_draco_mesh_compression"))
            draco_ = decode_draco(packed, json, document);
    }

    Mesh read(const UvSets& uv_sets, const Pose& pose) {
        vertex_count_ = accessor(json_["attributes"].at("POSITION")).count;
        if (vertex_count_ == 0) return {};
        read_indices();
        if (mesh_.indices.empty()) return {};
        selection_ = select_used(mesh_.indices, vertex_count_);

        mesh_.positions = attribute<Vec3>("POSITION", 3);
        mesh_.normals = attribute<Vec3>("NORMAL", 3);
        if (!mesh_.normals.empty()) mesh_.tangents = attribute<Vec4>("TANGENT", 3, {0, 0, 0, 1});
        for (std::size_t set = 0; set < uv_sets.size(); ++set) {
            mesh_.uvs.at(set) = attribute<Vec2>(fmt::format("TEXCOORD_{}", uv_sets.at(set)), 2);
        }
        mesh_.colors = attribute<Vec4>("COLOR_0", 3, {1, 1, 1, 1});
        morph(pose.morph_weights);
        if (!pose.joints.empty()) skin(pose.joints);
        check_values();
        return std::move(mesh_);
    }

private:
    const Accessor& accessor(const Json& reference) {
        if (draco_ && draco_->attributes.contains(reference.key())) return draco_->attributes.at(reference.key());
        return document_->accessor(reference);
    }

    template <class T>
    std::vector<T> values(const Json& use, const Accessor& source, std::size_t least_width, const T& blank = {}) {
        source.expect_width(use, least_width, 4);
        if (source.count < vertex_count_) use.fail("it has {} values for {} vertices", source.count, vertex_count_);
        std::vector<T> result = source.floats(selection_, blank);
        if constexpr (std::is_same_v<T, Vec4>) {
            // Whole colours and weights can only be meant as fractions, even where an exporter forgot to say so.
            const bool fractions = use.key().starts_with("COLOR") || use.key().starts_with("WEIGHTS");
            if (fractions && !source.normalized && source.component <= Component::uint16) {
                glm::vec4 full(size_of(source.component) == 1 ? 255.0F : 65535.0F);
                if (source.width == 3) full.w = 1;
                for (Vec4& value : result) value = from_glm(to_glm(value) / full);
            }
        }
        return result;
    }

    template <class T>
    std::vector<T> attribute(std::string_view name, std::size_t least_width, const T& blank = {}) {
        const Json reference = json_["attributes"][name];
        return reference ? values(reference, accessor(reference), least_width, blank) : std::vector<T>();
    }

    void read_indices() {
        Mode mode = read_mode(json_);
        std::vector<std::uint32_t> corners;
        std::uint64_t restart = 0xFFFF'FFFFU;
        if (draco_ && !draco_->indices.empty()) {
            corners = std::move(draco_->indices);
            mode = Mode::triangles;
        } else if (const Json reference = json_["indices"]) {
            const Accessor& source = document_->accessor(reference);
            corners = source.indices();
            restart >>= 32 - 8 * size_of(source.component);
        } else {
            corners.resize(vertex_count_);
            std::iota(corners.begin(), corners.end(), 0U);
        }
        for (const std::uint32_t index : corners) {
            if (index == restart) json_.fail("index {} is the primitive restart value, which glTF forbids", index);
            if (index >= vertex_count_) json_.fail("index {} is past the last of {} vertices", index, vertex_count_);
        }
        mesh_.indices = as_list(mode, std::move(corners));
        if (mode == Mode::points) {
            mesh_.topology = Topology::points;
            return;
        }
        mesh_.topology = mode < Mode::triangles ? Topology::lines : Topology::triangles;
        const std::size_t spare = mesh_.indices.size() % (mode < Mode::triangles ? 2 : 3);
        if (spare != 0) document_->warnings().add(json_, "its last line or triangle lacks a corner, and is left out");
        mesh_.indices.resize(mesh_.indices.size() - spare);
    }

    template <class T>
    void displace(std::vector<T>& base, const Json& reference, std::size_t least_width, float weight) {
        if (!reference || base.empty()) return;
        document_->loader().spend(reference, std::span(base).size_bytes());  // This bounds the time too.
        const std::vector<T> offsets = values<T>(reference, document_->accessor(reference), least_width);
        for (std::size_t i = 0; i < base.size(); ++i) base[i] = from_glm(to_glm(base[i]) + weight * to_glm(offsets[i]));
    }

    void morph(std::span<const float> weights) {
        const Json::Children targets = json_["targets"].items();
        for (std::size_t i = 0; i < std::min(weights.size(), targets.size()); ++i) {
            if (weights[i] == 0) continue;
            displace(mesh_.positions, targets[i]["POSITION"], 3, weights[i]);
            displace(mesh_.normals, targets[i]["NORMAL"], 3, weights[i]);
            displace(mesh_.tangents, targets[i]["TANGENT"], 3, weights[i]);
            displace(mesh_.uvs[0], targets[i]["TEXCOORD_0"], 2, weights[i]);
            displace(mesh_.uvs[1], targets[i]["TEXCOORD_1"], 2, weights[i]);
            displace(mesh_.colors, targets[i]["COLOR_0"], 3, weights[i]);
        }
    }

    /// For each vertex, the weighted sum of its joints. The last element of each is the sum of the weights.
    std::vector<glm::mat4> blend_joints(std::span<const glm::mat4> joints) {
        std::vector<glm::mat4> blended(selection_.count, glm::mat4(0));
        for (int set = 0;; ++set) {
            const std::vector<Vec4> chosen = attribute<Vec4>(fmt::format("JOINTS_{}", set), 1);
            const std::vector<Vec4> weights = attribute<Vec4>(fmt::format("WEIGHTS_{}", set), 1);
            if (chosen.empty() || weights.empty()) return blended;
            for (std::size_t i = 0; i < blended.size(); ++i) {
                for (int slot = 0; slot < 4; ++slot) {
                    const float weight = to_glm(weights[i])[slot];
                    const float joint = to_glm(chosen[i])[slot];
                    if (!(weight > 0)) continue;
                    if (!(joint >= 0 && joint < static_cast<float>(joints.size()))) {
                        json_.fail("joint {} is past the last of its skin's {} joints", joint, joints.size());
                    }
                    blended[i] += weight * joints[static_cast<std::size_t>(joint)];
                }
            }
        }
    }

    void skin(std::span<const glm::mat4> joints) {
        const std::vector<glm::mat4> blended = blend_joints(joints);
        const auto unit = [](glm::vec3 v) { return glm::length(v) > 0 ? glm::normalize(v) : v; };
        for (std::size_t i = 0; i < blended.size(); ++i) {
            const float total = blended[i][3][3];
            if (!(total > 0)) continue;
            const glm::mat4 matrix = blended[i] / total;
            mesh_.positions[i] = from_glm(glm::vec3(matrix * glm::vec4(to_glm(mesh_.positions[i]), 1)));
            if (mesh_.normals.empty()) continue;
            // The cofactors turn normals as the inverse transpose does, and exist for a flattened joint too.
            const glm::mat3 m(matrix);
            const glm::mat3 cofactors(glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1]));
            const float side = glm::determinant(m) < 0 ? -1 : 1;
            mesh_.normals[i] = from_glm(unit(side * (cofactors * to_glm(mesh_.normals[i]))));
            if (mesh_.tangents.empty()) continue;
            const glm::vec4 tangent = to_glm(mesh_.tangents[i]);
            mesh_.tangents[i] = from_glm(glm::vec4(unit(m * glm::vec3(tangent)), side * tangent.w));
        }
    }

    /// Replaces values that are not finite, and tells whether there were any.
    template <class T>
    bool mend(std::vector<T>& all, std::string_view what, const T& blank = {}) {
        const auto is_bad = [](const T& value) { return !is_finite(to_glm(value)); };
        if (std::ranges::none_of(all, is_bad)) return false;
        std::ranges::replace_if(all, is_bad, blank);
        document_->warnings().add(json_, fmt::format("{} that are NaN or infinite are replaced", what));
        return true;
    }

    /// Exporters write NaN for the normals and tangents of degenerate faces. Only a position cannot be made up.
    void check_values() {
        for (std::size_t i = 0; i < mesh_.positions.size(); ++i) {
            if (is_finite(to_glm(mesh_.positions[i]))) continue;
            json_.fail("the position of vertex {} is NaN or infinite", selection_[i]);
        }
        mend(mesh_.normals, "normals");
        if (mend(mesh_.tangents, "tangents")) mesh_.tangents.clear();
        for (std::vector<Vec2>& uvs : mesh_.uvs) mend(uvs, "texture coordinates");
        mend(mesh_.colors, "colours", {1, 1, 1, 1});
        for (Vec4& color : mesh_.colors) color = from_glm(glm::clamp(to_glm(color), 0.0F, 1.0F));
    }

    Json json_;
    Document* document_;
    std::optional<DracoMesh> draco_;
    std::size_t vertex_count_ = 0;
    Selection selection_;
    Mesh mesh_;
};

}  // namespace

std::uint64_t primitive_bytes(const Json& primitive, Document& document) {
    const auto count_of = [&](const Json& reference) {
        return document.table("accessors")[reference].at("count").whole(max_accessor_elements);
    };
    const std::uint64_t vertices = count_of(primitive["attributes"].at("POSITION"));
    if (vertices > max_primitive_vertices) {
        primitive.fail("its {} vertices are past the limit of {}", vertices, max_primitive_vertices);
    }
    const std::uint64_t corners = primitive["indices"] ? count_of(primitive["indices"]) : vertices;
    const std::uint64_t indices = read_mode(primitive) == Mode::triangles ? corners : 3 * corners;
    constexpr std::uint64_t vertex_bytes = 2 * (sizeof(Vec2) + sizeof(Vec3) + sizeof(Vec4));
    return sizeof(Mesh) + std::min(vertices, indices) * vertex_bytes + indices * sizeof(std::uint32_t);
}

Mesh read_primitive(const Json& primitive, const UvSets& uv_sets, const Pose& pose, Document& document) {
    return PrimitiveReader(primitive, document).read(uv_sets, pose);
}

}  // namespace highvane::files
