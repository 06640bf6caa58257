// What the files of one load share: where they may read, how much they may unpack, and the images decoded so far.
#pragma once

#include "assets/io/json.h"
#include "assets/io/parallel.h"

#include <highvane/image.h>

#include <map>
#include <set>

namespace highvane::files {

/// What had to be worked around in one file. Any thread may add to it.
class Warnings {
public:
    void add(const Json& place, std::string_view text) { add(fmt::format("{}: {}", place.place(), text)); }
    void add(std::string line);
    /// Sorted, so that timing does not show, and cut to a number that can be read.
    [[nodiscard]] std::vector<std::string> lines(const Path& file) const;

private:
    std::mutex mutex_;
    std::set<std::string> lines_;
};

/// Any thread may call it.
class Loader {
public:
    explicit Loader(const std::optional<Path>& root, std::uint64_t budget = max_decoded_bytes);

    /// Refuses a path that leads out of the root. The error names the path.
    void confine(const Path& path) const;
    /// The file that `name`, which was written at `place`, refers to. It need not exist.
    /// @throws Error if the file of `place` may not refer to it.
    [[nodiscard]] Path resolve(const Json& place, std::string name) const;

    /// Equal bytes give the same image, and are decoded once.
    SharedImage image(Bytes encoded);
    /// Errors name the file.
    SharedImage image(const Path& path);

    Budget& budget() { return budget_; }
    void spend(const Json& place, std::uint64_t bytes) {
        place.blame([&] { budget_.spend(bytes); });
    }

private:
    /// Different images nearly always differ in length, so this finds one without hashing or reading it.
    struct ShortestFirst {
        bool operator()(const Bytes& a, const Bytes& b) const {
            return a.size() != b.size() ? a.size() < b.size() : as_text(a) < as_text(b);
        }
    };

    std::optional<Path> root_;
    Budget budget_;
    std::mutex mutex_;
    std::map<Bytes, Once<SharedImage>, ShortestFirst> images_;
};

/// What `load` returns; or if that is missing or broken, null and a warning.
SharedImage texture_or_warning(Warnings& warnings, const std::function<SharedImage()>& load);

/// @throws Unreadable for a cube map, which no material can use.
SharedImage expect_flat(SharedImage image);

/// Absolute, and with links followed as far as the path exists: the same for all names of a file.
Path real_path(const Path& path);

/// Refuses a world file or a sidecar of another version than ours.
void check_format_version(const Json& root);

}  // namespace highvane::files
