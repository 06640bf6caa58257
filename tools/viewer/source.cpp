#include "viewer/source.h"

#include <fmt/format.h>

namespace highvane::tools::viewer {

Source::Source(const StageOptions& options) : shown_(options.input) {
    shown_.name.clear();
    if (!options.input.name.empty()) start(Purpose::first, options.input, options.camera, options.view.size);
}

void Source::start(Purpose purpose, InputOptions input, const CameraOptions& camera, Size size) {
    purpose_ = purpose;
    coming_ = std::move(input);
    since_start_ = {};
    loading_ = std::make_unique<Loading>(coming_, camera, size);
}

void Source::open(const std::filesystem::path& path, Size size) {
    InputOptions input = shown_;
    if (path.extension() == ".hdr" && !input.name.empty()) {
        input.environment = path;
        input.environment_background = true;
        start(Purpose::again, input);
        return;
    }
    input.name = path.string();
    input.load.scene.reset();
    input.cameras.reset();
    start(Purpose::other, input, {}, size);
}

void Source::reload() {
    if (!loading_ && !shown_.name.empty()) start(Purpose::again, shown_);
}

std::optional<Source::Arrival> Source::update(Stage& stage, Notices& notices) {
    constexpr double watch_ms = 200;
    if (!loading_ && since_watching_.milliseconds() > watch_ms) {
        since_watching_ = {};
        if (files_.changed()) reload();
    }
    std::optional<Loading::Result> result = loading_ ? loading_->take() : std::nullopt;
    if (!result) return {};
    loading_.reset();

    const bool again = purpose_ == Purpose::again;
    try {
        if (result->failure) std::rethrow_exception(result->failure);
        stage.show(std::move(result->subject));
    } catch (const std::exception& error) {
        if (purpose_ == Purpose::first) throw;
        // The cure may be a change to any file of either load, or one that is still missing.
        if (again) files_.merge(result->files);
        notices.fail(error.what());
        return {};
    }
    shown_ = coming_;
    files_ = std::move(result->files);
    notices.dismiss();
    for (const std::string& warning : result->warnings) notices.warn(warning);
    notices.tell(fmt::format("{} {} in {:.1f} s", again ? "reloaded" : "loaded", shown_.name,
                             since_start_.milliseconds() / 1000));
    return Arrival{result->bounds, again};
}

std::optional<Loading::Status> Source::status() const {
    return loading_ ? std::optional(loading_->status()) : std::nullopt;
}

}  // namespace highvane::tools::viewer
