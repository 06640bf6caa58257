// Loading through the host's callbacks.
#include "support.h"

#include <map>
#include <set>

namespace highvane::test {
namespace {

class Archives : public Files {
protected:
    LoadOptions options(std::optional<fs::path> root = {}) {
        const auto read = [this](const fs::path& name) -> std::optional<std::vector<std::uint8_t>> {
            const auto found = contents.find(name.generic_string());
            if (found == contents.end()) return std::nullopt;
            return std::vector<std::uint8_t>(found->second.begin(), found->second.end());
        };
        return {
            .root = std::move(root), .read = read, .on_file = [this](const fs::path& name) { told.push_back(name); }};
    }

    std::string error(const std::string& name, std::optional<fs::path> root = {}) {
        return error_of([&] { load_world(name, options(std::move(root))); });
    }

    std::map<std::string, std::string> contents{
        {"pak/worlds/a.world.json", R"({"highvane": 1, "assets": {"b": "./b.world.json"},
            "instances": [{"asset": "b"}], "environment": "../sky.png"})"},
        {"pak/worlds/b.world.json", R"({"highvane": 1, "instances": [{"asset": "house"}, {"asset": "shed"}],
            "assets": {"house": "../models/house.glb", "shed": "..\\models\\shed.gltf"}})"},
        {"pak/models/house.glb", house_glb()},
        {"pak/models/house.materials.json", R"({"highvane": 1, "materials": {"wall": {"maps": {"detail": "a.png"}}}})"},
        {"pak/models/a.png", png(1, 2, 3)},
        {"pak/models/shed.gltf", Gltf().json(one_primitive(), "shed.bin")},
        {"pak/models/shed.bin", Gltf().binary()},
        {"pak/sky.png", png(4, 5, 6)}};
    std::vector<fs::path> told;
};

TEST_F(Archives, GiveEveryFileOfAWorldByItsPlainName) {
    const World loaded = load_world("pak/worlds/a.world.json", options("pak"));
    EXPECT_EQ(loaded.instances.size(), 2);
    EXPECT_THAT(loaded.warnings, IsEmpty());
    EXPECT_TRUE(*loaded.lighting.environment->image == load_image("pak/x/../sky.png", options()));

    std::set<fs::path> expected{"pak/models/shed.materials.json"};
    for (const auto& entry : contents) expected.emplace(entry.first);
    EXPECT_EQ(std::set(told.begin(), told.end()), expected);
}

TEST_F(Archives, TakeThePlaceOfTheDisk) {
    const fs::path on_disk = write("house.glb", house_glb());
    EXPECT_THAT(error(on_disk.string()), HasSubstr("no such file"));
    contents.erase("pak/models/a.png");
    EXPECT_THAT(load_gltf("pak/models/house.glb", options()).warnings, ElementsAre(HasSubstr("a.png: no such file")));
    contents.erase("pak/models/shed.bin");
    EXPECT_THAT(error("pak/worlds/a.world.json"), AllOf(HasSubstr("buffers[0].uri"), HasSubstr("no such file")));
    contents["pak/worlds/b.world.json"] = R"({"highvane": 1, "assets": {"a": "../worlds/a.world.json"}})";
    EXPECT_THAT(error("pak/worlds/a.world.json"), HasSubstr("cycle"));
}

TEST_F(Archives, AreNeverAskedForWhatLiesOutsideTheRoot) {
    EXPECT_THAT(error("pak/worlds/a.world.json", "pak/worlds"), HasSubstr("outside the root"));
    for (const char* way_out : {"../pak/sky.png", "../_/pak/sky.png", "pak/../../sky.png", "/sky.png"}) {
        contents["c.world.json"] = fmt::format(R"({{"highvane": 1, "environment": "{}"}})", way_out);
        EXPECT_THAT(error("c.world.json", "."), HasSubstr("outside the root")) << way_out;
    }
    for (const fs::path& name : told) EXPECT_THAT(name.string(), testing::EndsWith(".world.json"));
    EXPECT_EQ(error("pak/worlds/a.world.json", "."), "");
}

TEST_F(Archives, WhatACallbackThrowsEndsTheLoad) {
    LoadOptions failing = options();
    failing.on_file = [](const fs::path& name) {
        if (name.filename() == "a.png") throw std::out_of_range("cancelled");
    };
    EXPECT_THROW(load_world("pak/worlds/a.world.json", failing), std::out_of_range);
}

TEST_F(Archives, AHostIsToldOfFilesOnDiskToo) {
    LoadOptions watching = options();
    watching.read = nullptr;
    load_gltf(write("house.glb", house_glb()), watching);
    EXPECT_THAT(told, ElementsAre(path("house.glb"), path("house.materials.json")));
}

}  // namespace
}  // namespace highvane::test
