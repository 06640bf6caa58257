// JSON in which every value knows its place, so that any complaint can name it.
// A value takes 16 bytes and no allocation of its own, which is what lets a world hold millions of instances.
#pragma once

#include "assets/io/disk.h"

#include <highvane/math.h>

#include <array>
#include <deque>
#include <initializer_list>
#include <limits>
#include <optional>
#include <string>
#include <utility>

namespace highvane::files {

class JsonFile;

/// How a place leads to the member `key`: `.position`, or `["my house"]`.
std::string step_to(std::string_view key);

/// A value in a JsonFile, or the absence of one; `null` counts as absent. Asking for the wrong type throws.
class Json {
public:
    enum class Type : std::uint8_t { null, boolean, whole, real, string, array, object };
    class Children;
    template <class T>
    using Choices = std::initializer_list<std::pair<std::string_view, T>>;

    Json() = default;
    Json(const JsonFile& file, std::uint32_t index) : file_(&file), index_(index) {}

    [[nodiscard]] Type type() const;
    explicit operator bool() const { return type() != Type::null; }
    [[nodiscard]] bool is_number() const { return type() == Type::whole || type() == Type::real; }
    /// Whether the key is there, even with the value `null`.
    [[nodiscard]] bool written() const { return file_ != nullptr; }

    /// A member of an object. That of an absent object is absent.
    Json operator[](std::string_view name) const;
    /// A member that must be there.
    [[nodiscard]] Json at(std::string_view name) const;
    /// The elements of an array, or the members of an object in the file's order. An absent value has none.
    [[nodiscard]] Children items() const;
    [[nodiscard]] Children members() const;
    /// The name of a member.
    [[nodiscard]] std::string_view key() const;

    [[nodiscard]] bool boolean() const;
    [[nodiscard]] std::string_view string() const;
    /// Finite, even as a float.
    [[nodiscard]] double number() const;
    [[nodiscard]] double number(double least, double most = std::numeric_limits<double>::infinity()) const;
    [[nodiscard]] double positive() const;
    [[nodiscard]] std::uint64_t whole(std::uint64_t most = std::numeric_limits<std::uint64_t>::max()) const;
    /// Fills `out` from an array of just that length.
    void numbers(std::span<double> out) const;
    template <std::size_t count>
    [[nodiscard]] std::array<double, count> numbers() const {
        std::array<double, count> values{};
        numbers(values);
        return values;
    }

    /// These leave `out` alone if the value is absent.
    void read(bool& out) const;
    void read(std::string& out) const;
    void read(float& out) const;
    void read(float& out, double least, double most = std::numeric_limits<double>::infinity()) const;
    void read(Vec2& out) const;
    void read(Vec3& out) const;
    void read(Vec4& out) const;
    void read(Position& out) const;
    void read(Quaternion& out) const;
    template <class T>
    void read(T& out, Choices<T> choices) const {
        if (!*this) return;
        std::vector<std::string_view> names;
        for (const auto& [name, value] : choices) names.push_back(name);
        out = std::data(choices)[choose(names)].second;
    }

    /// Refuses a key that is not among `known`, suggesting the nearest, and one that is given twice.
    void allow_keys(std::span<const std::string_view> known) const;
    void allow_keys(std::initializer_list<std::string_view> known) const { allow_keys(std::span(known)); }
    /// Text that is equal for equal values.
    [[nodiscard]] std::string fingerprint() const;

    [[nodiscard]] const Path& path() const;
    /// Such as `town.world.json: instances[12].position`.
    [[nodiscard]] std::string place() const;
    template <class... Args>
    [[noreturn]] void fail(fmt::format_string<Args...> format, Args&&... args) const {
        refuse(format, fmt::make_format_args(args...));
    }
    /// Refuses `word`, which is a `kind` of name that is not among `known`.
    [[noreturn]] void fail_unknown(std::string_view kind, std::string_view word,
                                   std::span<const std::string_view> known) const;
    /// Calls `work`, and adds this place to any error from it.
    template <class Work>
    decltype(auto) blame(const Work& work) const {
        return with_place([this] { return place(); }, work);
    }

private:
    [[noreturn]] void refuse(fmt::string_view format, fmt::format_args args) const;
    [[noreturn]] void expected(std::string_view what) const;
    [[nodiscard]] Children children(Type container, std::string_view what) const;
    [[nodiscard]] std::size_t choose(std::span<const std::string_view> names) const;

    const JsonFile* file_ = nullptr;
    std::uint32_t index_ = 0;
};

class Json::Children {
public:
    struct Iterator {
        const JsonFile* file;
        std::uint32_t index;

        Json operator*() const { return {*file, index}; }
        void operator++() { ++index; }
        bool operator==(const Iterator&) const = default;
    };

    Children() = default;
    Children(const JsonFile& file, std::uint32_t first, std::uint32_t count)
        : file_(&file), first_(first), count_(count) {}

    [[nodiscard]] Iterator begin() const { return {file_, first_}; }
    [[nodiscard]] Iterator end() const { return {file_, first_ + count_}; }
    [[nodiscard]] std::size_t size() const { return count_; }
    [[nodiscard]] bool empty() const { return count_ == 0; }
    /// Absent past the end.
    Json operator[](std::size_t index) const {
        return index < count_ ? Json(*file_, first_ + static_cast<std::uint32_t>(index)) : Json();
    }

private:
    const JsonFile* file_ = nullptr;
    std::uint32_t first_ = 0;
    std::uint32_t count_ = 0;
};

/// A parsed file whose top is an object. It may have a byte order mark and comments. Any thread may read it.
class JsonFile {
public:
    JsonFile(Path path, ByteView text);
    JsonFile(const JsonFile&) = delete;
    JsonFile& operator=(const JsonFile&) = delete;
    ~JsonFile() = default;

    [[nodiscard]] Json root() const { return {*this, static_cast<std::uint32_t>(nodes_.size() - 1)}; }

private:
    friend class Json;
    class Builder;

    /// Of `strings_` for a string; of `nodes_` for an array or an object.
    struct Range {
        std::uint32_t first, count;
    };
    struct Node {
        union {
            double real;
            std::uint64_t whole;
            Range range;
        };
        std::uint32_t parent;
        std::uint32_t key : 29;  ///< Into `keys_`.
        std::uint32_t type : 3;
    };

    Path path_;
    std::deque<Node> nodes_;
    std::vector<std::string> keys_;
    std::string strings_;
};

}  // namespace highvane::files
