#include <highvane/streamer.h>

#include "core/background.h"
#include "core/fail.h"
#include "core/math.h"
#include "scene/checks.h"
#include "scene/limits.h"

#include <tbb/task_arena.h>

#include <atomic>
#include <future>
#include <limits>
#include <thread>

namespace highvane {
namespace scene {

class Streams {
public:
    explicit Streams(Cache cache) : cache_(std::move(cache)) {}
    Streams(const Streams&) = delete;
    Streams& operator=(const Streams&) = delete;
    Streams(Streams&&) = delete;
    Streams& operator=(Streams&&) = delete;
    ~Streams() { abandoned_ = true; }

    void add(StreamedWorld world) {
        within([&] { return named("streamed world", world.name); },
               [&] {
                   if (!world.load) fail("it has no function to load it");
                   check_each("position", world.position, -largest);
                   if (!(world.distance > 0)) fail("its distance, {}, is not above 0", world.distance);
               });
        places_.push_back({std::move(world)});
    }

    bool update(Scene& scene, const Position& eye, std::uint64_t bytes) {
        measure(scene, eye);
        for (Place& place : places_) {
            if (place.reach > retiring_reach) retire_if_free(scene, place);
        }
        if (loading_.valid() && loading_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
            attempt(scene, places_[loading_place_], [&](Place& place) {
                place.stage = Stage::absent;
                PreparedWorld world = loading_.get();
                begin(scene, place, std::move(world));
            });
        }
        // One waits its turn while another loads, and no more, since each holds its prepared assets.
        if (!loading_.valid() && std::ranges::count(places_, Stage::arriving, &Place::stage) < 2) {
            if (Place* next = nearest(Stage::absent, loading_reach)) start_loading(*next);
        }

        Place* next = nearest(Stage::ready, 1);
        if (next == nullptr) next = nearest(Stage::arriving, retiring_reach);
        if (next != nullptr) {
            attempt(scene, *next, [&](Place& place) {
                const bool due = place.reach <= 1;
                if (advance(scene, place, bytes, due)) place.stage = due ? Stage::shown : Stage::ready;
            });
        }
        return std::ranges::none_of(places_,
                                    [](const Place& place) { return place.reach <= 1 && place.stage < Stage::shown; });
    }

    void settle(Scene& scene, const Position& eye) {
        measure(scene, eye);
        stop_loading();
        retire_past(scene, 1);
        for (Place& place : places_) {
            if (place.reach > 1) continue;
            if (!place.region) begin(scene, place, PreparedWorld(place.world.load(), {}, cache_));
            while (!advance(scene, place, std::numeric_limits<std::uint64_t>::max(), true)) {
            }
            place.stage = Stage::shown;
        }
    }

    void clear(Scene& scene) {
        stop_loading();
        retire_past(scene, -1);
    }

    [[nodiscard]] std::vector<RegionId> regions() const {
        std::vector<RegionId> shown;
        for (const Place& place : places_) {
            if (place.stage == Stage::shown) shown.push_back(place.region);
        }
        return shown;
    }

    std::vector<std::string> take_warnings() { return std::exchange(warnings_, {}); }

private:
    /// As multiples of a world's distance.
    static constexpr double loading_reach = 1.25;
    static constexpr double retiring_reach = 1.4;
    static constexpr std::size_t most_warnings = 1000;

    enum class Stage : std::uint8_t { absent, loading, arriving, ready, shown, failed };
    struct Place {
        StreamedWorld world;
        Stage stage = Stage::absent;
        RegionId region{};
        double reach = 0;   ///< How far the camera is, as a multiple of the world's distance.
        bool held = false;  ///< It could not retire, and a warning has said so.
    };

    void measure(const Scene& scene, const Position& eye) {
        check_each("the eye", eye, -largest);
        const glm::dvec3 point = to_glm(scene.space().to(Space{})) * glm::dvec4(to_glm(eye), 1);
        for (Place& place : places_) place.reach = distance(point, to_glm(place.world.position)) / place.world.distance;
    }

    Place* nearest(Stage stage, double reach) {
        Place* found = nullptr;
        for (Place& place : places_) {
            if (place.stage == stage && place.reach <= (found != nullptr ? found->reach : reach)) found = &place;
        }
        return found;
    }

    void retire_past(Scene& scene, double reach) {
        for (Place& place : places_) {
            if (place.reach > reach) retire(scene, place);
        }
    }

    void retire(Scene& scene, Place& place) {
        if (place.stage == Stage::loading) {
            abandoned_ = true;
            return;
        }
        if (place.region) scene.remove(place.region);
        place.region = {};
        place.stage = Stage::absent;
        place.held = false;
    }

    /// One that the host has hung something on stays, and keeps no other from coming or going.
    void retire_if_free(Scene& scene, Place& place) {
        try {
            retire(scene, place);
        } catch (const Error& error) {
            if (!std::exchange(place.held, true))
                warn(fmt::format("{} cannot retire: {}", named("streamed world", place.world.name), error.what()));
        }
    }

    void start_loading(Place& place) {
        abandoned_ = false;
        // In an arena of one, the loaders' parallel loops leave the other cores to the game.
        std::packaged_task<PreparedWorld()> task([this, load = place.world.load] {
            lower_this_threads_priority();
            const auto stop_if_abandoned = [this](float) {
                if (abandoned_) fail("the load was abandoned");
            };
            return tbb::task_arena(1).execute([&] { return PreparedWorld(load(), stop_if_abandoned, cache_); });
        });
        std::future<PreparedWorld> result = task.get_future();
        thread_ = std::jthread(std::move(task));
        loading_ = std::move(result);
        loading_place_ = &place - places_.data();
        place.stage = Stage::loading;
    }

    void stop_loading() {
        if (!loading_.valid()) return;
        abandoned_ = true;
        thread_ = {};
        loading_ = {};
        places_[loading_place_].stage = Stage::absent;
    }

    void begin(Scene& scene, Place& place, PreparedWorld world) {
        for (const std::string& line : world.world().warnings) warn(line);
        place.region = within([&] { return named("streamed world", place.world.name); },
                              [&] { return scene.begin_region(std::move(world)); });
        place.stage = Stage::arriving;
    }

    /// A region is gone if memory ran out, and its world is then loaded again.
    static bool advance(Scene& scene, Place& place, std::uint64_t bytes, bool due) {
        try {
            return scene.advance(place.region, bytes, due);
        } catch (const std::bad_alloc&) {
            place.region = {};
            place.stage = Stage::absent;
            throw;
        }
    }

    /// A world that is at fault must not end the game.
    template <class Step>
    void attempt(Scene& scene, Place& place, const Step& step) {
        const bool given_up = place.stage == Stage::loading && abandoned_;
        try {
            step(place);
        } catch (const std::bad_alloc&) {
            throw;
        } catch (const std::exception& error) {
            if (given_up) return;
            if (place.region) scene.remove(std::exchange(place.region, {}));
            place.stage = Stage::failed;
            warn(error.what());
        }
    }

    void warn(const std::string& line) {
        if (warnings_.size() < most_warnings) warnings_.push_back(line);
    }

    Cache cache_;
    std::vector<Place> places_;
    std::vector<std::string> warnings_;
    std::size_t loading_place_ = 0;
    std::atomic<bool> abandoned_ = false;
    std::future<PreparedWorld> loading_;
    std::jthread thread_;  ///< Last, so that it ends before the rest is destroyed.
};

}  // namespace scene

Streamer::Streamer(std::vector<StreamedWorld> worlds, Cache cache)
    : streams_(std::make_unique<scene::Streams>(std::move(cache))) {
    for (StreamedWorld& world : worlds) add(std::move(world));
}

Streamer::Streamer(Streamer&&) noexcept = default;
Streamer& Streamer::operator=(Streamer&&) noexcept = default;
Streamer::~Streamer() = default;

void Streamer::add(StreamedWorld world) {
    streams_->add(std::move(world));
}

bool Streamer::update(Scene& scene, const Position& eye, const Settings& settings) {
    return streams_->update(scene, eye, std::uint64_t{settings.upload_budget_mib} << 20U);
}

void Streamer::settle(Scene& scene, const Position& eye) {
    streams_->settle(scene, eye);
}

void Streamer::clear(Scene& scene) {
    streams_->clear(scene);
}

std::vector<RegionId> Streamer::regions() const {
    return streams_->regions();
}

std::vector<std::string> Streamer::take_warnings() {
    return streams_->take_warnings();
}

}  // namespace highvane
