#include "assets/gltf/document.h"

#include "assets/gltf/compression.h"
#include "assets/gltf/uri.h"

#include <algorithm>
#include <charconv>

namespace highvane::files {
namespace {

constexpr auto supported_extensions = std::to_array<std::string_view>({
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_specular",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
    "MSFT_texture_dds",
});

/// The major and the minor number.
std::pair<int, int> read_version(const Json& json) {
    const std::string text = json.is_number() ? fmt::to_string(json.number()) : std::string(json.string());
    const char* end = text.data() + text.size();
    std::pair<int, int> version;
    const auto [dot, error] = std::from_chars(text.data(), end, version.first);
    if (error != std::errc()) json.fail("{} is not a version", quote(text));
    if (dot != end) std::from_chars(dot + 1, end, version.second);
    return version;
}

/// A later minor version loads, unless the file says that it needs it.
void check_version(const Json& root) {
    if (!root["asset"]) root.fail(R"(not a glTF file: "asset" is missing)");
    const auto refuse = [](const Json& json) {
        const auto [major, minor] = read_version(json);
        json.fail("it needs glTF {}.{}, and only 2.0 is supported", major, minor);
    };
    const Json least = root["asset"]["minVersion"];
    if (least && read_version(least) > std::pair(2, 0)) refuse(least);
    const Json version = root["asset"].at("version");
    if (read_version(version).first != 2) refuse(version);
}

bool every_texture_has_fallback(const Json& root) {
    for (const Json texture : root["textures"].items()) {
        if (extension(texture, "KHR_texture_basisu") && !texture["source"]) return false;
    }
    return true;
}

void check_extensions(const Json& root, Warnings& warnings) {
    const auto supported = [](const Json& name) { return std::ranges::count(supported_extensions, name.string()) > 0; };
    for (const Json name : root["extensionsRequired"].items()) {
        if (supported(name) || (name.string() == "KHR_texture_basisu" && every_texture_has_fallback(root))) continue;
        name.fail("it requires the extension {}, which is not supported", quote(name.string()));
    }
    for (const Json name : root["extensionsUsed"].items()) {
        if (supported(name)) continue;
        warnings.add(root, fmt::format("the extension {} is not supported, and is ignored", quote(name.string())));
    }
}

}  // namespace

std::size_t Table::index(const Json& reference) const {
    const std::uint64_t value = reference.whole();
    if (value >= size()) reference.fail("index {} is past the last of {} {}", value, size(), name_);
    if (items_[value].type() != Json::Type::object) items_[value].fail("expected an object");
    return value;
}

Document::Chunks Document::split(const Path& path, ByteView file) {
    if (!as_text(file).starts_with("glTF")) {
        // An OBJ or an FBX file would otherwise be reported as a slip in the JSON.
        if (!has_ending(path, ".gltf") && !as_text(file).starts_with('{')) {
            fail("not a glTF or GLB file; other model formats must be converted first");
        }
        return {.json = file};
    }
    ByteReader header(file);
    const auto [magic, version, length] = header.read<std::array<std::uint32_t, 3>>();
    if (version != 2) fail("it is a GLB file of version {}, and only 2 is supported", version);
    if (length > file.size()) fail("it is cut short: its header gives {} bytes, and there are {}", length, file.size());

    ByteReader reader(file.first(length));
    reader.take(3 * sizeof(std::uint32_t));
    Chunks chunks;
    constexpr std::size_t chunk_header_bytes = 8;
    while (reader.remaining() >= chunk_header_bytes && !(chunks.binary && !chunks.json.empty())) {
        const auto size = reader.read<std::uint32_t>();
        const std::string_view type = as_text(reader.take(4));
        const ByteView content = reader.take(size);
        if (type == "JSON" && chunks.json.empty()) chunks.json = content;
        if (type.starts_with("BIN")) chunks.binary = content;
    }
    if (chunks.json.empty()) fail("it is a GLB file without a JSON chunk");
    return chunks;
}

Document::Document(const Path& path, Bytes file, Loader& loader)
    : loader_(&loader),
      file_(std::move(file)),
      chunks_(with_place([&] { return display(path); }, [&] { return split(path, file_); })),
      json_(path, chunks_.json) {
    check_version(root());
    check_extensions(root(), warnings_);
    buffers_ = std::vector<Once<Block>>(table("buffers").size());
    views_ = std::vector<Once<Block>>(table("bufferViews").size());
    accessors_ = std::vector<Once<Accessor>>(table("accessors").size());
}

Bytes Document::fetch(const Json& uri) {
    const std::string_view text = uri.string();
    if (text.starts_with("data:")) return uri.blame([&] { return decode_data_uri(text); });
    const Path path = loader_->resolve(uri, decode_escapes(text));
    Bytes bytes = uri.blame([&] { return loader_->read(path); });
    loader_->spend(uri, bytes.size());
    return bytes;
}

ByteView Document::buffer(const Json& reference) {
    const Table buffers = table("buffers");
    const std::size_t index = buffers.index(reference);
    const auto make = [&] {
        const Json json = buffers[index];
        Block block;
        if (const Json uri = json["uri"]) {
            block.owned = fetch(uri);
        } else if (chunks_.binary && index == 0) {
            block.borrowed = *chunks_.binary;
        } else {
            json.fail(R"("uri" is missing)");
        }
        const std::uint64_t length = whole_or(json["byteLength"], 0);
        if (length > block.bytes().size()) {
            json.fail("its data is cut short: {} of {} bytes are there", block.bytes().size(), length);
        }
        return block;
    };
    return buffers_[index].get(make).bytes();
}

ByteView Document::buffer_range(const Json& range) {
    const ByteView bytes = buffer(range.at("buffer"));
    const std::uint64_t offset = whole_or(range["byteOffset"], 0);
    const std::uint64_t length = range.at("byteLength").whole();
    if (offset > bytes.size() || length > bytes.size() - offset) {
        range.fail("{} bytes at offset {} go past the end of a buffer of {}", length, offset, bytes.size());
    }
    return bytes.subspan(offset, length);
}

ByteView Document::view(const Json& reference) {
    const Table views = table("bufferViews");
    const std::size_t index = views.index(reference);
    const auto make = [&]() -> Block {
        const Json packed = extension(views[index], "EXT_meshopt_compression");
        if (packed) return {.owned = decode_meshopt(packed, buffer_range(packed), *loader_)};
        return {.borrowed = buffer_range(views[index])};
    };
    return views_[index].get(make).bytes();
}

const Accessor& Document::accessor(const Json& reference) {
    const Table accessors = table("accessors");
    const std::size_t index = accessors.index(reference);
    return accessors_[index].get([&] { return read_accessor(accessors[index], *this); });
}

}  // namespace highvane::files
