// One load of an input, on a thread of its own.
#pragma once

#include "measure/subject.h"
#include "viewer/file_watch.h"

#include <atomic>
#include <exception>
#include <future>
#include <mutex>

namespace highvane::tools::viewer {

class Loading {
public:
    struct Result {
        Subject subject{};
        Bounds bounds{};
        std::vector<std::string> warnings{};
        FileWatch files{};  ///< Those that it read or looked for, even if it failed.
        std::exception_ptr failure{};
    };

    struct Status {
        std::string step{};
        std::optional<float> share{};  ///< Not known until all files are read.
    };

    Loading(InputOptions input, const CameraOptions& camera, Size size);
    Loading(const Loading&) = delete;
    Loading& operator=(const Loading&) = delete;
    /// Stops the work at its next file, mesh or image.
    ~Loading() { abandoned_ = true; }

    [[nodiscard]] Status status() const;
    /// Gives the result once, when it is ready. It does not wait.
    std::optional<Result> take();

private:
    Result load(InputOptions input, const CameraOptions& camera, Size size);
    void tell(Status status);

    mutable std::mutex mutex_;
    Status status_{"Starting"};
    std::atomic<bool> abandoned_ = false;
    std::future<Result> result_;  ///< Last, so that its thread ends before the rest is destroyed.
};

}  // namespace highvane::tools::viewer
