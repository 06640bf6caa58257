// A glTF file's JSON and the binary data behind it. Any thread may read it; data is fetched when first needed.
#pragma once

#include "assets/gltf/accessor.h"
#include "assets/io/loader.h"

namespace highvane::files {

/// An array that other parts of the file refer into by index.
class Table {
public:
    Table(const Json& owner, std::string_view name) : name_(name), items_(owner[name].items()) {}

    /// The index that `reference` holds. @throws Error if there is no such object.
    [[nodiscard]] std::size_t index(const Json& reference) const;
    Json operator[](const Json& reference) const { return items_[index(reference)]; }
    Json operator[](std::size_t index) const { return items_[index]; }
    [[nodiscard]] std::size_t size() const { return items_.size(); }

private:
    std::string_view name_;
    Json::Children items_;
};

class Document {
public:
    /// Refuses a version or a required extension that is not supported, and warns of optional ones.
    Document(const Path& path, Bytes file, Loader& loader);

    [[nodiscard]] Json root() const { return json_.root(); }
    [[nodiscard]] Table table(std::string_view name) const { return {root(), name}; }
    Loader& loader() { return *loader_; }
    Warnings& warnings() { return warnings_; }

    /// The bytes of the buffer view that `reference` names, decompressed.
    ByteView view(const Json& reference);
    /// The accessor that `reference` names, with its sparse values in place. All of it lies within its bytes.
    const Accessor& accessor(const Json& reference);
    /// The bytes of a data URI, or of the file that any other URI names. @throws Unreadable if they cannot be had.
    Bytes fetch(const Json& uri);

private:
    struct Chunks {
        ByteView json;
        std::optional<ByteView> binary;
    };
    /// Bytes that lie elsewhere, or in `owned`.
    struct Block {
        ByteView borrowed;
        Bytes owned;
        [[nodiscard]] ByteView bytes() const { return owned.empty() ? borrowed : ByteView(owned); }
    };

    static Chunks split(const Path& path, ByteView file);
    ByteView buffer(const Json& reference);
    ByteView buffer_range(const Json& range);

    Loader* loader_;
    Warnings warnings_;
    Bytes file_;
    Chunks chunks_;
    JsonFile json_;
    std::vector<Once<Block>> buffers_;
    std::vector<Once<Block>> views_;
    std::vector<Once<Accessor>> accessors_;
};

/// The extension object `name` of `owner`, which may be absent.
inline Json extension(const Json& owner, std::string_view name) {
    return owner["extensions"][name];
}

/// A name is only a label, so one that is not a string is passed over.
inline std::string name_of(const Json& owner) {
    return owner["name"].type() == Json::Type::string ? std::string(owner["name"].string()) : std::string();
}

inline std::uint64_t whole_or(const Json& json, std::uint64_t otherwise) {
    return json ? json.whole() : otherwise;
}

}  // namespace highvane::files
