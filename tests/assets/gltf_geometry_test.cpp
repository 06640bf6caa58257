// Accessors, primitives and compressed geometry.
#include "support.h"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include <cmath>

namespace highvane::test {
namespace {

using enum Gltf::Component;
using Indices = std::vector<std::uint32_t>;

class Geometry : public Files {
protected:
    Mesh mesh(std::string_view attributes, std::string_view more = "") {
        return model(gltf.glb(one_primitive(attributes, more))).meshes.at(0);
    }
    std::string mesh_error(std::string_view attributes, std::string_view more = "") {
        return error_of([&] { mesh(attributes, more); });
    }
    /// A file whose one primitive takes its positions from another accessor than the first.
    std::string with_positions(std::size_t accessor, std::string_view more = "") {
        return gltf.glb(
            replaced(one_primitive("", more), R"("POSITION": 0)", fmt::format(R"("POSITION": {})", accessor)));
    }
    std::string with_draco(std::string_view packed) {
        gltf = {};
        gltf.view(packed);
        return with_positions(
            gltf.accessor(f32, "VEC3", 3, ""),
            R"(, "extensions": {"KHR_draco_mesh_compression": {"bufferView": 1, "attributes": {"POSITION": 0}}})");
    }

    Gltf gltf;
};

std::string draco_triangle(draco::MeshEncoderMethod method, bool with_metadata = false) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const std::array<Vec3, 3> corners{{{0, 0, 5}, {2, 0, 5}, {0, 3, 5}}};
    builder.SetAttributeValuesForFace(builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32),
                                      draco::FaceIndex(0), &corners[0], &corners[1], &corners[2]);
    const std::unique_ptr<draco::Mesh> mesh = builder.Finalize();
    if (with_metadata) mesh->AddMetadata(std::make_unique<draco::GeometryMetadata>());
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    draco::EncoderBuffer buffer;
    EXPECT_TRUE(encoder.EncodeMeshToBuffer(*mesh, &buffer).ok());
    return {buffer.data(), buffer.size()};
}

TEST_F(Geometry, PositionsAloneMakeAMesh) {
    EXPECT_EQ(mesh(""), (Mesh{.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, .indices = {0, 1, 2}}));
}

TEST_F(Geometry, WholeNumbersAreFractionsOnlyIfNormalized) {
    const std::string_view normalized = R"(, "normalized": true)";
    gltf.accessor(raw<std::int8_t>({127, -127, -128, 0, 0, 0, 0, 0, 0}), i8, "VEC3", 3, normalized);
    gltf.accessor(raw<std::uint16_t>({65535, 0, 0, 0, 0, 0}), u16, "VEC2", 3, normalized);
    gltf.accessor(raw<std::int16_t>({-300, 7, 0, 0, 0, 0}), i16, "VEC2", 3);
    gltf.accessor(bytes({255, 0, 51, 0, 0, 0, 0, 0, 0}), u8, "VEC3", 3, normalized);
    const Mesh read = mesh(R"(, "NORMAL": 1, "TEXCOORD_0": 2, "TEXCOORD_1": 3, "COLOR_0": 4)");
    EXPECT_EQ(read.normals.at(0), (Vec3{1, -1, -1}));
    EXPECT_EQ(read.uvs[0].at(0), (Vec2{1, 0}));
    EXPECT_EQ(read.uvs[1].at(0), (Vec2{-300, 7}));
    EXPECT_EQ(read.colors.at(0), (Vec4{1, 0, 0.2F, 1}));
}

TEST_F(Geometry, InterleavedAttributesAreTakenApart) {
    gltf.view(floats({1, 2, 7, 8, 3, 4, 9, 10, 5, 6, 11, 12}), R"(, "byteStride": 16)");
    gltf.accessor(f32, "VEC2", 3, R"(, "bufferView": 1)");
    gltf.accessor(f32, "VEC2", 3, R"(, "bufferView": 1, "byteOffset": 8)");
    const Mesh read = mesh(R"(, "TEXCOORD_0": 1, "TEXCOORD_1": 2)");
    EXPECT_THAT(read.uvs[0], ElementsAre(Vec2{1, 2}, Vec2{3, 4}, Vec2{5, 6}));
    EXPECT_THAT(read.uvs[1], ElementsAre(Vec2{7, 8}, Vec2{9, 10}, Vec2{11, 12}));
}

TEST_F(Geometry, SparseValuesReplaceThoseOfAViewOrZeros) {
    gltf.view(bytes({2, 3}));
    gltf.view(floats({7, 8, 9}));
    const std::string sparse =
        R"(, "sparse": {"count": 1, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 2}})";
    const auto positions = [&](const std::string& more) {
        return model(with_positions(gltf.accessor(f32, "VEC3", 3, more))).meshes.at(0).positions;
    };
    EXPECT_THAT(positions(R"(, "bufferView": 0)" + sparse), ElementsAre(Vec3{}, Vec3{1, 0, 0}, Vec3{7, 8, 9}));
    EXPECT_THAT(positions(sparse), ElementsAre(Vec3{}, Vec3{}, Vec3{7, 8, 9}));
    EXPECT_THAT(error_of([&] { positions(replaced(sparse, "5121", R"(5121, "byteOffset": 1)")); }),
                HasSubstr("accessors[3].sparse.indices: index 3 is past the last of 3 elements"));
}

TEST_F(Geometry, StripsFansAndLoopsBecomeLists) {
    gltf.accessor(f32, "VEC3", 4, "");
    const auto read = [&](int mode) {
        const Mesh made = model(with_positions(1, fmt::format(R"(, "mode": {})", mode))).meshes.at(0);
        return std::pair(made.topology, made.indices);
    };
    EXPECT_EQ(read(0), std::pair(Topology::points, Indices{0, 1, 2, 3}));
    EXPECT_EQ(read(1), std::pair(Topology::lines, Indices{0, 1, 2, 3}));
    EXPECT_EQ(read(2), std::pair(Topology::lines, Indices{0, 1, 1, 2, 2, 3, 3, 0}));
    EXPECT_EQ(read(3), std::pair(Topology::lines, Indices{0, 1, 1, 2, 2, 3}));
    EXPECT_EQ(read(4), std::pair(Topology::triangles, Indices{0, 1, 2}));
    EXPECT_EQ(read(5), std::pair(Topology::triangles, Indices{0, 1, 2, 1, 3, 2}));
    EXPECT_EQ(read(6), std::pair(Topology::triangles, Indices{1, 2, 0, 2, 3, 0}));
}

TEST_F(Geometry, APrimitiveTakesOnlyTheVerticesThatItUses) {
    gltf.accessor(floats({0, 0, 0, 1, 0, 0, 2, 0, 0, 3, 0, 0, 4, 0, 0}), f32, "VEC3", 5);
    gltf.accessor(words({4, 1, 3}), u32, "SCALAR", 3);
    EXPECT_EQ(model(with_positions(1, R"(, "indices": 2)")).meshes.at(0),
              (Mesh{.positions = {{1, 0, 0}, {3, 0, 0}, {4, 0, 0}}, .indices = {2, 0, 1}}));
}

TEST_F(Geometry, BadIndicesAreRefusedByPlace) {
    gltf.accessor(bytes({0, 1, 3}), u8, "SCALAR", 3);
    gltf.accessor(bytes({0, 1, 255}), u8, "SCALAR", 3);
    gltf.accessor(raw<std::uint16_t>({0, 1, 65535}), u16, "SCALAR", 3);
    gltf.accessor(words({0, 1, 0xFFFF'FFFF}), u32, "SCALAR", 3);
    EXPECT_THAT(mesh_error("", R"(, "indices": 1)"),
                HasSubstr("model.glb: meshes[0].primitives[0]: index 3 is past the last of 3 vertices"));
    for (const int accessor : {2, 3, 4}) {
        EXPECT_THAT(mesh_error("", fmt::format(R"(, "indices": {})", accessor)), HasSubstr("primitive restart"));
    }
    EXPECT_THAT(mesh_error("", R"(, "indices": 0)"), HasSubstr("accessors[0]: indices must be whole scalars"));
}

TEST_F(Geometry, AccessorsOutOfRangeAreRefusedByPlace) {
    gltf.accessor(f32, "VEC3", 3, R"(, "bufferView": 0, "byteOffset": 4)");
    gltf.accessor(f32, "VEC3", 2, R"(, "bufferView": 0)");
    gltf.accessor(f32, "VEC3", 3, R"(, "bufferView": 0, "byteOffset": 18446744073709551612)");
    EXPECT_THAT(mesh_error(R"(, "NORMAL": 1)"), HasSubstr("accessors[1]: its 3 elements take 36 bytes from offset 4"));
    EXPECT_THAT(mesh_error(R"(, "NORMAL": 2)"), HasSubstr("attributes.NORMAL: it has 2 values for 3 vertices"));
    EXPECT_THAT(mesh_error(R"(, "NORMAL": 3)"), HasSubstr("past the end of a buffer view"));
    EXPECT_THAT(mesh_error(R"(, "NORMAL": 4)"), HasSubstr("index 4 is past the last of 4 accessors"));
}

TEST_F(Geometry, ANanPositionIsRefusedAndANanNormalIsMended) {
    gltf.accessor(floats({0, 0, 1, 0, NAN, 0, 0, 0, 1}), f32, "VEC3", 3);
    EXPECT_THAT(model_error(with_positions(1)), HasSubstr("primitives[0]: the position of vertex 1 is NaN"));
    const ModelData mended = model(gltf.glb(one_primitive(R"(, "NORMAL": 1)")));
    EXPECT_THAT(mended.meshes.at(0).normals, ElementsAre(Vec3{0, 0, 1}, Vec3{}, Vec3{0, 0, 1}));
    EXPECT_THAT(mended.warnings, ElementsAre(HasSubstr("normals that are NaN")));
}

TEST_F(Geometry, AMeshPastTheLimitIsRefusedFromItsJson) {
    EXPECT_THAT(model_error(with_positions(gltf.accessor(f32, "VEC3", 50'000'001, ""))),
                HasSubstr("50000001 vertices are past the limit of 50000000"));

    // Each of these is within that limit, and together they ask for 200 GB.
    gltf.accessor(f32, "VEC3", 50'000'000, "");
    std::string primitives = R"({"attributes": {"POSITION": 2}})";
    for (int i = 0; i < 6; ++i) primitives += "," + primitives;
    EXPECT_THAT(model_error(gltf.glb(R"("nodes": [{"mesh": 0}], "meshes": [{"primitives": [)" + primitives + "]}]")),
                HasSubstr("past the limit of 16384 MiB of decoded data"));
}

TEST_F(Geometry, MeshoptViewsAreUnpacked) {
    const std::vector<Vec3> corners{{0, 0, 5}, {2, 0, 5}, {0, 3, 5}};
    const Indices indices{0, 2, 1};
    std::array<unsigned char, 1024> out{};
    const auto add = [&](std::size_t length, std::string_view mode, int stride) {
        const std::string extension = fmt::format(
            R"(, "extensions": {{"EXT_meshopt_compression": {{"buffer": 0, "byteOffset": {}, "byteLength": {},
                 "byteStride": {}, "count": 3, "mode": "{}"}}}})",
            gltf.binary().size(), length, stride, mode);
        return fmt::format(R"(, "bufferView": {})",
                           gltf.view(std::string(out.begin(), out.begin() + length), extension));
    };
    gltf.accessor(f32, "VEC3", 3,
                  add(meshopt_encodeVertexBuffer(out.data(), out.size(), corners.data(), 3, 12), "ATTRIBUTES", 12));
    gltf.accessor(u16, "SCALAR", 3,
                  add(meshopt_encodeIndexSequence(out.data(), out.size(), indices.data(), 3), "INDICES", 2));
    const std::string file = with_positions(1, R"(, "indices": 2)");
    EXPECT_EQ(model(file).meshes.at(0), (Mesh{.positions = corners, .indices = indices}));
    EXPECT_THAT(model_error(replaced(file, R"("byteStride": 12)", R"("byteStride": 13)")), HasSubstr("do not suit"));
    EXPECT_THAT(model_error(replaced(file, R"("byteStride": 12)", R"("byteStride": 16)")), HasSubstr("damaged"));
}

TEST_F(Geometry, DracoMeshesAreUnpacked) {
    for (const std::string& packed :
         {draco_triangle(draco::MESH_EDGEBREAKER_ENCODING), draco_triangle(draco::MESH_SEQUENTIAL_ENCODING, true)}) {
        const Mesh read = model(with_draco(packed)).meshes.at(0);
        EXPECT_THAT(read.positions, testing::UnorderedElementsAre(Vec3{0, 0, 5}, Vec3{2, 0, 5}, Vec3{0, 3, 5}));
        EXPECT_THAT(read.indices, testing::UnorderedElementsAre(0, 1, 2));
        EXPECT_THAT(model_error(with_draco(packed.substr(0, packed.size() - 9))), HasSubstr("Draco data is damaged"));
    }
}

TEST_F(Geometry, DracoCountsPastTheLimitAreRefusedWhateverTheJsonSays) {
    const std::string header = draco_triangle(draco::MESH_EDGEBREAKER_ENCODING).substr(0, 12);
    EXPECT_THAT(model_error(with_draco(header + bytes({0x80, 0x80, 0x80, 0x80, 1, 1}))),
                HasSubstr("268435456 vertices and 3 indices are past the limits"));
}

}  // namespace
}  // namespace highvane::test
