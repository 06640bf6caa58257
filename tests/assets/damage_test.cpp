// The fuzz targets on every simple kind of damage to a sound file, which also keeps them compiling without libFuzzer.
#include "support.h"
#include "targets.h"

namespace highvane::test {
namespace {

/// Cuts `sound` at each length, and gives each byte some other values.
void expect_to_survive(bool (*target)(std::string_view), const std::string& sound) {
    ASSERT_TRUE(target(sound));
    std::size_t refused = 0;
    for (std::size_t i = 0; i < sound.size(); ++i) {
        ASSERT_NO_THROW(refused += target(sound.substr(0, i)) ? 0 : 1) << "cut at " << i;
        for (const char value : {'\0', '9', '\xFF'}) {
            std::string damaged = sound;
            damaged[i] = value;
            ASSERT_NO_THROW(target(damaged)) << "changed at " << i;
        }
    }
    EXPECT_GT(refused, 0);
}

TEST(Damage, WorldFilesLoadOrAreRefused) {
    expect_to_survive(fuzz::world, R"({"highvane":1,"assets":{"a":"house.glb","b":"block.world.json"},"instances":[
{"asset":"b","scale":1e30,"materials":{"wall":{"maps":{"normal":"red.png"}}}}],"cameras":{"c":{"keys":[{"time":1}]}}})");
    expect_to_survive(fuzz::world, R"({"highvane":1,"assets":{"k":"knight.glb","c":"cart.world.json"},"instances":[
{"asset":"k","name":"k","animation":{"clip":"Walk"}},{"asset":"c","parent":"k","joint":"hand"},{"asset":"c","yaw":1}]})");
}

TEST(Damage, ModelsLoadOrAreRefused) {
    expect_to_survive(fuzz::gltf, house_glb());
    expect_to_survive(fuzz::gltf, knight_glb());
}

TEST(Damage, AccessorsLoadOrAreRefused) {
    expect_to_survive(fuzz::accessor, bytes({0, 36, 12, 0, 0, 6, 2, 3, 0, 1, 1, 0, 0}) + std::string(36, 0));
}

TEST(Damage, ImagesLoadOrAreRefused) {
    expect_to_survive(fuzz::image, png(1, 2, 3));
    expect_to_survive(fuzz::dds, DdsFile{.size = {4, 4}, .levels = 3, .code = "DXT5"}.with(std::string(48, 1)));
    expect_to_survive(fuzz::ktx, ktx1(0x1401, 0x1908, 0x8058, {1, 2}, 1, 1, words({8, 1, 2})));
    expect_to_survive(fuzz::ktx, Ktx2File{.size = {2, 1}, .supercompression = 2}.with({"abcdefgh", "abcd"}));
}

}  // namespace
}  // namespace highvane::test
