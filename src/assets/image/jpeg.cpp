// Not by stb, which is slower, and in Debian 12 writes out of bounds on a damaged Huffman table.
#include "assets/image/decode.h"

#include <turbojpeg.h>

#include <memory>
#include <new>

namespace highvane::files {

Image decode_jpeg(ByteView bytes, Budget& budget) {
    const std::unique_ptr<void, decltype(&tjDestroy)> decoder(tjInitDecompress(), tjDestroy);
    if (!decoder) throw std::bad_alloc();
    // Cameras and editors leave stray bytes, which draw a warning and do no harm. A file that ends early does, and
    // since only the first warning is reported, that is told by a last scan without an end marker.
    const auto check = [&](int status) {
        if (status == 0) return;
        const std::string_view message = tjGetErrorStr2(decoder.get());
        const std::string_view text = as_text(bytes);
        const bool ends = text.find("\xFF\xD9", text.rfind("\xFF\xDA")) != std::string_view::npos;
        if (!ends) unreadable("its JPEG data is cut short");
        if (tjGetErrorCode(decoder.get()) != TJERR_WARNING || message.find("premature end") != std::string_view::npos) {
            unreadable("its JPEG data is damaged: {}", message);
        }
    };
    const auto length = static_cast<unsigned long>(bytes.size());
    int width = 0;
    int height = 0;
    int subsampling = 0;
    int colors = 0;
    const int status = tjDecompressHeader3(decoder.get(), bytes.data(), length, &width, &height, &subsampling, &colors);
    if (width <= 0 || height <= 0) check(status);  // Unusual subsampling fails here, yet decodes.
    Image image{.size = {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)}};
    admit(image, budget);

    image.bytes.resize(image.face_bytes(0));
    const bool is_ink = colors == TJCS_CMYK || colors == TJCS_YCCK;
    check(tjDecompress2(decoder.get(), bytes.data(), length, image.bytes.data(), width, 0, height,
                        is_ink ? TJPF_CMYK : TJPF_RGBA, TJFLAG_ACCURATEDCT | TJFLAG_LIMITSCANS));
    // Inks are stored inverted, so each colour is its ink's value times the black's.
    for (std::size_t i = 0; is_ink && i < image.bytes.size(); i += 4) {
        const std::span texel = std::span(image.bytes).subspan(i, 4);
        for (std::uint8_t& color : texel.first(3)) color = static_cast<std::uint8_t>((color * texel[3] + 127) / 255);
        texel[3] = 255;
    }
    return image;
}

}  // namespace highvane::files
