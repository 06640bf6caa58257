// The scenes of a budget table or a corpus, each with all that its frames depend on.
#pragma once

#include "checks/stored.h"
#include "measure/stage.h"

#include <span>
#include <string>
#include <vector>

namespace highvane::tools {

struct Pinned {
    std::string name{};
    StageOptions stage{};
    double time = 0;
};

/// Reads `scenes`, over `defaults`. They may also have `own_keys`, which are left to the caller. What `given` has from
/// the command line comes last; its size counts unless it is 0.
/// Quality settings start at those of a CPU driver on every device, so that results travel.
std::vector<Pinned> read_scenes(const StoredFile& file, std::span<const std::string_view> own_keys,
                                const StageOptions& given);

/// Whether `given` would make a scene other than its file says.
bool overrides_scenes(const StageOptions& given);

/// Those that `only` names, or all if it is empty. @throws Error for an unknown name.
std::vector<Pinned> chosen_from(std::vector<Pinned> scenes, std::span<const std::string> only);

}  // namespace highvane::tools
