// Notices when files change, appear or go, by asking the file system from time to time.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>

namespace highvane::tools::viewer {

class FileWatch {
public:
    /// Call it before the file is read, so that a change during the reading counts.
    void add(const std::filesystem::path& path);
    /// Also watches the files of `newer`, from the state in which that saw them.
    void merge(const FileWatch& newer);

    /// True once for each change, when it has stayed as it is since the last call, so that a save can finish.
    bool changed();

private:
    struct Stamp {
        std::filesystem::file_time_type written{};
        std::uintmax_t size = 0;
        bool operator==(const Stamp&) const = default;
    };
    using Stamps = std::map<std::filesystem::path, Stamp>;

    static Stamp stamp_of(const std::filesystem::path& path);

    Stamps known_;
    Stamps last_seen_;
};

}  // namespace highvane::tools::viewer
