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

    Mesh read(const UvSets& uv_sets, std::size_t skin_joints) {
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
        check_values();
        for (const Json target : json_["targets"].items()) read_morph_target(target);
        if (skin_joints > 0) read_influences(skin_joints);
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

    std::vector<Vec3> offsets(const Json& reference) {
        if (!reference) return {};
        document_->loader().spend(reference, selection_.count * sizeof(Vec3));
        return values<Vec3>(reference, document_->accessor(reference), 3);
    }

    void read_morph_target(const Json& json) {
        document_->loader().spend(json, sizeof(MorphTarget));
        MorphTarget& target = mesh_.morph_targets.emplace_back();
        target.positions = offsets(json["POSITION"]);
        if (!mesh_.normals.empty()) target.normals = offsets(json["NORMAL"]);
        if (!mesh_.tangents.empty()) target.tangents = offsets(json["TANGENT"]);
        check_positions(json, target.positions);
        mend(target.normals, "normals");
        mend(target.tangents, "tangents");
        if (json["TEXCOORD_0"] || json["TEXCOORD_1"] || json["COLOR_0"]) {
            document_->warnings().add(json_, "morphing of UVs and colours is not supported, and is ignored");
        }
    }

    /// Exporters leave any number in a slot that has no weight.
    [[nodiscard]] Influence influence(std::size_t vertex, float joint, float weight, std::size_t skin_joints) const {
        if (!std::isfinite(weight)) json_.fail("a weight of vertex {} is NaN or infinite", selection_[vertex]);
        const bool exists = joint >= 0 && static_cast<double>(joint) < static_cast<double>(skin_joints);
        if (!exists && weight > 0) json_.fail("joint {} is past the last of its skin's {} joints", joint, skin_joints);
        return {exists ? static_cast<std::uint32_t>(joint) : 0, std::max(weight, 0.0F)};
    }

    void read_influences(std::size_t skin_joints) {
        const std::size_t vertices = selection_.count;
        std::vector<std::vector<Influence>> slots;
        for (int set = 0;; ++set) {
            const std::vector<Vec4> joints = attribute<Vec4>(fmt::format("JOINTS_{}", set), 1);
            const std::vector<Vec4> weights = attribute<Vec4>(fmt::format("WEIGHTS_{}", set), 1);
            if (joints.empty() || weights.empty()) break;
            document_->loader().spend(json_, vertices * 4 * sizeof(Influence));
            for (int slot = 0; slot < 4; ++slot) {
                std::vector<Influence>& column = slots.emplace_back(vertices);
                for (std::size_t i = 0; i < vertices; ++i) {
                    column[i] = influence(i, to_glm(joints[i])[slot], to_glm(weights[i])[slot], skin_joints);
                }
            }
        }
        const auto pulls = [](const Influence& influence) { return influence.weight > 0; };
        while (slots.size() > 1 && std::ranges::none_of(slots.back(), pulls)) slots.pop_back();
        mesh_.influences.reserve(vertices * slots.size());
        for (std::size_t i = 0; i < vertices; ++i) {
            for (const std::vector<Influence>& column : slots) mesh_.influences.push_back(column[i]);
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

    void check_positions(const Json& place, std::span<const Vec3> positions) const {
        for (std::size_t i = 0; i < positions.size(); ++i) {
            if (is_finite(to_glm(positions[i]))) continue;
            place.fail("the position of vertex {} is NaN or infinite", selection_[i]);
        }
    }

    /// Exporters write NaN for the normals and tangents of degenerate faces. Only a position cannot be made up.
    void check_values() {
        check_positions(json_, mesh_.positions);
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

Mesh read_primitive(const Json& primitive, const UvSets& uv_sets, std::size_t skin_joints, Document& document) {
    return PrimitiveReader(primitive, document).read(uv_sets, skin_joints);
}

}  // namespace highvane::files
