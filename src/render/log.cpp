#include "render/log.h"

#include <utility>

namespace highvane::render {

void Log::add(LogLevel level, std::string message) {
    constexpr std::size_t most_unread = 1000;
    const std::scoped_lock lock(mutex_);
    if (callback_) return callback_(level, message);
    std::vector<std::string>& unread = unread_.at(static_cast<std::size_t>(level));
    if (unread.size() < most_unread) unread.push_back(std::move(message));
}

std::vector<std::string> Log::take(LogLevel level) {
    const std::scoped_lock lock(mutex_);
    return std::exchange(unread_.at(static_cast<std::size_t>(level)), {});
}

}  // namespace highvane::render
