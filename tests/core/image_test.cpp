// Where an image's levels lie in its bytes.
#include <highvane/image.h>

#include <gmock/gmock.h>

namespace highvane {
namespace {

TEST(Image, LevelsHalveDownToOneTexel) {
    const Image image{.size = {5, 2}, .levels = 3};
    EXPECT_EQ(image.level_size(1), (Size{2, 1}));
    EXPECT_EQ(image.level_size(2), (Size{1, 1}));
    EXPECT_EQ(image.level_offset(3), (10 + 2 + 1) * 4U);
}

TEST(Image, CompressedLevelsTakeWholeBlocksInEachFace) {
    EXPECT_EQ((Image{.size = {5, 5}, .format = PixelFormat::bc1, .faces = 6}.level_offset(2)), (4 + 1) * 8 * 6U);
    EXPECT_EQ((Image{.size = {1, 1}, .format = PixelFormat::bc7}.face_bytes(0)), 16U);
}

}  // namespace
}  // namespace highvane
