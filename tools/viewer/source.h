// Keeps a stage showing the newest good version of an input.
#pragma once

#include "measure/stage.h"
#include "viewer/loading.h"
#include "viewer/notices.h"

#include <memory>

namespace highvane::tools::viewer {

class Source {
public:
    struct Arrival {
        Bounds bounds{};
        bool reloaded = false;
    };

    /// Starts to load the input, if the options name one.
    explicit Source(const StageOptions& options);

    /// Loads another input. An .hdr image lights the present one instead.
    void open(const std::filesystem::path& path, Size size);
    void reload();

    /// Call it each frame. It reloads what has changed, and puts a finished load on the stage.
    /// @throws Error if the input of the options fails its first load. Later failures become notices.
    std::optional<Arrival> update(Stage& stage, Notices& notices);

    /// Of the input on the stage. Empty if there is none.
    [[nodiscard]] const std::string& name() const { return shown_.name; }
    [[nodiscard]] std::optional<Loading::Status> status() const;

private:
    enum class Purpose : std::uint8_t { first, other, again };

    void start(Purpose purpose, InputOptions input, const CameraOptions& camera = {}, Size size = ViewOptions{}.size);

    InputOptions shown_;
    InputOptions coming_;
    Purpose purpose_ = Purpose::first;
    std::unique_ptr<Loading> loading_;
    Stopwatch since_start_;
    FileWatch files_;
    Stopwatch since_watching_;
};

}  // namespace highvane::tools::viewer
