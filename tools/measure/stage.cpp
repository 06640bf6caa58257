#include "measure/stage.h"

#include <future>

namespace highvane::tools {

Settings configured(Settings settings, const StageOptions& options) {
    settings.apply(options.preset.value_or(Preset::standard));
    for (const auto& [name, value] : options.settings) settings.set(name, value);
    return settings;
}

Stage Stage::open(const StageOptions& options, const Warn& warn) {
    configured({}, options);  // A misspelt setting should not wait for a long load.
    auto renderer = std::async(std::launch::async, [&] { return Renderer(options.renderer); });
    Subject subject = load_subject(options.input, options.camera, options.view.size, warn);
    Stage stage(renderer.get(), options);
    stage.warn = warn;
    stage.show(std::move(subject));
    return stage;
}

Stage::Stage(Renderer renderer, const StageOptions& options)
    : renderer_(std::move(renderer)),
      view_(renderer_.create_view(options.view)),
      device_defaults_(renderer_.settings()),
      cache_(options.renderer.cache),
      since_start_(options.since_start) {
    renderer_.settings() = configured(device_defaults_, options);
}

void Stage::reset(const StageOptions& options) {
    view_ = renderer_.create_view(options.view);
    renderer_.settings() = configured(device_defaults_, options);
}

void Stage::show(Subject subject) {
    renderer_.prepare(subject.scene, view_);
    renderer_.wait();
    subject_ = std::move(subject);
    load_ms_ = since_start_.milliseconds();
    first_frame_ms_.reset();
    peak_device_bytes_ = dropped_bytes_ = 0;
}

FrameSample Stage::draw(double time) {
    const Stopwatch since_updates;
    return draw(subject_.camera.at(time), time, {}, since_updates);
}

FrameSample Stage::draw(const Camera& camera, double time, const FrameExtras& extras, const Stopwatch& since_updates) {
    if (streaming == Streaming::live) {
        subject_.streamer.update(subject_.scene, eye_of(extras.culling_camera.value_or(camera)), renderer_.settings());
    } else {
        subject_.streamer.settle(subject_.scene, eye_of(camera));
    }
    for (const std::string& line : subject_.streamer.take_warnings()) warn(line);
    const double update_ms = since_updates.milliseconds();
    const double start_ms = since_start_.milliseconds() - update_ms;
    renderer_.render(subject_.scene, view_, camera, time, extras);
    peak_device_bytes_ = std::max(peak_device_bytes_, renderer_.device_memory());
    renderer_.wait();
    const double frame_ms = since_updates.milliseconds();

    if (!first_frame_ms_) first_frame_ms_ = frame_ms;
    FrameStatistics statistics = view_.statistics();
    dropped_bytes_ = std::max(dropped_bytes_, statistics.dropped_bytes);
    return {frame_ms, update_ms + statistics.cpu_ms, std::move(statistics), 0, start_ms};
}

FrameSample Stage::draw_timed(double time) {
    streaming = time > 0 ? Streaming::live : Streaming::waiting;
    FrameSample sample = draw(time);
    streaming = Streaming::waiting;
    return sample;
}

Report Stage::report(std::span<const Trial> trials) {
    return {.device = renderer_.device().name,
            .size = view_.size(),
            .settings = renderer_.settings(),
            .load_ms = load_ms_,
            .first_frame_ms = first_frame_ms_.value_or(0),
            .peak_resident_bytes = peak_resident_bytes(),
            .device_bytes = renderer_.device_memory(),
            .peak_device_bytes = peak_device_bytes_,
            .dropped_bytes = dropped_bytes_,
            .summary = summarize(trials),
            .cache = cache_ ? std::optional(cache_.statistics()) : std::nullopt};
}

}  // namespace highvane::tools
