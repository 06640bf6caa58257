// Writers of small files in each format, and a folder to put them in.
#pragma once

#include <highvane/files.h>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <functional>
#include <initializer_list>

namespace highvane::test {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// The bytes of `values`, as they lie in memory.
template <class T>
std::string raw(std::initializer_list<T> values) {
    return {reinterpret_cast<const char*>(values.begin()), values.size() * sizeof(T)};
}
inline std::string bytes(std::initializer_list<std::uint8_t> values) {
    return raw(values);
}
inline std::string words(std::initializer_list<std::uint32_t> values) {
    return raw(values);
}
inline std::string floats(std::initializer_list<float> values) {
    return raw(values);
}
std::string bytes_of(const Image& image);

/// `text` with the first `from`, which must be there, replaced.
std::string replaced(std::string text, std::string_view from, std::string_view to);

/// The message of the Error that `work` throws, which must be one line. Empty if it throws none.
std::string error_of(const std::function<void()>& work);

/// A PNG whose `rows` each start with their filter byte.
std::string png(Size size, std::uint8_t bits, std::uint8_t color_type, std::string_view rows);
/// The same, with those rows as zlib data.
std::string png_of_packed(Size size, std::uint8_t bits, std::uint8_t color_type, const std::string& packed);
/// One texel.
std::string png(std::uint8_t red, std::uint8_t green, std::uint8_t blue);
/// Valid zlib data that stores `content` as it is.
std::string zlib(std::string_view content);

struct DdsFile {
    Size size{1, 1};
    std::uint32_t levels = 1;
    std::string code{};  ///< Without one, the next three describe a texel.
    std::uint32_t flags = 0x4;
    std::uint32_t bits = 0;
    std::array<std::uint32_t, 4> masks{};
    std::uint32_t shape = 0;

    [[nodiscard]] std::string with(std::string_view content) const;
};

/// `content` starts with the length of the first level.
std::string ktx1(std::uint32_t type, std::uint32_t format, std::uint32_t internal_format, Size size,
                 std::uint32_t faces, std::uint32_t levels, std::string_view content);

struct Ktx2File {
    std::uint32_t format = 37;
    Size size{1, 1};
    std::uint32_t faces = 1;
    std::uint32_t layers = 0;
    std::uint32_t supercompression = 0;

    /// The largest level first.
    [[nodiscard]] std::string with(const std::vector<std::string>& levels) const;
};

/// The binary data of a glTF file, with its views and accessors. Accessor 0 holds the corners of a triangle.
class Gltf {
public:
    enum Component : std::uint16_t { i8 = 5120, u8, i16, u16, u32 = 5125, f32 };

    Gltf() { accessor(floats({0, 0, 0, 1, 0, 0, 0, 1, 0}), f32, "VEC3", 3); }

    /// Each returns the new object's index. `more` holds further members, each after a comma.
    std::size_t view(std::string_view data, std::string_view more = "");
    std::size_t accessor(Component component, std::string_view type, std::size_t count, std::string_view more);
    std::size_t accessor(std::string_view data, Component component, std::string_view type, std::size_t count,
                         std::string_view more = "");

    [[nodiscard]] const std::string& binary() const { return binary_; }
    /// `members` are the other members of the top-level object. Without `uri` the buffer is that of a GLB.
    [[nodiscard]] std::string json(std::string_view members, std::string_view uri = "") const;
    [[nodiscard]] std::string glb(std::string_view members) const;

private:
    std::string binary_;
    std::vector<std::string> views_;
    std::vector<std::string> accessors_;
};

/// The members that draw one primitive. It has accessor 0 for positions, and then `attributes` and `more`.
std::string one_primitive(std::string_view attributes = "", std::string_view more = "");

/// A GLB of a triangle drawn once in each of the materials "wall" and "roof", whose roughness is 0.5.
std::string house_glb();
/// A GLB of a triangle with a morph target, skinned to the joints "hip" and "hand", with the clips "Idle" and "Walk".
std::string knight_glb();

/// Gives each test an empty folder.
class Files : public testing::Test {
public:
    Files();
    ~Files() override;

protected:
    [[nodiscard]] fs::path path(std::string_view name) const;
    /// If HIGHVANE_SEEDS names a folder, a copy goes there for the fuzzers to start from.
    fs::path write(std::string_view name, std::string_view content);

    Image image(std::string_view content) { return load_image(write("image", content)); }
    ModelData model(std::string_view content) { return load_gltf(write("model.glb", content)); }
    /// A world with the asset "house", and `members`.
    World world(std::string_view members);

    std::string image_error(std::string_view content) {
        return error_of([&] { image(content); });
    }
    std::string model_error(std::string_view content) {
        return error_of([&] { model(content); });
    }
    std::string world_error(std::string_view members) {
        return error_of([&] { world(members); });
    }

private:
    fs::path folder_;
};

}  // namespace highvane::test
