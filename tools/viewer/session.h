// The viewer's state, and all that a key or a control of the HUD can do to it. It knows neither window nor HUD.
#pragma once

#include "cli/commands.h"
#include "viewer/pilot.h"
#include "viewer/recorder.h"
#include "viewer/selection.h"
#include "viewer/source.h"

namespace highvane::tools::viewer {

struct Timeline {
    double time = 0;  ///< In seconds. It runs on past the end, so that loops of other lengths do not jump.
    float speed = 1;
    bool playing = true;
};

/// The instance whose clips the controls choose among.
struct Performer {
    PoseId pose{};
    std::vector<ClipId> clips{};
    std::size_t playing = 0;
};

class Session {
public:
    Session(const ViewCommand& command, const RendererOptions& renderer);

    Source source;
    Stage stage;
    Notices notices;
    Pilot pilot;
    Timeline timeline;
    std::optional<Selection> selection;
    std::optional<Camera> frozen;  ///< The camera that culling is frozen at.
    std::optional<Recorder> recorder;
    bool hud_shown = true;

    /// Takes in a finished load. @returns whether there was one.
    bool take_load();
    /// Moves on in time, and along the camera's path.
    void advance(double seconds);
    /// The frame's time counts from `since_updates`.
    FrameSample draw(const Stopwatch& since_updates);

    /// Selects what lies under a point of the view, given in pixels.
    void identify(Vec2 point);
    void dismiss();

    void switch_mode();
    void frame_all();
    void face_selection();
    void follow_camera(std::size_t index);
    void follow_next_camera();

    /// The seconds after which what is shown repeats, or 0 if nothing is known to move.
    double loop_length();
    void toggle_playing();
    /// Pauses there.
    void seek(double time);
    /// The selection, or else the input's only instance, if clips play on it.
    std::optional<Performer> performer();
    void play_clip(std::size_t index);
    void play_next_clip();

    void set(std::string_view name, std::string_view value);
    void apply_preset(std::string_view name);
    void show_next_debug_view();
    void toggle_freeze();

    void save_screenshot();
    /// The second call saves the path, and adds it to the cameras.
    void toggle_recording();
    /// Whether the frame that is being drawn is a screenshot.
    [[nodiscard]] bool photographing() const { return photographing_; }

private:
    [[nodiscard]] std::optional<RayHit> hit_at(Vec2 point);
    /// A failure becomes a notice, and gives nothing.
    std::optional<std::string> save(std::string_view suffix, std::string_view extension,
                                    const std::function<void(const std::filesystem::path&)>& write);

    std::filesystem::path folder_;
    std::size_t next_camera_ = 0;
    bool photographing_ = false;
};

}  // namespace highvane::tools::viewer
