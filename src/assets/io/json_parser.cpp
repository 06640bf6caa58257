// The one file that includes the JSON library, which is slow to compile.
#include "assets/io/json.h"

#include <nlohmann/json.hpp>

#include <unordered_map>

namespace highvane::files {

/// Takes the parser's events. Values wait on a stack until their container closes, so that siblings lie side by side.
class JsonFile::Builder {
public:
    explicit Builder(JsonFile& file) : file_(&file) {}

    bool null() { return push(Json::Type::null, {}); }
    bool boolean(bool value) { return push(Json::Type::boolean, {.whole = value ? 1U : 0U}); }
    bool number_unsigned(std::uint64_t value) { return push(Json::Type::whole, {.whole = value}); }
    bool number_integer(std::int64_t value) { return push(Json::Type::real, {.real = static_cast<double>(value)}); }
    bool number_float(double value, const std::string& /*text*/) { return push(Json::Type::real, {.real = value}); }
    static bool binary(nlohmann::json::binary_t& /*value*/) { return false; }

    bool string(std::string& value) {
        const Range range{narrow(file_->strings_.size()), narrow(value.size())};
        file_->strings_ += value;
        return push(Json::Type::string, {.range = range});
    }
    bool key(std::string& name) {
        const auto [entry, is_new] = key_indices_.try_emplace(name, narrow(file_->keys_.size()));
        if (is_new) file_->keys_.push_back(name);
        key_ = entry->second;
        return true;
    }

    bool start_object(std::size_t /*count*/) { return open(Json::Type::object); }
    bool start_array(std::size_t /*count*/) { return open(Json::Type::array); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    /// The library's message holds its own error number and all the text of the bad token, which are left out.
    [[noreturn]] bool parse_error(std::size_t offset, const std::string& /*token*/, const std::exception& error) const {
        std::string_view message = error.what();
        message = message.substr(0, std::min(message.find("; last read"), message.find(" parsing '")));
        const std::size_t line = message.find("line ");
        if (line == std::string_view::npos) fail("byte {}: the number is too large{}", offset, whereabouts());
        fail("{}{}", message.substr(line), whereabouts());
    }

    void finish() { store(waiting_.front()); }

private:
    static std::uint32_t narrow(std::size_t value) { return static_cast<std::uint32_t>(value); }

    /// The innermost open container and the nearest name so far, since a column says little in a generated file.
    [[nodiscard]] std::string whereabouts() const {
        std::string steps;
        std::string name;
        for (std::size_t depth = 0; depth < open_.size(); ++depth) {
            const bool is_innermost = depth + 1 == open_.size();
            const std::size_t first = open_[depth] + 1;
            const std::size_t end = is_innermost ? waiting_.size() : open_[depth + 1];
            if (static_cast<Json::Type>(waiting_[open_[depth]].type) == Json::Type::array) {
                if (!is_innermost) steps += fmt::format("[{}]", end - first);
                continue;
            }
            if (!is_innermost) steps += step_to(file_->keys_[waiting_[end].key]);
            for (const Node& member : std::span(waiting_).subspan(first, end - first)) {
                if (static_cast<Json::Type>(member.type) != Json::Type::string || file_->keys_[member.key] != "name")
                    continue;
                name = ", named " + quote(file_->strings_.substr(member.range.first, member.range.count));
            }
        }
        return steps.empty() ? "" : fmt::format(" (in {}{})", steps.substr(steps.starts_with('.') ? 1 : 0), name);
    }

    bool push(Json::Type type, Node node) {
        if (++value_count_ > max_json_values) fail("it holds more than the limit of {} values", max_json_values);
        node.type = static_cast<std::uint32_t>(type) & 7U;
        node.key = key_ & 0x1FFF'FFFFU;
        waiting_.push_back(node);
        return true;
    }
    bool open(Json::Type type) {
        if (open_.size() == max_json_depth) fail("values nest deeper than the limit of {}", max_json_depth);
        open_.push_back(waiting_.size());
        return push(type, {});
    }
    bool close() {
        const std::size_t first = open_.back() + 1;
        open_.pop_back();
        waiting_[first - 1].range = {narrow(file_->nodes_.size()), narrow(waiting_.size() - first)};
        for (const Node& child : std::span(waiting_).subspan(first)) store(child);
        waiting_.resize(first);
        return true;
    }
    void store(const Node& node) {
        if (static_cast<Json::Type>(node.type) >= Json::Type::array) {
            auto child = file_->nodes_.begin() + node.range.first;
            const std::uint32_t index = narrow(file_->nodes_.size());
            for (std::uint32_t i = 0; i < node.range.count; ++i) (child++)->parent = index;
        }
        file_->nodes_.push_back(node);
    }

    JsonFile* file_;
    std::vector<Node> waiting_;
    std::vector<std::size_t> open_;
    std::unordered_map<std::string, std::uint32_t> key_indices_;
    std::uint32_t key_ = 0;
    std::uint64_t value_count_ = 0;
};

JsonFile::JsonFile(Path path, ByteView text) : path_(std::move(path)) {
    const auto parse = [&] {
        if (text.size() > max_json_bytes) fail("its JSON is past the limit of {} MiB", max_json_bytes / mebibyte);
        if (as_text(text).starts_with("\xFF\xFE") || as_text(text).starts_with("\xFE\xFF")) {
            fail("the text is UTF-16; save it as UTF-8");
        }
        Builder builder(*this);
        const std::string_view letters = as_text(text);
        nlohmann::json::sax_parse(letters.begin(), letters.end(), &builder, nlohmann::json::input_format_t::json,
                                  /*strict=*/true, /*ignore_comments=*/true);
        builder.finish();
        if (root().type() != Json::Type::object) fail("expected a JSON object, in braces");
    };
    with_place([&] { return display(path_); }, parse);
}

}  // namespace highvane::files
