// Loading on all cores, with results that do not depend on timing.
#pragma once

#include <cstddef>
#include <functional>
#include <mutex>
#include <optional>

namespace highvane::files {

/// Calls `work` for each index below `count`. If calls throw, what the lowest index threw is thrown on.
void for_each_index(std::size_t count, const std::function<void(std::size_t)>& work);

/// A value that the first thread to need it makes. `make` holds a lock, so it must not call `for_each_index`.
template <class T>
class Once {
public:
    template <class Make>
    const T& get(const Make& make) {
        const std::scoped_lock lock(mutex_);
        if (!value_) value_.emplace(make());
        return *value_;
    }

private:
    std::mutex mutex_;
    std::optional<T> value_;
};

}  // namespace highvane::files
