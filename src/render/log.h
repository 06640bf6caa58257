// Where a renderer's messages go: to the host's callback, or else into lists that wait to be taken.
#pragma once

#include <highvane/renderer.h>

#include <mutex>

namespace highvane::render {

/// Any thread may call it, since drivers report from their own.
class Log {
public:
    explicit Log(std::function<void(LogLevel, std::string_view)> callback) : callback_(std::move(callback)) {}

    void add(LogLevel level, std::string message);
    std::vector<std::string> take(LogLevel level);

private:
    std::mutex mutex_;
    std::function<void(LogLevel, std::string_view)> callback_;
    std::array<std::vector<std::string>, 3> unread_;
};

}  // namespace highvane::render
