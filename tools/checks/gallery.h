// Draws one picture of each of many scenes into a folder, in one process or in several.
#pragma once

#include "checks/pinned.h"
#include "cli/commands.h"

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace highvane::tools {

/// What came of one scene. It holds no time, so that it is the same however the work was spread.
struct Drawing {
    std::string name{};
    std::string error{};  ///< With one, there is no picture.
    std::string device{};
    std::vector<std::string> warnings{};
    std::vector<std::string> validation{};
    std::uint64_t instances = 0;
    Counters counters{};  ///< Only the draw calls, the triangles and the instances drawn.
};

class Gallery {
public:
    /// @throws Error if the folder cannot be made.
    Gallery(std::string job, std::vector<Pinned> scenes, Spread spread);

    /// Draws all scenes, or the shard's, or reads what all shards drew. One that fails does not stop the rest.
    /// @throws Error if there is no device, or a shard has not finished.
    std::vector<Drawing> collect();
    /// After the summary is written: the shards' lists go, so that a later merge cannot take them for new ones.
    void finish() const;

    /// Whether it covers all scenes, and so may write the summary.
    [[nodiscard]] bool whole() const { return !spread_.shard; }
    [[nodiscard]] std::filesystem::path path(const std::string& name) const { return spread_.folder / name; }
    [[nodiscard]] std::filesystem::path picture_of(const std::string& scene) const {
        return path("pictures/" + scene + ".png");
    }

private:
    [[nodiscard]] std::vector<Drawing> draw(const Shard& shard) const;
    [[nodiscard]] std::vector<Drawing> merge(std::uint32_t count) const;
    [[nodiscard]] std::filesystem::path list_of(const Shard& shard) const;
    [[nodiscard]] std::string checksum() const;

    std::string job_;
    std::vector<Pinned> scenes_;
    Spread spread_;
};

}  // namespace highvane::tools
