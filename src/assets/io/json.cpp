#include "assets/io/json.h"

#include "core/spelling.h"

#include <algorithm>
#include <cmath>

namespace highvane::files {
namespace {

template <std::size_t count>
std::array<float, count> floats(const Json& json) {
    std::array<float, count> values{};
    std::ranges::transform(json.numbers<count>(), values.begin(),
                           [](double value) { return static_cast<float>(value); });
    return values;
}

}  // namespace

std::string step_to(std::string_view key) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    const bool is_plain = !key.empty() && key.size() < 100 && key.find_first_not_of(letters) == std::string_view::npos;
    return is_plain ? fmt::format(".{}", key) : fmt::format("[{}]", quote(key));
}

Json::Type Json::type() const {
    return file_ == nullptr ? Type::null : static_cast<Type>(file_->nodes_[index_].type);
}

Json Json::operator[](std::string_view name) const {
    Json found;
    for (const Json member : members()) {
        if (member.key() == name) found = member;
    }
    return found;
}

Json Json::at(std::string_view name) const {
    const Json member = (*this)[name];
    if (!member) fail(R"("{}" is missing)", name);
    return member;
}

Json::Children Json::children(Type container, std::string_view what) const {
    if (!*this) return {};
    if (type() != container) expected(what);
    const auto [first, count] = file_->nodes_[index_].range;
    return {*file_, first, count};
}

Json::Children Json::items() const {
    return children(Type::array, "an array");
}

Json::Children Json::members() const {
    return children(Type::object, "an object");
}

std::string_view Json::key() const {
    return file_->keys_[file_->nodes_[index_].key];
}

bool Json::boolean() const {
    if (type() != Type::boolean) expected("true or false");
    return file_->nodes_[index_].whole != 0;
}

std::string_view Json::string() const {
    if (type() != Type::string) expected("a string");
    const auto [first, count] = file_->nodes_[index_].range;
    return std::string_view(file_->strings_).substr(first, count);
}

double Json::number() const {
    if (!is_number()) expected("a number");
    const JsonFile::Node& node = file_->nodes_[index_];
    const double value = type() == Type::whole ? static_cast<double>(node.whole) : node.real;
    // Exporters write the largest float rounded to a few digits, which may be just past it.
    constexpr double largest = std::numeric_limits<float>::max();
    if (std::abs(value) > largest * 1.001) fail("{} is too large", value);
    return std::clamp(value, -largest, largest);
}

double Json::number(double least, double most) const {
    const double value = number();
    if (value >= least && value <= most) return value;
    expected(std::isinf(most) ? fmt::format("a number of at least {}", least)
                              : fmt::format("a number from {} to {}", least, most));
}

double Json::positive() const {
    const double value = number();
    if (static_cast<float>(value) <= 0) expected("a number above 0");
    return value;
}

std::uint64_t Json::whole(std::uint64_t most) const {
    std::uint64_t value = 0;
    if (type() == Type::whole) {
        value = file_->nodes_[index_].whole;
    } else {
        const double real = type() == Type::real ? file_->nodes_[index_].real : -1;
        if (real < 0 || real >= 0x1p64 || real != std::floor(real)) expected("a whole number, 0 or more");
        value = static_cast<std::uint64_t>(real);
    }
    if (value > most) fail("{} is past the limit of {}", value, most);
    return value;
}

void Json::numbers(std::span<double> out) const {
    if (type() != Type::array || items().size() != out.size()) expected(fmt::format("{} numbers", out.size()));
    auto next = out.begin();
    for (const Json item : items()) *next++ = item.number();
}

void Json::read(bool& out) const {
    if (*this) out = boolean();
}

void Json::read(std::string& out) const {
    if (*this) out = string();
}

void Json::read(float& out) const {
    if (*this) out = static_cast<float>(number());
}

void Json::read(float& out, double least, double most) const {
    if (*this) out = static_cast<float>(number(least, most));
}

void Json::read(Vec2& out) const {
    if (*this) out = std::bit_cast<Vec2>(floats<2>(*this));
}

void Json::read(Vec3& out) const {
    if (*this) out = std::bit_cast<Vec3>(floats<3>(*this));
}

void Json::read(Vec4& out) const {
    if (*this) out = std::bit_cast<Vec4>(floats<4>(*this));
}

void Json::read(Position& out) const {
    if (*this) out = std::bit_cast<Position>(numbers<3>());
}

void Json::read(Quaternion& out) const {
    if (*this) out = std::bit_cast<Quaternion>(floats<4>(*this));
}

std::size_t Json::choose(std::span<const std::string_view> names) const {
    const auto found = std::ranges::find(names, string());
    if (found == names.end()) fail_unknown("value", string(), names);
    return found - names.begin();
}

void Json::allow_keys(std::span<const std::string_view> known) const {
    if (type() != Type::object) expected("an object");
    std::uint64_t seen = 0;  // No object has more than 64 known keys.
    for (const Json member : members()) {
        const auto found = std::ranges::find(known, member.key());
        if (found == known.end()) fail_unknown("key", member.key(), known);
        const std::uint64_t bit = std::uint64_t{1} << (found - known.begin());
        if ((seen & bit) != 0) fail(R"("{}" is given twice)", member.key());
        seen |= bit;
    }
}

std::string Json::fingerprint() const {
    if (!*this) return "null";
    if (type() == Type::string) return fmt::format("{}'{}", string().size(), string());
    if (type() == Type::boolean) return boolean() ? "true" : "false";
    if (is_number()) return fmt::to_string(number());
    std::string text = type() == Type::object ? "{" : "[";
    for (const Json child : children(type(), {})) {
        if (type() == Type::object) text += fmt::format("{}'{}", child.key().size(), child.key());
        text += child.fingerprint() + ",";
    }
    return text + "]";
}

const Path& Json::path() const {
    return file_->path_;
}

std::string Json::place() const {
    std::string steps;
    for (Json value = *this; value.index_ != file_->root().index_;) {
        const Json parent(*file_, file_->nodes_[value.index_].parent);
        if (parent.type() == Type::array) {
            steps.insert(0, fmt::format("[{}]", value.index_ - parent.items().begin().index));
        } else {
            steps.insert(0, step_to(value.key()));
        }
        value = parent;
    }
    if (steps.starts_with('.')) steps.erase(0, 1);
    return steps.empty() ? display(path()) : fmt::format("{}: {}", display(path()), steps);
}

void Json::fail_unknown(std::string_view kind, std::string_view word, std::span<const std::string_view> known) const {
    if (known.empty()) fail("unknown {} {}; there are none", kind, quote(word));
    fail("unknown {} {}; did you mean {}?", kind, quote(word), quote(nearest_word(word, known)));
}

void Json::refuse(fmt::string_view format, fmt::format_args args) const {
    throw Error(place() + ": " + fmt::vformat(format, args));
}

void Json::expected(std::string_view what) const {
    switch (type()) {
        case Type::string: fail("expected {}, not the string {}", what, quote(string()));
        case Type::array: fail("expected {}, not an array of {}", what, items().size());
        case Type::object: fail("expected {}, not an object", what);
        default: fail("expected {}, not {}", what, fingerprint());
    }
}

}  // namespace highvane::files
