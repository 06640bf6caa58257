// Other people's files, in ../shared/data beside the repository. Without them these tests are skipped.
#include "support.h"
#include "targets.h"

namespace highvane::test {
namespace {

class SharedData : public testing::Test {
protected:
    void SetUp() override {
        if (!fs::exists(folder)) GTEST_SKIP() << "there is no " << folder;
    }

    fs::path folder = fs::path(HIGHVANE_SHARED_DIR) / "data";
};

TEST_F(SharedData, EachModelLoadsWholeOrIsRefusedForAKnownReason) {
    const std::map<fs::path, std::string> refusals{{"Compatibility_04.gltf", "it needs glTF 2.1"},
                                                   {"Compatibility_05.gltf", "FAKE_materials_quantumRendering"},
                                                   {"CesiumBalloonKTX2.glb", "KHR_texture_basisu"}};
    std::size_t count = 0;
    for (const fs::path& file : fs::recursive_directory_iterator(folder)) {
        if (file.extension() != ".gltf" && file.extension() != ".glb") continue;
        SCOPED_TRACE(file);
        ++count;
        ModelData model;
        const std::string error = error_of([&] { model = load_gltf(file, {.root = folder}); });
        if (refusals.contains(file.filename())) {
            EXPECT_THAT(error, HasSubstr(refusals.at(file.filename())));
            continue;
        }
        EXPECT_EQ(error, "");
        EXPECT_NO_THROW(fuzz::check_promises(model));
        const bool has_no_positions = file.parent_path().filename() == "Mesh_NoPosition";
        EXPECT_EQ(model.parts.empty(), has_no_positions);
        if (!has_no_positions) {
            EXPECT_THAT(model.warnings, testing::Each(HasSubstr("is not supported, and is ignored")));
        }
    }
    EXPECT_GE(count, 304);
}

TEST_F(SharedData, EnvironmentsLoadOrAreRefusedByFormat) {
    const Image cube = load_image(folder / "environments/lightroom_14b_ibl.ktx");
    EXPECT_THAT(cube, testing::FieldsAre(Size{256, 256}, PixelFormat::rgba32f, 5, 6, testing::_));
    EXPECT_EQ(load_image(folder / "environments/venice_sunset_1k.hdr").size, (Size{1024, 512}));
    EXPECT_THAT(error_of([&] { load_image(folder / "environments/Ryfjallet_cubemap_etc2.ktx2"); }), HasSubstr("ETC2"));
    EXPECT_THAT(error_of([&] { load_image(folder / "ground/cliff_side_diff_2k.ktx2"); }), HasSubstr("Basis"));
}

}  // namespace
}  // namespace highvane::test
