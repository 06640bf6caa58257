// What the files of one load share: where they may read, how much they may unpack, and the images decoded so far.
#pragma once

#include "assets/io/json.h"
#include "assets/io/parallel.h"

#include <highvane/files.h>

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
    explicit Loader(LoadOptions options, std::uint64_t budget = max_decoded_bytes);

    /// From the disk, or from the host. Errors are those of `read_file`.
    Bytes read(const Path& path, std::uint64_t limit = max_file_bytes);
    /// Nothing if there is no such file. It must lie within the root.
    std::optional<Bytes> read_if_there(const Path& path, std::uint64_t limit);
    /// The same for all names of a file. On a disk: absolute, and with links followed as far as the path exists.
    [[nodiscard]] Path real_path(const Path& path) const;

    /// Refuses a path that leads out of the root. The error names the path.
    void confine(const Path& path) const;
    /// The file that `name`, which was written at `place`, refers to. It need not exist.
    /// @throws Error if the file of `place` may not refer to it.
    [[nodiscard]] Path resolve(const Json& place, std::string name) const;

    /// Equal bytes give the same image, and are decoded once.
    SharedImage image(Bytes encoded);
    /// Errors name the file.
    SharedImage image(const Path& path);

    /// Errors name the file.
    Heightmap heightmap(const Path& path);

    [[nodiscard]] const LoadOptions& options() const { return options_; }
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

    /// Tells the host of the file, and asks it for the bytes if it has them.
    std::optional<Bytes> ask_host(const Path& path, std::uint64_t limit);

    LoadOptions options_;
    std::optional<Path> root_;
    std::mutex host_mutex_;
    Budget budget_;
    std::mutex mutex_;
    std::map<Bytes, Once<SharedImage>, ShortestFirst> images_;
};

/// What `load` returns; or if that is missing or broken, null and a warning.
SharedImage texture_or_warning(Warnings& warnings, const std::function<SharedImage()>& load);

/// @throws Unreadable for a cube map, which no material can use.
SharedImage expect_flat(SharedImage image);

/// Refuses a world file or a sidecar of another version than ours.
void check_format_version(const Json& root);

}  // namespace highvane::files
