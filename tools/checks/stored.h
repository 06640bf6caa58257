// The JSON files that the commands read back: budgets, corpora, ledgers and results. Each complaint names its place.
#pragma once

#include "reports/table.h"

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace highvane::tools {

/// A value in a StoredFile, or the absence of one. Asking for the wrong type throws an Error.
class Field {
public:
    Field(const Json* json, std::string file, std::string steps = {}, std::string key = {})
        : json_(json), file_(std::move(file)), steps_(std::move(steps)), key_(std::move(key)) {}

    explicit operator bool() const { return json_ != nullptr; }
    /// A member of an object. That of an absent object is absent.
    Field operator[](std::string_view key) const;
    /// The elements of an array, or the members of an object.
    [[nodiscard]] std::vector<Field> items() const;
    [[nodiscard]] std::vector<Field> members() const;
    /// The name of a member.
    [[nodiscard]] const std::string& key() const { return key_; }

    [[nodiscard]] const Json& json() const;
    [[nodiscard]] bool boolean() const;
    [[nodiscard]] std::string string() const;
    [[nodiscard]] double number(double least = 0, double most = largest) const;
    [[nodiscard]] std::uint64_t whole(double least = 0, double most = largest) const;
    /// The elements of an array of just this length.
    [[nodiscard]] std::vector<Field> tuple(std::size_t count) const;

    /// Refuses a key that is in neither list.
    void allow_keys(std::span<const std::string_view> known, std::span<const std::string_view> more = {}) const;
    [[noreturn]] void fail(std::string_view cause) const;

    static constexpr double largest = 1e15;

private:
    void expect(bool holds, std::string_view what) const;

    const Json* json_;
    std::string file_;
    std::string steps_;
    std::string key_;
};

/// Each stored format has its version under a key of its own, so that one is never taken for another.
inline constexpr int stored_version = 1;

struct StoredFile {
    /// @throws Error unless it is JSON with no key twice, and has `version_key`, if one is given, at `stored_version`.
    explicit StoredFile(std::filesystem::path file, std::string_view version_key = {});

    [[nodiscard]] Field root() const { return {&json, path.string()}; }

    std::filesystem::path path;
    Json json;
};

/// Laid out for people and for version control: whatever fits on a line gets one.
std::string stored_text(const Json& json);

/// 16 hexadecimal digits, the same on every machine. It finds accidents, and not forgeries.
std::string checksum_of(std::string_view bytes);

}  // namespace highvane::tools
