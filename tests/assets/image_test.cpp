// PNG, JPEG, WebP and Radiance HDR.
#include "support.h"

#include <turbojpeg.h>
#include <webp/encode.h>

namespace highvane::test {
namespace {

using Images = Files;

/// 16x16, orange above and blue below.
std::string jpeg(int subsampling, int flags = 0) {
    std::string texels;
    for (int i = 0; i < 256; ++i) texels += i < 128 ? bytes({240, 120, 20}) : bytes({20, 40, 200});
    tjhandle encoder = tjInitCompress();
    unsigned char* encoded = nullptr;
    unsigned long length = 0;
    tjCompress2(encoder, reinterpret_cast<const unsigned char*>(texels.data()), 16, 0, 16, TJPF_RGB, &encoded, &length,
                subsampling, 100, flags);
    std::string content(encoded, encoded + length);
    tjFree(encoded);
    tjDestroy(encoder);
    return content;
}

std::string hdr(std::string_view size, const std::string& texels) {
    return fmt::format("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n{}\n{}", size, texels);
}

TEST_F(Images, PngOfEachKindBecomesRgba8WithItsTopRowFirst) {
    const Image rgba = image(png({1, 2}, 8, 6, bytes({0, 1, 2, 3, 4, 0, 5, 6, 7, 8})));
    EXPECT_EQ(rgba.size, (Size{1, 2}));
    EXPECT_THAT(rgba.bytes, ElementsAre(1, 2, 3, 4, 5, 6, 7, 8));
    EXPECT_THAT(image(png(1, 2, 3)).bytes, ElementsAre(1, 2, 3, 255));
    EXPECT_THAT(image(png({1, 1}, 8, 4, bytes({0, 9, 70}))).bytes, ElementsAre(9, 9, 9, 70));
    EXPECT_THAT(image(png({1, 1}, 16, 0, bytes({0, 0x80, 0x10}))).bytes, ElementsAre(128, 128, 128, 255));
    EXPECT_THAT(image(png({1, 1}, 16, 2, bytes({0, 10, 10, 20, 20, 255, 255}))).bytes, ElementsAre(10, 20, 255, 255));
}

TEST_F(Images, JpegDecodesWhetherSubsampledOrProgressive) {
    for (const std::string& content : {jpeg(TJSAMP_444), jpeg(TJSAMP_420), jpeg(TJSAMP_422, TJFLAG_PROGRESSIVE)}) {
        const Image decoded = image(content);
        ASSERT_EQ(decoded.size, (Size{16, 16}));
        EXPECT_NEAR(decoded.bytes[0], 240, 3);
        EXPECT_NEAR(decoded.bytes[1], 120, 3);
        EXPECT_EQ(decoded.bytes[3], 255);
        EXPECT_NEAR(decoded.bytes[255 * 4 + 2], 200, 3);
    }
}

TEST_F(Images, JpegWithStrayBytesLoadsButOneCutShortDoesNot) {
    const std::string whole = jpeg(TJSAMP_444);
    const std::string stray = replaced(whole, "\xFF\xDA", "stray\xFF\xDA");
    EXPECT_EQ(image(stray), image(whole));
    EXPECT_THAT(image_error(whole.substr(0, whole.size() - 8)), HasSubstr("cut short"));
    EXPECT_THAT(image_error(stray.substr(0, stray.size() - 8)), HasSubstr("cut short"));
}

TEST_F(Images, WebpKeepsItsAlpha) {
    const std::vector<std::uint8_t> texels{10, 20, 30, 40, 50, 60, 70, 255};
    std::uint8_t* encoded = nullptr;
    const std::size_t length = WebPEncodeLosslessRGBA(texels.data(), 2, 1, 8, &encoded);
    const std::string content(encoded, encoded + length);
    WebPFree(encoded);
    EXPECT_EQ(image(content).bytes, texels);
    EXPECT_THAT(image_error(content.substr(0, length - 6)), HasSubstr("WebP"));
}

TEST_F(Images, HdrKeepsValuesAboveOne) {
    const Image flat = image(hdr("-Y 1 +X 2", bytes({128, 64, 32, 131, 0, 0, 0, 0})));
    EXPECT_EQ(flat.format, PixelFormat::rgba32f);
    EXPECT_EQ(bytes_of(flat), floats({4, 2, 1, 1, 0, 0, 0, 1}));

    const std::string runs = hdr("-Y 1 +X 8", bytes({2, 2, 0, 8, 136, 128, 136, 64, 136, 32, 136, 131}));
    EXPECT_EQ(bytes_of(image(runs)).substr(7 * 16), floats({4, 2, 1, 1}));
    EXPECT_THAT(image_error(runs.substr(0, runs.size() - 4)), HasSubstr("cut short"));
}

TEST_F(Images, GoByContentAndNotByName) {
    EXPECT_THAT(load_image(write("photo.jpg", png(1, 2, 3))).bytes, ElementsAre(1, 2, 3, 255));
    EXPECT_THAT(error_of([&] { load_image(write("old.png", "GIF89a")); }), HasSubstr("old.png: not a PNG, JPEG"));
}

TEST_F(Images, OnePastTheSizeLimitIsRefusedFromItsHeader) {
    const auto refusal = HasSubstr("16385x1 is past the limit of 16384");
    EXPECT_THAT(image_error(png({16385, 1}, 8, 6, "")), refusal);
    EXPECT_THAT(image_error(hdr("-Y 1 +X 16385", "")), refusal);
    EXPECT_THAT(image_error(DdsFile{.size = {16385, 1}, .code = "DXT1"}.with("")), refusal);
    EXPECT_THAT(image_error(Ktx2File{.size = {16385, 1}}.with({""})), refusal);
    EXPECT_THAT(image_error(png({0, 0}, 8, 6, "")), HasSubstr("its size is 0x0"));
}

TEST_F(Images, PngDataFarBeyondItsSizeIsNotUnpacked) {
    // Fixed Huffman codes for a zero, and then copies of 258 bytes, eight in each 13 bytes.
    const auto zeros = [](int rounds) {
        std::string packed = bytes({0x78, 1, 0x63, 0x18});
        for (int i = 0; i < rounds; ++i)
            packed += bytes({5, 0xA3, 0x60, 0x14, 0x8C, 0x82, 0x51, 0x30, 0x0A, 0x46, 0xC1, 0x28, 0x18});
        return png_of_packed({1, 1}, 8, 6, packed + bytes({5, 0, 0, 0, 0, 0, 0}));
    };
    EXPECT_THAT(image(zeros(1)).bytes, ElementsAre(0, 0, 0, 0));
    EXPECT_THAT(image_error(zeros(2000)), HasSubstr("its PNG data is damaged"));
}

TEST_F(Images, FilesThatAreNotThereSayWhy) {
    EXPECT_THAT(error_of([&] { load_image(path("absent.png")); }), HasSubstr("absent.png: no such file"));
    EXPECT_THAT(error_of([&] { load_image(path("")); }), HasSubstr("not a regular file"));
    EXPECT_THAT(image_error(""), HasSubstr("the file is empty"));
    EXPECT_THAT(image_error("version https://git-lfs.example/spec/v1\n"), HasSubstr("git lfs pull"));
}

TEST_F(Images, SavedPngLoadsBackAndAFailedSaveLeavesNothing) {
    const Image picture{.size = {2, 1}, .bytes = {1, 2, 3, 4, 5, 6, 7, 8}};
    fs::create_directories(path("out/taken.png"));
    EXPECT_THAT(error_of([&] { save_png(picture, path("out/taken.png")); }), HasSubstr("taken.png: cannot write it"));
    EXPECT_THAT(error_of([&] { save_png({}, path("out/empty.png")); }), HasSubstr("0x0"));
    EXPECT_EQ(std::distance(fs::directory_iterator(path("out")), {}), 1);

    save_png(picture, path("out/good.png"));
    EXPECT_EQ(load_image(path("out/good.png")), picture);
}

}  // namespace
}  // namespace highvane::test
