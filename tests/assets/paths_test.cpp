// Which files a file may refer to.
#include "support.h"

namespace highvane::test {
namespace {

class Paths : public Files {
protected:
    Paths() {
        for (const char* name : {"game/models/data.dat", "game/buffers/data.BIN", "game/notes.txt", "other/data.bin"}) {
            write(name, Gltf().binary());
        }
    }

    /// Of loading a model in game/models whose buffer is at `uri`.
    std::string buffer_error(std::string_view uri, const LoadOptions& options = {}) {
        return error_of(
            [&] { load_gltf(write("game/models/model.gltf", Gltf().json(one_primitive(), uri)), options); });
    }
};

TEST_F(Paths, EscapedAndPlainNamesLeadToTheSameFile) {
    write("game/models/a b/ü 100%.bin", Gltf().binary());
    EXPECT_EQ(buffer_error("a%20b/%C3%BC%20100%25.bin"), "");
    EXPECT_EQ(buffer_error("a b/ü 100%.bin"), "");
    EXPECT_EQ(buffer_error(R"(.\\a b\\ü 100%.bin)"), "");
}

TEST_F(Paths, OutsideItsFolderAFileMayReferOnlyToContent) {
    EXPECT_EQ(buffer_error("data.dat"), "");
    EXPECT_EQ(buffer_error("../buffers/data.BIN"), "");
    const auto refusal = AllOf(HasSubstr("buffers[0].uri"), HasSubstr("leads out of this file's folder"));
    EXPECT_THAT(buffer_error("../notes.txt"), refusal);
    EXPECT_THAT(buffer_error("%2E%2E%2Fnotes.txt"), refusal);
    EXPECT_THAT(buffer_error(R"(..\\notes.txt)"), refusal);
    EXPECT_THAT(buffer_error(path("game/notes.txt").generic_string()), refusal);
    EXPECT_THAT(buffer_error("../notes.txt%00.bin"), HasSubstr("control character"));

    fs::create_directories(path("game/folder.bin"));
    EXPECT_THAT(buffer_error("../folder.bin"), HasSubstr("not a regular file"));
}

TEST_F(Paths, ALinkCountsAsWhatItLeadsTo) {
    fs::create_symlink(path("game/notes.txt"), path("game/models/notes.bin"));
    fs::create_symlink(path("other/data.bin"), path("game/models/other.bin"));
    EXPECT_THAT(buffer_error("notes.bin"), HasSubstr("leads out of this file's folder"));
    EXPECT_EQ(buffer_error("other.bin"), "");
    EXPECT_THAT(buffer_error("other.bin", {.root = path("game")}), HasSubstr("outside the root"));
}

TEST_F(Paths, UrlsAreRefused) {
    EXPECT_THAT(buffer_error("https://host.invalid/data.bin"), HasSubstr("is a URL"));
    EXPECT_THAT(buffer_error("file://" + path("other/data.bin").generic_string()), HasSubstr("is a URL"));
    EXPECT_THAT(world_error(R"("assets": {"a": "\\\\host.invalid\\share\\a.glb"})"), HasSubstr("is a URL"));
}

TEST_F(Paths, ARootConfinesEveryRead) {
    const LoadOptions confined{.root = path("game/")};
    const auto outside = HasSubstr("outside the root");
    EXPECT_EQ(buffer_error("../buffers/data.BIN", confined), "");
    EXPECT_THAT(buffer_error("../../other/data.bin", confined), outside);
    EXPECT_THAT(error_of([&] { load_gltf(write("game2/house.glb", house_glb()), confined); }), outside);
    EXPECT_THAT(buffer_error("data.dat", {.root = path("absent")}), HasSubstr("the root is not a folder"));

    write("game/house.glb", house_glb());
    for (const std::string_view members :
         {R"("assets": {"a": "../game2/house.glb"})", R"("assets": {"a": "../b.world.json"})",
          R"("environment": "../sky.hdr")",
          R"("assets": {"a": "house.glb"}, "materials": {"wall": {"maps": {"normal": "../bumps.png"}}})"}) {
        const fs::path file = write("game/a.world.json", fmt::format(R"({{"highvane": 1, {}}})", members));
        EXPECT_THAT(error_of([&] { load_world(file, confined); }), outside);
    }
    fs::create_symlink(write("other/house.materials.json", R"({"highvane": 1})"), path("game/house.materials.json"));
    EXPECT_THAT(error_of([&] { load_gltf(path("game/house.glb"), confined); }), outside);
}

}  // namespace
}  // namespace highvane::test
