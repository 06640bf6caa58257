#include "assets/gltf/compression.h"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#include <meshoptimizer.h>

namespace highvane::files {
namespace {

enum class MeshoptMode : std::uint8_t { attributes, triangles, indices };
enum class MeshoptFilter : std::uint8_t { none, octahedral, quaternion, exponential };

/// meshoptimizer asserts these, so they are checked here.
bool meshopt_accepts(MeshoptMode mode, MeshoptFilter filter, std::size_t count, std::size_t stride) {
    if (mode != MeshoptMode::attributes) {
        return filter == MeshoptFilter::none && (stride == 2 || stride == 4) &&
               (mode == MeshoptMode::indices || count % 3 == 0);
    }
    if (filter == MeshoptFilter::octahedral) return stride == 4 || stride == 8;
    if (filter == MeshoptFilter::quaternion) return stride == 8;
    return stride > 0 && stride % 4 == 0;
}

Component component_of(const draco::PointAttribute& attribute, const Json& place) {
    switch (attribute.data_type()) {
        case draco::DT_INT8: return Component::int8;
        case draco::DT_UINT8: return Component::uint8;
        case draco::DT_INT16: return Component::int16;
        case draco::DT_UINT16: return Component::uint16;
        case draco::DT_INT32: return Component::int32;
        case draco::DT_UINT32: return Component::uint32;
        case draco::DT_FLOAT32: return Component::float32;
        default: place.fail("the Draco attribute has a type that glTF does not");
    }
}

/// Draco allocates for whatever counts its data starts with, which need not be those in the JSON.
void admit_draco(const Json& json, draco::DecoderBuffer buffer, Loader& loader) {
    const auto expect = [&](bool is_sound) {
        if (!is_sound) json.fail("the Draco data is damaged");
    };
    draco::DracoHeader header{};
    expect(draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok());
    if (header.version_major != 2 || header.version_minor < 2) {
        json.fail("its Draco data is of version {}.{}, and glTF needs 2.2", header.version_major, header.version_minor);
    }
    if ((header.flags & METADATA_FLAG_MASK) != 0) {
        draco::GeometryMetadata metadata;
        expect(draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata));
    }
    std::uint32_t vertices = 0;
    std::uint32_t faces = 0;
    if (header.encoder_type == draco::POINT_CLOUD) {
        expect(buffer.Decode(&vertices));
    } else if (header.encoder_method == draco::MESH_SEQUENTIAL_ENCODING) {
        expect(draco::DecodeVarint(&faces, &buffer) && draco::DecodeVarint(&vertices, &buffer));
    } else {
        std::uint8_t traversal = 0;
        expect(buffer.Decode(&traversal) && draco::DecodeVarint(&vertices, &buffer) &&
               draco::DecodeVarint(&faces, &buffer));
    }
    const std::uint64_t corners = std::uint64_t{3} * faces;
    if (vertices > max_primitive_vertices || corners > max_accessor_elements) {
        json.fail("its {} vertices and {} indices are past the limits of {} and {}", vertices, corners,
                  max_primitive_vertices, max_accessor_elements);
    }
    loader.spend(json, (corners + vertices) * sizeof(std::uint32_t));
}

/// `id` names the attribute in `cloud`. The stream decides type and count, since exporters disagree with it at times.
Accessor unpack_attribute(const draco::PointCloud& cloud, const Json& id, Accessor accessor, Loader& loader) {
    const auto* attribute = cloud.GetAttributeByUniqueId(static_cast<std::uint32_t>(id.whole(0xFFFF'FFFFU)));
    if (attribute == nullptr) id.fail("the Draco data has no attribute {}", id.whole());
    accessor.component = component_of(*attribute, id);
    accessor.width = static_cast<std::uint8_t>(attribute->num_components());
    accessor.count = cloud.num_points();
    accessor.stride = accessor.element_bytes();
    loader.spend(id, accessor.count * accessor.stride);
    accessor.owned.resize(accessor.count * accessor.stride);
    for (std::uint32_t point = 0; point < accessor.count && accessor.stride > 0; ++point) {
        const draco::AttributeValueIndex value = attribute->mapped_index(draco::PointIndex(point));
        if (value.value() >= attribute->size()) id.fail("the Draco data is damaged");
        std::memcpy(&accessor.owned[point * accessor.stride], attribute->GetAddress(value), accessor.stride);
    }
    return accessor;
}

}  // namespace

Bytes decode_meshopt(const Json& json, ByteView packed, Loader& loader) {
    using enum MeshoptMode;
    using enum MeshoptFilter;
    MeshoptMode mode{};
    json.at("mode").read(mode, {{"ATTRIBUTES", attributes}, {"TRIANGLES", triangles}, {"INDICES", indices}});
    MeshoptFilter filter = none;
    json["filter"].read(
        filter, {{"NONE", none}, {"OCTAHEDRAL", octahedral}, {"QUATERNION", quaternion}, {"EXPONENTIAL", exponential}});
    const std::size_t count = json.at("count").whole(max_accessor_elements);
    const std::size_t stride = json.at("byteStride").whole(256);
    if (!meshopt_accepts(mode, filter, count, stride)) {
        json.fail("{} elements of {} bytes do not suit its mode and filter", count, stride);
    }
    // No mode packs by more than this, so a count beyond it is damage, and not worth the memory.
    constexpr std::size_t best_ratio = 1024;
    if (count * stride > packed.size() * best_ratio)
        json.fail("{} bytes cannot hold {} elements", packed.size(), count);
    loader.spend(json, count * stride);

    Bytes bytes(count * stride);
    if (count == 0) return bytes;
    auto* decode = meshopt_decodeVertexBuffer;
    if (mode == triangles) decode = meshopt_decodeIndexBuffer;
    if (mode == indices) decode = meshopt_decodeIndexSequence;
    if (decode(bytes.data(), count, stride, packed.data(), packed.size()) != 0) {
        json.fail("the meshopt data is damaged, or of a newer version");
    }
    if (filter == octahedral) meshopt_decodeFilterOct(bytes.data(), count, stride);
    if (filter == quaternion) meshopt_decodeFilterQuat(bytes.data(), count, stride);
    if (filter == exponential) meshopt_decodeFilterExp(bytes.data(), count, stride);
    return bytes;
}

DracoMesh decode_draco(const Json& json, const Json& primitive, Document& document) {
    const std::string_view packed = as_text(document.view(json.at("bufferView")));
    draco::DecoderBuffer buffer;
    buffer.Init(packed.data(), packed.size());
    admit_draco(json, buffer, document.loader());
    auto decoded = draco::Decoder().DecodePointCloudFromBuffer(&buffer);
    if (!decoded.ok()) json.fail("the Draco data is damaged: {}", quote(decoded.status().error_msg_string()));
    const draco::PointCloud& cloud = *decoded.value();

    DracoMesh result;
    if (const auto* mesh = dynamic_cast<const draco::Mesh*>(&cloud)) {
        result.indices.reserve(std::size_t{mesh->num_faces()} * 3);
        for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face) {
            for (const draco::PointIndex& corner : mesh->face(face)) result.indices.push_back(corner.value());
        }
    }
    const Table accessors = document.table("accessors");
    for (const Json id : json.at("attributes").members()) {
        if (const Json reference = primitive["attributes"][id.key()]) {
            result.attributes[id.key()] =
                unpack_attribute(cloud, id, describe_accessor(accessors[reference]), document.loader());
        }
    }
    return result;
}

}  // namespace highvane::files
