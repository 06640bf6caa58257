// Draws the same moving sprites with highvane and with SDL2's batching renderer, a frame of each in turn:
// xvfb-run -s "-screen 0 1280x720x24" sprites_sdl [COUNT [FRAMES]]
#include "swarm.h"
#include "timing.h"

#include <SDL.h>
#include <fmt/format.h>

#include <memory>
#include <stdexcept>
#include <string>

namespace {

using namespace highvane;
using namespace highvane::bench;

template <class T>
T* made(T* object) {
    if (object == nullptr) throw std::runtime_error(SDL_GetError());
    return object;
}

/// It never presents, so that neither side pays for a display.
class SdlPainter {
public:
    SdlPainter(const char* driver, Filter filter) {
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, driver);
        SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
        SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, filter == Filter::linear ? "linear" : "nearest");
        window_.reset(made(SDL_CreateWindow("", 0, 0, Swarm::screen.width, Swarm::screen.height, 0)));
        renderer_.reset(made(SDL_CreateRenderer(window_.get(), -1, SDL_RENDERER_ACCELERATED)));
        for (std::uint32_t number = 0; number < Swarm::image_count; ++number) {
            SDL_Texture* texture = textures_.emplace_back(made(SDL_CreateTexture(
                renderer_.get(), SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, Swarm::side, Swarm::side)));
            SDL_UpdateTexture(texture, nullptr, Swarm::image(number).bytes.data(), Swarm::side * 4);
            SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
        }
    }

    [[nodiscard]] std::string name() const {
        SDL_RendererInfo info{};
        SDL_GetRendererInfo(renderer_.get(), &info);
        return info.name;
    }

    /// Returns when the pixels are done.
    void draw(const Swarm& swarm, std::span<const Position> corners) const {
        SDL_SetRenderDrawColor(renderer_.get(), 0, 0, 0, 255);
        SDL_RenderClear(renderer_.get());
        for (std::size_t index = 0; index < corners.size(); ++index) {
            const SDL_FRect area{static_cast<float>(corners[index].x), static_cast<float>(corners[index].y),
                                 Swarm::side, Swarm::side};
            SDL_RenderCopyF(renderer_.get(), textures_[swarm.members()[index].image], nullptr, &area);
        }
        static_cast<void>(read({1, 1}));
    }

    [[nodiscard]] std::vector<std::uint8_t> read(Size size) const {
        std::vector<std::uint8_t> bytes(std::size_t{size.width} * size.height * 4);
        const SDL_Rect area{0, 0, static_cast<int>(size.width), static_cast<int>(size.height)};
        SDL_RenderReadPixels(renderer_.get(), &area, SDL_PIXELFORMAT_RGBA32, bytes.data(), area.w * 4);
        return bytes;
    }

private:
    std::unique_ptr<SDL_Window, decltype(&SDL_DestroyWindow)> window_{nullptr, SDL_DestroyWindow};
    std::unique_ptr<SDL_Renderer, decltype(&SDL_DestroyRenderer)> renderer_{nullptr, SDL_DestroyRenderer};
    std::vector<SDL_Texture*> textures_;  ///< They go with the renderer.
};

std::size_t differing_pixels(std::span<const std::uint8_t> a, std::span<const std::uint8_t> b) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < a.size(); at += 4)
        count += std::ranges::equal(a.subspan(at, 3), b.subspan(at, 3)) ? 0 : 1;
    return count;
}

/// Unfiltered sprites lie on whole pixels, where the two pictures can be compared, and filtered ones anywhere.
void race(const Swarm& swarm, const char* driver, Filter filter, int frames) {
    const SdlPainter sdl(driver, filter);
    Scene scene;
    const std::vector<SpriteId> ids = swarm.add_to(scene, filter);
    Renderer renderer;
    View view = renderer.create_view({.size = Swarm::screen});
    std::vector<double> theirs;
    std::vector<double> ours;
    for (int frame = 0; frame < frames; ++frame) {
        const std::vector<Position> corners = swarm.corners(frame, filter == Filter::nearest);
        theirs.push_back(milliseconds([&] { sdl.draw(swarm, corners); }));
        ours.push_back(milliseconds([&] {
            scene.set_positions(ids, corners);
            renderer.render(scene, view, Swarm::camera());
            renderer.wait();
        }));
    }
    fmt::print("{:<8} SDL2 on {:<10}{:>7.1f} ms, highvane{:>7.1f} ms: {:.2f}x",
               filter == Filter::nearest ? "nearest" : "linear", sdl.name(), median(theirs), median(ours),
               median(theirs) / median(ours));
    if (filter == Filter::nearest)
        fmt::print("; {} pixels differ", differing_pixels(sdl.read(Swarm::screen), view.read_color().bytes));
    fmt::print("\n");
}

}  // namespace

int main(int argc, char** argv) {
    try {
        const Swarm swarm(argc > 1 ? std::stoul(argv[1]) : 20'000);
        const int frames = argc > 2 ? std::max(std::stoi(argv[2]), 1) : 31;
        if (SDL_Init(SDL_INIT_VIDEO) != 0) throw std::runtime_error(SDL_GetError());
        for (const Filter filter : {Filter::nearest, Filter::linear}) {
            for (const char* driver : {"opengl", "opengles2"}) race(swarm, driver, filter, frames);
        }
        SDL_Quit();
    } catch (const std::exception& error) {
        std::fputs(error.what(), stderr);
        return 1;
    }
}
