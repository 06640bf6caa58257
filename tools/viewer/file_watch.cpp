#include "viewer/file_watch.h"

#include <utility>

namespace highvane::tools::viewer {

FileWatch::Stamp FileWatch::stamp_of(const std::filesystem::path& path) {
    std::error_code missing;  // Each call then gives a value that no file has.
    return {std::filesystem::last_write_time(path, missing), std::filesystem::file_size(path, missing)};
}

void FileWatch::add(const std::filesystem::path& path) {
    known_.try_emplace(path, stamp_of(path));
}

void FileWatch::merge(const FileWatch& newer) {
    for (const auto& [path, stamp] : newer.known_) known_[path] = stamp;
}

bool FileWatch::changed() {
    Stamps now = known_;
    for (auto& [path, stamp] : now) stamp = stamp_of(path);
    const bool settled = std::exchange(last_seen_, now) == now;
    return settled && std::exchange(known_, now) != now;
}

}  // namespace highvane::tools::viewer
