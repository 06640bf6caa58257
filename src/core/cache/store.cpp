#include "core/cache/store.h"

#include "core/fail.h"

#define XXH_INLINE_ALL
#ifndef NDEBUG
#define XXH_NO_INLINE_HINTS 1  // GCC cannot follow them at -Og.
#endif
#include <xxhash.h>

#include <algorithm>
#include <fstream>
#include <random>

namespace highvane {
namespace caching {
namespace {

namespace fs = std::filesystem;

/// Only files with this ending are ever deleted.
constexpr std::string_view entry_ending = ".highvane-cache";
/// Each survey makes room for this share of the limit, or for one larger entry. What other processes have written is
/// noticed at the next.
constexpr std::uint64_t surveys_a_filling = 16;

constexpr std::array lookups_by_kind{&CacheStatistics::images, &CacheStatistics::meshes, &CacheStatistics::mips,
                                     &CacheStatistics::impostors};

std::uint64_t in_whole_blocks(std::uint64_t bytes) {
    constexpr std::uint64_t block = 4096;
    return (bytes + block - 1) / block * block;
}

class Hasher {
public:
    Hasher() { XXH3_128bits_reset(&state_); }

    void add(std::span<const std::byte> bytes) { XXH3_128bits_update(&state_, bytes.data(), bytes.size()); }
    void add(const Pieces& pieces) {
        for (const std::span<const std::byte> piece : pieces.list()) add(piece);
    }
    [[nodiscard]] Digest digest() const {
        const XXH128_hash_t hash = XXH3_128bits_digest(&state_);
        return {hash.high64, hash.low64};
    }

private:
    XXH3_state_t state_{};
};

class EntryReader final : public Reader {
public:
    EntryReader(std::ifstream& file, std::uint64_t size, const Digest& key) : file_(&file), left_(size) {
        hasher_.add(Pieces(key));
    }

    /// Whether all that is left is the right checksum.
    bool ends_well() {
        const Digest expected = hasher_.digest();
        Digest checksum{};
        return read(checksum) && checksum == expected && left_ == 0;
    }

private:
    bool fill(std::span<std::byte> room) override {
        // A step is hashed while it is still in the processor's cache.
        constexpr std::size_t step = std::size_t{256} << 10U;
        if (room.size() > left_) return false;
        left_ -= room.size();
        for (std::size_t start = 0; start < room.size(); start += step) {
            const std::span<std::byte> part = room.subspan(start, std::min(step, room.size() - start));
            if (!file_->read(reinterpret_cast<char*>(part.data()), std::ssize(part))) return false;
            hasher_.add(part);
        }
        return true;
    }
    [[nodiscard]] std::uint64_t left() const override { return left_; }

    Hasher hasher_;
    std::ifstream* file_;
    std::uint64_t left_;
};

std::uint64_t size_of(const Pieces& pieces) {
    std::uint64_t size = 0;
    for (const std::span<const std::byte> piece : pieces.list()) size += piece.size();
    return size;
}

void append(std::ofstream& file, const Pieces& pieces) {
    for (const std::span<const std::byte> piece : pieces.list())
        file.write(reinterpret_cast<const char*>(piece.data()), std::ssize(piece));
}

void mark_as_used(const fs::path& path) {
    std::error_code ignored;
    fs::last_write_time(path, fs::file_time_type::clock::now(), ignored);
}

struct StoredFile {
    fs::path path;
    fs::file_time_type used;
    std::uint64_t bytes;
};

/// What a process that died left half written is among them, and so goes in its turn.
std::vector<StoredFile> least_recent_first(const fs::path& folder) {
    std::vector<StoredFile> files;
    std::error_code listing;
    for (fs::directory_iterator file(folder, listing), end; !listing && file != end; file.increment(listing)) {
        if (file->path().extension() != entry_ending) continue;
        std::error_code gone;
        const fs::file_time_type used = file->last_write_time(gone);
        const std::uint64_t size = gone ? 0 : file->file_size(gone);
        if (!gone && size > 0) files.push_back({file->path(), used, in_whole_blocks(size)});
    }
    std::ranges::sort(files, {}, &StoredFile::used);
    return files;
}

}  // namespace

Digest digest_of(const Pieces& pieces) {
    Hasher hasher;
    hasher.add(pieces);
    return hasher.digest();
}

fs::path Store::path_of(const Digest& key, std::string_view suffix) const {
    return folder_ / fmt::format("{:016x}{:016x}{}{}", key[0], key[1], suffix, entry_ending);
}

bool Store::read(const Key& key, const std::function<bool(Reader&)>& read_value,
                 const std::function<bool()>& is_sound) {
    CacheLookups& lookups = statistics_.*lookups_by_kind.at(static_cast<std::size_t>(key.kind));
    const fs::path path = path_of(key.digest);
    std::error_code error;
    std::ifstream file;
    if (fs::is_regular_file(path, error)) file.open(path, std::ios::binary | std::ios::ate);
    // Of the open file, since another may take its name at any moment.
    const std::streamoff size = file.tellg();
    if (size >= 0 && static_cast<std::uint64_t>(size) <= most_bytes_) {
        file.seekg(0);
        EntryReader reader(file, static_cast<std::uint64_t>(size), key.digest);
        if (read_value(reader) && reader.ends_well() && is_sound()) {
            mark_as_used(path);
            count(lookups.hits);
            return true;
        }
        count(statistics_.damaged);
    }
    count(lookups.misses);
    return false;
}

void Store::save(const Key& key, const Pieces& value) {
    if (!write(key.digest, value)) count(statistics_.unwritten);
}

bool Store::write(const Digest& key, const Pieces& value) {
    const std::uint64_t bytes = in_whole_blocks(size_of(value) + size_of(Pieces(key)));
    if (bytes > most_bytes_) return false;

    const std::scoped_lock lock(writing_);
    std::error_code error;
    fs::create_directories(folder_, error);
    const fs::path partial = path_of(key, fmt::format(".{:08x}", std::random_device{}()));
    // This comes first, so that a folder that is read-only is never surveyed.
    std::ofstream file(partial, std::ios::binary);
    if (!file) return false;
    const bool fits = make_room(bytes);
    if (fits) {
        Hasher checksum;
        checksum.add(Pieces(key));
        checksum.add(value);
        append(file, value);
        append(file, Pieces(checksum.digest()));
    }
    file.close();
    if (fits && file) {
        mark_as_used(partial);
        fs::rename(partial, path_of(key), error);
        if (!error) return true;
    }
    fs::remove(partial, error);
    return false;
}

bool Store::make_room(std::uint64_t bytes) {
    if (bytes > room_) survey(bytes);
    if (bytes > room_) return false;
    room_ -= bytes;
    return true;
}

void Store::survey(std::uint64_t bytes_to_come) {
    const std::uint64_t wanted = std::max(bytes_to_come, most_bytes_ / surveys_a_filling);
    const std::vector<StoredFile> files = least_recent_first(folder_);
    std::uint64_t total = 0;
    for (const StoredFile& file : files) total += file.bytes;
    for (const StoredFile& file : files) {
        if (total <= most_bytes_ - wanted) break;
        std::error_code error;
        if (fs::remove(file.path, error)) count(statistics_.evicted);
        if (!error) total -= file.bytes;
    }
    room_ = std::min(wanted, most_bytes_ - std::min(total, most_bytes_));
}

void Store::count(std::uint64_t& counter) {
    const std::scoped_lock lock(counting_);
    ++counter;
}

CacheStatistics Store::statistics() const {
    const std::scoped_lock lock(counting_);
    return statistics_;
}

}  // namespace caching

Cache::Cache(const std::filesystem::path& folder, std::uint64_t most_bytes) {
    if (folder.empty()) fail("the cache's folder has no name");
    // So that it stays where it is when the working folder changes.
    std::error_code error;
    const std::filesystem::path whole = std::filesystem::absolute(folder, error);
    store_ = std::make_shared<caching::Store>(error ? folder : whole, most_bytes, caching::build_stamp);
}

CacheStatistics Cache::statistics() const {
    return store_ ? store_->statistics() : CacheStatistics{};
}

}  // namespace highvane
