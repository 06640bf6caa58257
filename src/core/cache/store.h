// The entries of a cache: one file each, named by a hash of all that the result depends on.
//
// A file is the result's bytes, and then a hash of the key and those. It is written under another name and renamed, so
// readers need no lock. Its time says when it was last used.
#pragma once

#include <highvane/cache.h>

#include "core/cache/layout.h"

#include <functional>
#include <mutex>
#include <string>

namespace highvane::caching {

/// A hash of the compiled library, which the build makes.
extern const char* const build_stamp;

using Digest = std::array<std::uint64_t, 2>;
Digest digest_of(const Pieces& pieces);

enum class Kind : std::uint8_t { image, mesh, mips, impostor };

struct Key {
    Kind kind;
    Digest digest;
};

/// Any thread may call it.
class Store {
public:
    /// Stores of different versions can share a folder, and share no entry.
    Store(std::filesystem::path folder, std::uint64_t most_bytes, std::string version)
        : folder_(std::move(folder)), most_bytes_(most_bytes), version_(std::move(version)) {}

    /// Null for a cache that keeps nothing.
    static Store* of(const Cache& cache) { return cache.store_.get(); }

    /// `inputs` must be all that the result depends on, besides the library's code.
    template <class... Inputs>
    [[nodiscard]] Key key(Kind kind, const Inputs&... inputs) const {
        return {kind, digest_of(Pieces(version_, kind, inputs...))};
    }

    /// False for a miss, which may leave anything in `value`. `is_sound` is asked last, and must check whatever users
    /// of the value rely on to stay within bounds.
    template <class T>
    [[nodiscard]] bool load(const Key& key, T& value, const std::function<bool()>& is_sound) {
        return read(key, [&](Reader& reader) { return reader.read(value); }, is_sound);
    }
    void save(const Key& key, const Pieces& value);

    /// What is stored under `key`, or else what `make` returns, which is then stored.
    template <class Make, class IsSound>
    auto get(const Key& key, const Make& make, const IsSound& is_sound) {
        decltype(make()) value;
        if (load(key, value, [&] { return is_sound(value); })) return value;
        value = make();
        save(key, Pieces(value));
        return value;
    }

    [[nodiscard]] CacheStatistics statistics() const;

private:
    [[nodiscard]] std::filesystem::path path_of(const Digest& key, std::string_view suffix = {}) const;
    bool read(const Key& key, const std::function<bool(Reader&)>& read_value, const std::function<bool()>& is_sound);
    bool write(const Digest& key, const Pieces& value);
    bool make_room(std::uint64_t bytes);
    void survey(std::uint64_t bytes_to_come);
    void count(std::uint64_t& counter);

    std::filesystem::path folder_;
    std::uint64_t most_bytes_;
    std::string version_;

    std::mutex writing_;
    std::uint64_t room_ = 0;  ///< What may still be written before the folder is surveyed again.

    mutable std::mutex counting_;
    CacheStatistics statistics_;
};

}  // namespace highvane::caching
