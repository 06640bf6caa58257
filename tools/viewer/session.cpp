#include "viewer/session.h"

#include <highvane/error.h>

#include "cli/json.h"
#include "cli/output.h"
#include "viewer/outlines.h"
#include "viewer/setting_values.h"

#include <fmt/format.h>

#include <algorithm>

namespace highvane::tools::viewer {
namespace {

/// "town" for both demo:town and maps/town.world.json.
std::string short_name(const std::string& input) {
    const std::string file = std::filesystem::path(input).filename().string();
    const std::string name = file.substr(file.find(':') + 1);
    return name.empty() || name.starts_with('.') ? "highvane" : name.substr(0, name.find('.'));
}

/// The options that give `render` this camera.
std::string options_for(const Camera& camera) {
    const auto text = [](const Position& at) { return fmt::format("{:.9g},{:.9g},{:.9g}", at.x, at.y, at.z); };
    return fmt::format("--eye {} --target {}{}", text(camera.position), text(camera.target),
                       camera.height ? "" : fmt::format(" --fov {:g}", camera.fov));
}

}  // namespace

Session::Session(const ViewCommand& command, const RendererOptions& renderer)
    : source(command.stage),
      stage(Renderer(renderer), command.stage),
      timeline{.time = command.time.value_or(0), .playing = !command.time},
      folder_(command.folder) {
    stage.streaming = Streaming::live;
    stage.warn = [this](const std::string& line) { notices.warn(line); };
    stage.subject().scene.set_lighting({.background = {0.05F, 0.06F, 0.08F}});
}

bool Session::take_load() {
    const bool had_input = !source.name().empty();
    const std::optional<Source::Arrival> arrival = source.update(stage, notices);
    if (!arrival) return false;
    selection.reset();
    if (arrival->reloaded) {
        pilot.set_bounds(arrival->bounds);
        return true;
    }
    if (recorder) toggle_recording();
    if (had_input || timeline.playing) timeline.time = 0;
    const Subject& subject = stage.subject();
    pilot.start(subject.camera, arrival->bounds);
    next_camera_ =
        std::ranges::find(subject.cameras, subject.camera.name, &CameraPath::name) - subject.cameras.begin() + 1;
    frozen.reset();
    return true;
}

void Session::advance(double seconds) {
    if (timeline.playing) timeline.time += seconds * timeline.speed;
    pilot.advance(timeline.time);
    if (recorder) recorder->add(pilot.camera(), seconds);
}

FrameSample Session::draw(const Stopwatch& since_updates) {
    pilot.advance(timeline.time);
    std::vector<DebugLine> lines;
    if (frozen) lines = frustum_lines(*frozen, stage.view().size(), pilot.bounds());
    if (selection && hud_shown && !photographing_)
        std::ranges::copy(selection_lines(stage.subject().scene, *selection, timeline.time), std::back_inserter(lines));
    const std::vector<RegionId> streamed = stage.subject().streamer.regions();
    FrameSample sample =
        stage.draw(pilot.camera(), timeline.time, {.lines = lines, .culling_camera = frozen}, since_updates);
    // What is selected may have retired with its world.
    if (selection && selection->hit.instance && streamed != stage.subject().streamer.regions() &&
        std::ranges::count(instances_now(stage.subject()), selection->hit.instance) == 0)
        selection.reset();
    return sample;
}

std::optional<RayHit> Session::hit_at(Vec2 point) {
    const Camera& camera = pilot.camera();
    return stage.subject().scene.cast_ray(
        {.ray = camera.ray_through(point, stage.view().size()), .layers = camera.layers, .time = timeline.time});
}

void Session::identify(Vec2 point) {
    const std::optional<RayHit> hit = hit_at({point.x + 0.5F, point.y + 0.5F});
    selection = hit ? std::optional(selection_of(stage.subject(), *hit)) : std::nullopt;
    Notices::log(fmt::format("picked {}", selection ? facts_text(*selection) : "nothing"));
}

void Session::dismiss() {
    notices.dismiss();
    selection.reset();
}

void Session::switch_mode() {
    const bool orbit = pilot.mode == Pilot::Mode::fly;
    pilot.mode = orbit ? Pilot::Mode::orbit : Pilot::Mode::fly;
    // After a flight the target is a point in the air, and what is in sight makes a better centre.
    const auto [width, height] = stage.view().size();
    const Vec2 middle{static_cast<float>(width) / 2, static_cast<float>(height) / 2};
    if (const auto hit = orbit ? hit_at(middle) : std::nullopt) pilot.look_at(hit->position);
    notices.tell(orbit ? "orbiting" : "flying");
}

void Session::frame_all() {
    pilot.follow(framing_camera(pilot.bounds(), stage.view().size(), {}));
    pilot.mode = Pilot::Mode::orbit;
}

void Session::face_selection() {
    if (!selection) return notices.tell("nothing is selected; click on something first");
    pilot.look_at(selection->hit.position);
    pilot.mode = Pilot::Mode::orbit;
}

void Session::follow_camera(std::size_t index) {
    const CameraPath& path = stage.subject().cameras[index];
    pilot.follow(path);
    next_camera_ = index + 1;
    if (path.duration() > 0) timeline.time = 0;
    notices.tell(fmt::format(R"(camera "{}")", path.name));
}

void Session::follow_next_camera() {
    const std::size_t count = stage.subject().cameras.size();
    if (count == 0) return notices.tell("the input has no camera");
    follow_camera(next_camera_ < count ? next_camera_ : 0);
}

double Session::loop_length() {
    if (pilot.path() && pilot.path()->duration() > 0) return pilot.path()->duration();
    const std::optional<Performer> one = performer();
    return one ? length_of(stage.subject().scene.clip(one->clips[one->playing])) : stage.subject().motion;
}

void Session::toggle_playing() {
    timeline.playing = !timeline.playing;
    Notices::log(fmt::format("{} at {:.3f} s", timeline.playing ? "playing" : "paused", timeline.time));
}

void Session::seek(double time) {
    timeline.time = std::max(time, 0.0);
    timeline.playing = false;
}

std::optional<Performer> Session::performer() {
    const Subject& subject = stage.subject();
    if (selection ? !selection->hit.instance : subject.instances.size() != 1) return {};
    const Instance& instance = subject.scene.instance(selection ? selection->hit.instance : subject.instances.front());
    if (!instance.pose || !instance.model) return {};
    const std::vector<Playback>& playing = subject.scene.pose(instance.pose).clips;
    const std::vector<ClipId>& clips = subject.scene.model(instance.model).clips;
    const auto clip = playing.empty() ? clips.end() : std::ranges::find(clips, playing.back().clip);
    if (clip == clips.end()) return {};
    return Performer{instance.pose, clips, static_cast<std::size_t>(clip - clips.begin())};
}

void Session::play_clip(std::size_t index) {
    const Performer one = performer().value();
    Scene& scene = stage.subject().scene;
    Pose pose = scene.pose(one.pose);
    pose.clips = {{.clip = one.clips[index]}};
    scene.set_pose(one.pose, pose);
    notices.tell(fmt::format(R"(clip "{}")", scene.clip(one.clips[index]).name));
}

void Session::play_next_clip() {
    const std::optional<Performer> one = performer();
    if (!one) return notices.tell("click on something that plays a clip first");
    play_clip((one->playing + 1) % one->clips.size());
}

void Session::set(std::string_view name, std::string_view value) {
    stage.renderer().settings().set(name, value);
    Notices::log(fmt::format("set {}={}", name, value));
}

void Session::apply_preset(std::string_view name) {
    stage.renderer().settings().apply(preset_named(name));
    notices.tell(fmt::format("preset {}", name));
}

void Session::show_next_debug_view() {
    constexpr std::string_view name = "debug_view";
    const Choices views = std::get<Choices>(values_of(*std::ranges::find(setting_table(), name, &SettingInfo::name)));
    const auto index = std::ranges::find(views, stage.renderer().settings().get(name)) - views.begin();
    set(name, views[(index + 1) % views.size()]);
}

void Session::toggle_freeze() {
    frozen = frozen ? std::nullopt : std::optional(pilot.camera());
    notices.tell(frozen ? "culling is frozen; move away to see what was drawn" : "culling follows the camera");
}

std::optional<std::string> Session::save(std::string_view suffix, std::string_view extension,
                                         const std::function<void(const std::filesystem::path&)>& write) {
    try {
        return write_new_file(folder_ / (short_name(source.name()) += suffix), extension, write).string();
    } catch (const Error& error) {
        notices.fail(error.what());
        return {};
    }
}

void Session::save_screenshot() {
    photographing_ = true;
    draw({});
    photographing_ = false;
    const Image picture = stage.view().read_color();
    if (const auto file = save("", ".png", [&](const auto& path) { save_png(picture, path); }))
        notices.tell(fmt::format("saved {} at --time {:g} {}", *file, timeline.time, options_for(pilot.camera())));
}

void Session::toggle_recording() {
    if (!recorder) {
        recorder.emplace(pilot.camera());
        return notices.tell("recording the camera's path");
    }
    const CameraPath& flown = recorder->path();
    const auto file =
        save("-path", ".world.json", [&](const auto& path) { write_file(path, camera_world_json(flown)); });
    if (!file) return;  // It goes on recording, so that another try can save it.
    notices.tell(fmt::format("saved {} with {} keys over {:.1f} s", *file, flown.keys.size(), flown.duration()));
    stage.subject().cameras.push_back(flown);
    recorder.reset();
}

}  // namespace highvane::tools::viewer
