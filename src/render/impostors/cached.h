// Impostors' atlases on their way from and to the cache.
#pragma once

#include "core/cache/store.h"
#include "render/tables/tables.h"

namespace highvane::render {

struct MissingAtlas {
    BlankImpostor blank;
    std::optional<caching::Key> key{};  ///< Empty without a cache.
};

/// Uploads those atlases of the fresh impostors that the cache has. @returns the others.
std::vector<MissingAtlas> load_atlases(gpu::Frame& frame, const Shot& shot, const Tables& tables);

/// It is written once the frame is complete. Its next use must be declared.
void save_atlas(gpu::Frame& frame, const gpu::Texture& atlas, const Cache& cache, const caching::Key& key);

}  // namespace highvane::render
