#include "viewer/loading.h"

#include <highvane/error.h>

#include <fmt/format.h>

namespace highvane::tools::viewer {

Loading::Loading(InputOptions input, const CameraOptions& camera, Size size)
    : result_(std::async(std::launch::async, &Loading::load, this, std::move(input), camera, size)) {}

Loading::Status Loading::status() const {
    const std::scoped_lock lock(mutex_);
    return status_;
}

std::optional<Loading::Result> Loading::take() {
    if (result_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return {};
    return result_.get();
}

Loading::Result Loading::load(InputOptions input, const CameraOptions& camera, Size size) {
    Result result;
    input.load.on_file = [&](const std::filesystem::path& path) {
        result.files.add(path);
        tell({fmt::format("Reading {}", path.filename().string())});
    };
    try {
        result.subject = load_subject(
            input, camera, size, [&](const std::string& warning) { result.warnings.push_back(warning); },
            [&](float share) { tell({"Preparing meshes and images", share}); });
        result.bounds = bounds_during(result.subject.scene, result.subject.motion);
    } catch (...) {
        result.failure = std::current_exception();
    }
    return result;
}

void Loading::tell(Status status) {
    if (abandoned_) throw Error("the load was abandoned");
    const std::scoped_lock lock(mutex_);
    status_ = std::move(status);
}

}  // namespace highvane::tools::viewer
