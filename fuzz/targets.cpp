#include "targets.h"

#include "assets/gltf/document.h"
#include "assets/gltf/model.h"
#include "assets/image/decode.h"
#include "assets/world/world.h"
#include "core/math.h"

#include <algorithm>
#include <fstream>
#include <random>

namespace highvane::fuzz {
namespace {

using files::Bytes;
using files::Path;

/// Far below the library's own, so that a reader which allocates before it pays runs into libFuzzer's limit.
constexpr std::uint64_t budget_bytes = 16 * files::mebibyte;
constexpr std::string_view binary_tag("BIN\0", 4);

void promise(bool kept, const char* what) {
    if (!kept) throw std::logic_error(what);
}

template <class Read>
bool loads(const Read& read) {
    try {
        read();
        return true;
    } catch (const Error& error) {
        promise(std::string_view(error.what()).find('\n') == std::string_view::npos, "an error is one line");
        return false;
    }
}

Bytes copy_of(std::string_view input) {
    return {input.begin(), input.end()};
}

Bytes glb_of(std::string_view json, std::string_view binary) {
    const auto word = [](std::size_t value) {
        const auto bytes = std::bit_cast<std::array<char, 4>>(static_cast<std::uint32_t>(value));
        return std::string(bytes.begin(), bytes.end());
    };
    const std::string chunks =
        fmt::format("{}JSON{}{}{}{}", word(json.size()), json, word(binary.size()), binary_tag, binary);
    return copy_of("glTF" + word(2) + word(12 + chunks.size()) + chunks);
}

/// The files that an input may refer to. They last as long as the process.
class Neighbours {
public:
    Neighbours() {
        std::filesystem::create_directories(folder_);
        std::ofstream(folder_ / "house.glb") << R"({"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}],
            "scenes": [{"nodes": [0]}, {}], "materials": [{"name": "wall"}, {"name": "roof"}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
            "accessors": [{"componentType": 5126, "type": "VEC3", "count": 3}]})";
        std::ofstream(folder_ / "knight.glb") << R"({"asset": {"version": "2.0"}, "skins": [{"joints": [0, 1]}],
            "nodes": [{"name": "hip", "children": [1]}, {"name": "hand"}],
            "animations": [{"name": "Idle"}, {"name": "Walk"}]})";
        std::ofstream(folder_ / "cart.world.json") << R"({"highvane": 1, "assets": {"house": "house.glb"}, "instances":
            [{"asset": "house", "name": "cart", "keys": [{"time": 1, "scale": 3}]}, {"asset": "house", "parent": "cart"}]})";
        std::ofstream(folder_ / "block.world.json") << R"({"highvane": 1, "assets": {"house": "house.glb"},
            "instances": [{"asset": "house", "name": "inn", "scale": 3}, {"asset": "house", "tint": [9, 9, 9]}]})";
        std::ofstream(folder_ / "street.world.json") << R"({"highvane": 1, "assets": {"lamp": "lamp.glb"},
            "instances": [{"asset": "lamp", "name": "inn"}],
            "lights": [{"type": "spot", "position": [0, 3, 1], "range": 10}, {"parent": "inn", "range": 4}]})";
        std::ofstream(folder_ / "lamp.glb") << R"({"asset": {"version": "2.0"}, "skins": [{"joints": [0]}],
            "nodes": [{"extensions": {"KHR_lights_punctual": {"light": 0}}}],
            "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point"}]}}})";
        files::write_file(folder_ / "red.png", files::encode_png({.size = {1, 1}, .bytes = {255, 0, 0, 255}}));
    }
    ~Neighbours() { std::filesystem::remove_all(folder_); }

    static const Path& folder() {
        static const Neighbours neighbours;
        return neighbours.folder_;
    }

private:
    Path folder_ = std::filesystem::temp_directory_path() / fmt::format("highvane-fuzz-{:08x}", std::random_device{}());
};

void check_image(const Image& image) {
    promise(image.size.width > 0 && image.size.height > 0 && image.levels > 0, "an image has texels");
    promise(image.bytes.size() == image.level_offset(image.levels), "an image has the bytes that its size needs");
}

bool decodes(Image (*decode)(files::ByteView, files::Budget&), std::string_view input) {
    files::Budget budget(budget_bytes);
    return loads([&] { check_image(decode(copy_of(input), budget)); });
}

template <class... Arrays>
void check_attributes(std::size_t vertices, const Arrays&... arrays) {
    const auto finite = [](const auto& value) { return is_finite(to_glm(value)); };
    promise(((arrays.empty() || arrays.size() == vertices) && ...), "attributes are as long as the positions");
    promise((std::ranges::all_of(arrays, finite) && ...), "attributes are finite");
}

void check_rigging(const PartData& part, const ModelData& model, const Skeleton& skeleton) {
    const auto& [joint, skin, first_weight] = part.rigging;
    const Mesh& mesh = model.meshes[part.mesh];
    promise(!joint || *joint < skeleton.joints.size(), "a part's joint is in range");
    promise(skin.has_value() != mesh.influences.empty(), "a part has a skin just if its mesh has influences");
    promise(!skin || *skin < model.skins.size(), "a part's skin is in range");
    for (const Influence& influence : mesh.influences) {
        promise(influence.joint < model.skins[skin.value_or(0)].size(), "an influence's joint is in range");
        promise(std::isfinite(influence.weight) && influence.weight >= 0, "an influence has a weight");
    }
    promise(first_weight.has_value() != mesh.morph_targets.empty(), "a part has weights just if its mesh morphs");
    promise(first_weight.value_or(0) + mesh.morph_targets.size() <= skeleton.weights.size(), "weights are in range");
}

void check_track(const Track& track, const Skeleton& skeleton) {
    const std::size_t targets = track.channel == Channel::weight ? skeleton.weights.size() : skeleton.joints.size();
    const std::size_t per_key = track.interpolation == Interpolation::cubic ? 3 : 1;
    promise(track.target < targets, "a track's target is in range");
    promise(!track.times.empty() && std::ranges::is_sorted(track.times), "a track has times in order");
    promise(track.values.size() == track.times.size() * per_key, "a track has values for each time");
    check_attributes(track.values.size(), track.values);
}

void check_animation(const ModelData& model) {
    promise(model.skeleton || model.clips.empty(), "clips have a skeleton");
    const Skeleton skeleton = model.skeleton.value_or(Skeleton{});
    for (std::size_t index = 0; const auto& [name, parent, rest] : skeleton.joints) {
        promise(!parent || *parent < index, "a joint comes after its parent");
        promise(is_finite(to_glm(rest.translation)) &&
                    is_finite(to_glm(Transform{.rotation = rest.rotation, .scale = rest.scale})),
                "a joint's rest is finite");
        ++index;
    }
    for (const Skin& skin : model.skins) {
        for (const auto& [joint, inverse_bind] : skin) {
            promise(joint < skeleton.joints.size() && is_finite(to_glm(inverse_bind)), "a skin's joints are sound");
        }
    }
    for (const PartData& part : model.parts) check_rigging(part, model, skeleton);
    for (const Clip& clip : model.clips) {
        for (const Track& track : clip.tracks) check_track(track, skeleton);
    }
}

/// `carrier` is the model that it hangs on, or null.
void check_light(const Light& light, const ModelData* carrier) {
    promise(is_finite(to_glm(light.position)) && std::isfinite(light.intensity), "a light is finite");
    promise(is_finite(to_glm(light.direction)) && light.direction != Vec3{}, "a light has a direction");
    promise(std::isfinite(light.range.value_or(0)) && light.range.value_or(0) >= 0, "a light's range is a length");
    promise(0 <= light.inner_angle && light.inner_angle <= light.outer_angle && light.outer_angle <= 90,
            "a light's angles are in order");
    promise(
        !light.joint || (carrier != nullptr && carrier->skeleton && *light.joint < carrier->skeleton->joints.size()),
        "a light's joint is its parent's");
}

void check_instance(const World& world, std::size_t index) {
    const auto& [model, instance, parent, animation] = world.instances[index];
    const bool moves = instance.mobility == Mobility::moving;
    promise(model < world.models.size(), "an instance has a model");
    promise(is_finite(to_glm(instance.transform)), "an instance's transform is finite");
    promise(moves || (instance.keys.empty() && !animation && !instance.joint), "what is animated is moving");
    promise(!animation || animation->clip < world.models[model].clips.size(), "an animation has a clip");
    promise(std::ranges::is_sorted(instance.keys, {}, &TransformKey::time), "keys are in order");
    for (const auto& [time, position, rotation, scale] : instance.keys) {
        promise(is_finite(to_glm(Transform{position, rotation, scale})), "a key is finite");
    }
    promise(parent ? *parent < index : !instance.joint, "a child comes after its parent");
    if (!parent) return;
    const WorldInstance& above = world.instances[*parent];
    const std::optional<Skeleton>& skeleton = world.models[above.model].skeleton;
    promise(moves || above.instance.mobility == Mobility::fixed, "a fixed instance has a fixed parent");
    promise(!instance.joint || (skeleton && *instance.joint < skeleton->joints.size()), "a joint is the parent's");
}

}  // namespace

void check_promises(const ModelData& model) {
    for (const Mesh& mesh : model.meshes) {
        const std::size_t vertices = mesh.positions.size();
        check_attributes(vertices, mesh.positions, mesh.normals, mesh.tangents, mesh.uvs[0], mesh.uvs[1], mesh.colors);
        promise(!mesh.indices.empty() && mesh.indices.size() % corners_of(mesh.topology) == 0, "shapes are whole");
        promise(std::ranges::max(mesh.indices) < vertices, "indices are in range");
        promise(mesh.influences.size() % vertices == 0, "each vertex has equally many influences");
        for (const MorphTarget& target : mesh.morph_targets) {
            check_attributes(vertices, target.positions, target.normals, target.tangents);
        }
    }
    for (const PartData& part : model.parts) {
        promise(part.mesh < model.meshes.size() && part.material < model.materials.size(), "parts are in range");
        promise(is_finite(to_glm(part.transform)), "a part's transform is finite");
    }
    for (const MaterialData& material : model.materials) {
        for (const auto& [slot, texture] : material.images) check_image(*texture);
    }
    for (const Light& light : model.lights) check_light(light, &model);
    check_animation(model);
}

bool world(std::string_view input) {
    files::Loader loader({.root = Neighbours::folder()}, budget_bytes);
    return loads([&] {
        const World read = files::read_world(Neighbours::folder() / "a.world.json", copy_of(input), loader);
        for (const ModelData& model : read.models) check_promises(model);
        for (std::size_t index = 0; index < read.instances.size(); ++index) check_instance(read, index);
        for (const auto& [light, parent] : read.lights) {
            promise(!parent || *parent < read.instances.size(), "a light's parent is in range");
            check_light(light, parent ? &read.models[read.instances[*parent].model] : nullptr);
        }
    });
}

bool gltf(std::string_view input) {
    const auto read = [](const Bytes& file) {
        files::Loader loader({.root = Neighbours::folder()}, budget_bytes);
        return loads([&] { check_promises(files::read_gltf(Neighbours::folder() / "a.gltf", file, {}, loader)); });
    };
    // Most changes to a GLB break the lengths in its headers, so it is also read with those mended.
    constexpr std::size_t json_start = 20;
    const std::size_t tag = input.find(binary_tag, json_start + 4);
    if (tag != std::string_view::npos)
        read(glb_of(input.substr(json_start, tag - 4 - json_start), input.substr(tag + 4)));
    return read(copy_of(input));
}

bool accessor(std::string_view input) {
    constexpr std::size_t header_bytes = 13;
    if (input.size() < header_bytes) return false;
    const auto byte = [&](std::size_t index) { return static_cast<std::uint8_t>(input[index]); };
    // The highest bytes stand for the numbers just below 2^32 and 2^64, where sums wrap around.
    const auto number = [&](std::size_t index) -> std::uint64_t {
        const std::uint64_t value = byte(index);
        if (value < 224) return value;
        return value < 240 ? 0xFFFF'FFFFU - (239 - value) : value - 256;
    };
    constexpr std::array types{"SCALAR", "VEC2", "VEC3", "VEC4", "MAT2", "MAT3", "MAT4"};
    const std::string sparse = fmt::format(
        R"(, "sparse": {{"count": {}, "indices": {{"bufferView": 1, "componentType": {}, "byteOffset": {}}},
                         "values": {{"bufferView": 1, "byteOffset": {}}}}})",
        number(9), 5120 + byte(10) % 8, number(11), number(12));
    const std::string_view buffer = input.substr(header_bytes);
    const std::string json = fmt::format(
        R"({{"asset": {{"version": "2.0"}}, "buffers": [{{}}], "scene": 0,
             "bufferViews": [{{"buffer": 0, "byteOffset": {}, "byteLength": {}, "byteStride": {}}},
                             {{"buffer": 0, "byteLength": {}}}],
             "accessors": [{{"bufferView": {}, "byteOffset": {}, "componentType": {}, "type": "{}", "count": {},
                             "normalized": {}{}}}]}})",
        number(0), number(1), number(2), buffer.size(), byte(3) % 2 == 0 ? "0" : "null", number(4), 5120 + byte(5) % 8,
        types.at(byte(6) % types.size()), number(7), byte(8) % 2 == 1, byte(9) == 0 ? "" : sparse);

    files::Loader loader({}, budget_bytes);
    return loads([&] {
        files::Document document("a.glb", glb_of(json, buffer), loader);
        const files::Accessor& read = document.accessor(document.root()["scene"]);
        promise(read.floats<glm::mat4>({.count = read.count}).size() == read.count, "each element is read");
        if (read.width == 1) promise(read.indices().size() == read.count, "each index is read");
    });
}

bool ktx(std::string_view input) {
    return decodes(input.starts_with("\xABKTX 1") ? files::decode_ktx1 : files::decode_ktx2, input);
}

bool dds(std::string_view input) {
    return decodes(files::decode_dds, input);
}

bool image(std::string_view input) {
    return decodes(files::decode_image, input);
}

}  // namespace highvane::fuzz
