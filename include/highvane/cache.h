// A folder that keeps the results of slow work from one run to the next: decoded images, prepared meshes, mip levels
// and impostors. It changes how long a load takes, and never a picture. Without one, the library writes no file.
//
//     const highvane::Cache cache("my_game/cache");
//     highvane::Renderer renderer({.cache = cache});
//     scene.add_world(highvane::load_world("level.world.json", {.cache = cache}));
//
// Any number of threads and processes may use one folder at once. No trouble with the disk is ever an error.
#pragma once

#include <highvane/export.h>

#include <cstdint>
#include <filesystem>
#include <memory>

namespace highvane {

namespace caching {
class Store;
}

/// What is too small to be worth a file is not looked up.
struct CacheLookups {
    std::uint64_t hits = 0;
    std::uint64_t misses = 0;
    bool operator==(const CacheLookups&) const = default;
};

struct CacheStatistics {
    CacheLookups images{};  ///< Decoded from files.
    CacheLookups meshes{};
    CacheLookups mips{};  ///< All the levels of one texture.
    CacheLookups impostors{};
    std::uint64_t damaged = 0;    ///< The misses that found an entry, and could not use it.
    std::uint64_t unwritten = 0;  ///< The results that the disk refused, or that are larger than the whole cache.
    std::uint64_t evicted = 0;    ///< The entries that were deleted to make room.
};

/// Copies are one cache, which lasts as long as any of them.
class HIGHVANE_API Cache {
public:
    static constexpr std::uint64_t default_bytes = std::uint64_t{2} << 30U;

    /// Keeps nothing.
    Cache() = default;
    /// The folder is made when it is first written to. Files in it that are not entries are left alone.
    /// @throws Error if its name is empty.
    explicit Cache(const std::filesystem::path& folder, std::uint64_t most_bytes = default_bytes);

    explicit operator bool() const { return store_ != nullptr; }
    /// Since it was constructed. An impostor is written once the frame that baked it is known to be complete.
    [[nodiscard]] CacheStatistics statistics() const;

private:
    friend class caching::Store;
    std::shared_ptr<caching::Store> store_;
};

}  // namespace highvane
