#include "assets/io/disk.h"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <random>
#include <system_error>

namespace highvane::files {
namespace {

namespace fs = std::filesystem;

std::string last_system_error() {
    return std::generic_category().message(errno);
}

bool write_stream(const Path& path, ByteView bytes) {
    std::ofstream stream(path, std::ios::binary);
    stream << as_text(bytes);
    stream.close();
    return stream.good();
}

void check_length(const Path& path, std::uint64_t size, std::uint64_t limit) {
    if (size > limit) fail("{}: its {} bytes are past the limit of {} MiB", display(path), size, limit / mebibyte);
    if (size == 0) unreadable("{}: the file is empty", display(path));
}

}  // namespace

std::string display(const Path& path) {
    const std::u8string letters = path.lexically_normal().u8string();
    std::string text(letters.begin(), letters.end());
    std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' '; }, '?');
    return text;
}

std::string quote(std::string_view text) {
    constexpr std::size_t longest = 200;
    return fmt::format("{:?}{}", text.substr(0, longest), text.size() > longest ? "..." : "");
}

bool has_ending(const Path& path, std::string_view ending) {
    std::string name = display(path.filename());
    for (char& letter : name) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return name.ends_with(ending);
}

Bytes read_file(const Path& path, std::uint64_t limit) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (status.type() == fs::file_type::not_found) unreadable("{}: no such file", display(path));
    if (!error && !fs::is_regular_file(status)) unreadable("{}: not a regular file", display(path));
    const std::uint64_t size = fs::file_size(path, error);
    if (error) unreadable("{}: cannot read it: {}", display(path), error.message());
    check_length(path, size, limit);

    Bytes bytes(size);
    std::ifstream stream(path, std::ios::binary);
    if (!stream.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size))) {
        unreadable("{}: cannot read it: {}", display(path), last_system_error());
    }
    check_contents(path, bytes, limit);
    return bytes;
}

void check_contents(const Path& path, ByteView bytes, std::uint64_t limit) {
    check_length(path, bytes.size(), limit);
    if (as_text(bytes).starts_with("version https://git-lfs.")) {
        unreadable("{}: this is a Git LFS pointer; `git lfs pull` fetches the file itself", display(path));
    }
}

void write_file(const Path& path, ByteView bytes) {
    std::error_code error;
    if (fs::is_other(fs::status(path, error))) {  // A pipe or a device is written to, never replaced.
        if (!write_stream(path, bytes)) fail("{}: cannot write it: {}", display(path), last_system_error());
        return;
    }
    Path target = fs::weakly_canonical(path, error);  // So that a link stays a link.
    if (error) target = path;
    const Path partial = target.parent_path() / fmt::format(".{:08x}.partial", std::random_device{}());
    std::string cause;
    if (write_stream(partial, bytes)) {
        fs::rename(partial, target, error);
        if (!error) return;
        cause = error.message();
    } else {
        cause = last_system_error();
    }
    fs::remove(partial, error);
    fail("{}: cannot write it: {}", display(path), cause);
}

}  // namespace highvane::files
