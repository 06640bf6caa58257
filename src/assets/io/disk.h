// Whole files, and their names in messages.
#pragma once

#include "assets/io/bytes.h"
#include "assets/io/limits.h"

#include <filesystem>
#include <string>

namespace highvane::files {

using Path = std::filesystem::path;

/// The path in UTF-8, on one line.
std::string display(const Path& path);

/// Text from a file, in quotes, on one line and of bounded length.
std::string quote(std::string_view text);

/// Whether the file's name ends in `ending`, which is in lower case, whatever the case of the name.
bool has_ending(const Path& path, std::string_view ending);

/// Errors name the file. @throws Unreadable unless it is a regular file that can be read, Error if it is too long.
Bytes read_file(const Path& path, std::uint64_t limit = max_file_bytes);

/// Refuses bytes that cannot be a file's true contents. Errors name the file.
void check_contents(const Path& path, ByteView bytes, std::uint64_t limit);

/// The file appears whole or not at all.
void write_file(const Path& path, ByteView bytes);

/// Calls `work`, and puts what `place` returns in front of the message of any error from it.
template <class Place, class Work>
decltype(auto) with_place(const Place& place, const Work& work) {
    try {
        return work();
    } catch (const Unreadable& error) {
        unreadable("{}: {}", place(), error.what());
    } catch (const Error& error) {
        fail("{}: {}", place(), error.what());
    }
}

}  // namespace highvane::files
