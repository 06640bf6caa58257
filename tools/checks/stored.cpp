#include "checks/stored.h"

#include "measure/refuse.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <set>
#include <sstream>

namespace highvane::tools {
namespace {

std::string read_text(const std::filesystem::path& path) {
    std::error_code error;
    if (!std::filesystem::exists(path, error)) refuse("{}: no such file", path.string());
    std::ifstream file(path, std::ios::binary);
    if (!file || std::filesystem::is_directory(path, error)) refuse("{}: cannot be read", path.string());
    std::ostringstream text;
    text << file.rdbuf();
    return std::move(text).str();
}

Json parse_strictly(const std::string& text) {
    constexpr int deepest = 32;
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) refuse("the text is UTF-16; save it as UTF-8");
    // A merge of two branches easily leaves a key twice, and one of the two would be lost.
    std::vector<std::set<std::string>> keys;
    std::vector<std::string> path;
    const auto watch = [&](int depth, Json::parse_event_t event, const Json& value) {
        if (depth > deepest) refuse("values nest deeper than {}", deepest);
        if (event == Json::parse_event_t::object_start || event == Json::parse_event_t::object_end) {
            keys.resize(event == Json::parse_event_t::object_start ? keys.size() + 1 : keys.size() - 1);
            path.resize(keys.size());
        } else if (event == Json::parse_event_t::key) {
            path.back() = value.get<std::string>();
            if (!keys.back().insert(path.back()).second) refuse("{}: is given twice", fmt::join(path, "."));
        }
        return true;
    };
    try {
        return Json::parse(text, watch);
    } catch (const Json::exception& error) {
        // Without the library's own error number and the text of the bad token.
        std::string_view message = error.what();
        message = message.substr(0, message.find("; last read"));
        const std::size_t line = message.find("line ");
        refuse("{}", message.substr(line != std::string_view::npos ? line : message.find(' ') + 1));
    }
}

std::string laid_out(const Json& json, std::size_t indent) {
    if (!json.is_structured()) return json.dump(-1, ' ', false, Json::error_handler_t::replace);
    std::vector<std::string> parts;
    for (const auto& item : json.items())
        parts.push_back((json.is_object() ? laid_out(item.key(), 0) + ": " : "") + laid_out(item.value(), indent + 2));
    const std::string_view brackets = json.is_object() ? "{}" : "[]";
    constexpr std::size_t longest_line = 150;
    std::string line = fmt::format("{}{}{}", brackets[0], fmt::join(parts, ", "), brackets[1]);
    if (indent > 2 && line.size() <= longest_line && line.find('\n') == std::string::npos) return line;
    const std::string next = '\n' + std::string(indent + 2, ' ');
    return fmt::format("{}{}{}\n{}{}", brackets[0], next, fmt::join(parts, ',' + next), std::string(indent, ' '),
                       brackets[1]);
}

}  // namespace

void Field::fail(std::string_view cause) const {
    refuse("{}", printable(fmt::format("{}: {}{}{}", file_, steps_, steps_.empty() ? "" : ": ", cause)));
}

void Field::expect(bool holds, std::string_view what) const {
    constexpr std::size_t most_shown = 40;
    if (holds) return;
    fail(fmt::format(
        "expected {}, and found {}", what,
        json_->is_structured() ? std::string("an ") + json_->type_name() : json_->dump().substr(0, most_shown)));
}

const Json& Field::json() const {
    if (json_ == nullptr) fail("is missing");
    return *json_;
}

Field Field::operator[](std::string_view key) const {
    const std::string name(key);
    if (json_ != nullptr) expect(json_->is_object(), "an object, in braces");
    const Json* member = json_ != nullptr && json_->contains(name) ? &json_->at(name) : nullptr;
    return {member, file_, steps_.empty() ? name : steps_ + '.' + name, name};
}

std::vector<Field> Field::items() const {
    expect(json().is_array(), "an array, in square brackets");
    std::vector<Field> fields;
    for (const Json& item : *json_) fields.emplace_back(&item, file_, fmt::format("{}[{}]", steps_, fields.size()));
    return fields;
}

std::vector<Field> Field::members() const {
    expect(json().is_object(), "an object, in braces");
    std::vector<Field> fields;
    for (const auto& item : json_->items()) fields.push_back((*this)[item.key()]);
    return fields;
}

std::vector<Field> Field::tuple(std::size_t count) const {
    if (!json().is_array() || json_->size() != count)
        fail(fmt::format("expected {} numbers, in square brackets", count));
    return items();
}

bool Field::boolean() const {
    expect(json().is_boolean(), "true or false");
    return json_->get<bool>();
}

std::string Field::string() const {
    expect(json().is_string(), "text, in quotes");
    return json_->get<std::string>();
}

double Field::number(double least, double most) const {
    expect(json().is_number(), "a number");
    const auto value = json_->get<double>();
    expect(value >= least && value <= most, fmt::format("a number from {:g} to {:g}", least, most));
    return value;
}

std::uint64_t Field::whole(double least, double most) const {
    const double value = number(least, most);
    expect(value == std::floor(value), "a whole number");
    return static_cast<std::uint64_t>(value);
}

void Field::allow_keys(std::span<const std::string_view> known, std::span<const std::string_view> more) const {
    std::vector<std::string_view> all(known.begin(), known.end());
    all.insert(all.end(), more.begin(), more.end());
    for (const Field& member : members()) {
        if (std::ranges::count(all, member.key()) == 0)
            fail(fmt::format(R"(unknown key "{}"; there are {})", member.key(), fmt::join(all, ", ")));
    }
}

StoredFile::StoredFile(std::filesystem::path file, std::string_view version_key) : path(std::move(file)) {
    const std::string text = read_text(path);
    try {
        json = parse_strictly(text);
    } catch (const Error& error) {
        root().fail(error.what());
    }
    if (version_key.empty()) return;
    const Field version = root()[version_key];
    if (!version)
        root().fail(fmt::format(R"(it lacks "{}": {}, and so is another kind of file)", version_key, stored_version));
    if (version.whole() != stored_version)
        version.fail(fmt::format("this program reads version {}, and not {}", stored_version, version.whole()));
}

std::string stored_text(const Json& json) {
    return laid_out(json, 0) + '\n';
}

/// FNV-1a.
std::string checksum_of(std::string_view bytes) {
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const char byte : bytes) hash = (hash ^ static_cast<std::uint8_t>(byte)) * 0x100000001B3;
    return fmt::format("{:016x}", hash);
}

}  // namespace highvane::tools
