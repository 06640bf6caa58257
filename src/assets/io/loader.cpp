#include "assets/io/loader.h"

#include "assets/image/decode.h"

#include <oneapi/tbb/task_arena.h>

#include <algorithm>

namespace highvane::files {
namespace {

constexpr auto content_endings =
    std::to_array<std::string_view>({".gltf", ".glb", ".world.json", ".bin", ".glbin", ".glbuf", ".png", ".jpg",
                                     ".jpeg", ".webp", ".hdr", ".ktx", ".ktx2", ".dds"});

bool is_within(const Path& path, const Path& folder) {
    const Path relative = path.lexically_relative(folder);
    return !relative.empty() && *relative.begin() != "..";
}

/// Also true of a network share. One letter before a colon is a drive.
bool is_url(std::string_view name) {
    const std::size_t colon = name.find(':');
    return name.starts_with("//") ||
           (colon != std::string_view::npos && colon > 1 && name.substr(colon).starts_with(":/"));
}

}  // namespace

void Warnings::add(std::string line) {
    const std::scoped_lock lock(mutex_);
    lines_.insert(std::move(line));
}

std::vector<std::string> Warnings::lines(const Path& file) const {
    constexpr std::size_t most = 30;
    std::vector<std::string> lines(lines_.begin(), lines_.end());
    if (lines.size() > most + 1) {
        lines.resize(most);
        lines.push_back(fmt::format("{}: and {} more warnings", display(file), lines_.size() - most));
    }
    return lines;
}

Path Loader::real_path(const Path& path) const {
    // An archive has no links and no working folder, so a relative path stays one.
    if (options_.read) {
        const Path plain = (path.empty() ? "." : path).lexically_normal();
        return plain.has_filename() ? plain : plain.parent_path();
    }
    std::error_code error;
    Path real = std::filesystem::absolute(path.empty() ? "." : path, error);
    if (!error) real = std::filesystem::weakly_canonical(real, error);
    if (error) fail("{}: cannot reach it: {}", display(path), error.message());
    return real;
}

Loader::Loader(LoadOptions options, std::uint64_t budget) : options_(std::move(options)), budget_(budget) {
    if (!options_.root) return;
    root_ = real_path(*options_.root);
    std::error_code error;
    if (!options_.read && !std::filesystem::is_directory(*root_, error))
        fail("{}: the root is not a folder", display(*options_.root));
}

std::optional<Bytes> Loader::ask_host(const Path& path, std::uint64_t limit) {
    const std::scoped_lock lock(host_mutex_);
    std::optional<Bytes> bytes;
    // A callback that waits for oneTBB work of its own must not be given a part of this load, which needs the lock.
    tbb::this_task_arena::isolate([&] {
        if (options_.on_file) options_.on_file(path.lexically_normal());
        if (options_.read) bytes = options_.read(path.lexically_normal());
    });
    if (bytes) check_contents(path, *bytes, limit);
    return bytes;
}

Bytes Loader::read(const Path& path, std::uint64_t limit) {
    if (std::optional<Bytes> bytes = ask_host(path, limit)) return std::move(*bytes);
    if (options_.read) unreadable("{}: no such file", display(path));
    return read_file(path, limit);
}

std::optional<Bytes> Loader::read_if_there(const Path& path, std::uint64_t limit) {
    std::optional<Bytes> bytes = ask_host(path, limit);
    std::error_code error;
    if (options_.read || !std::filesystem::exists(path, error)) return bytes;
    confine(path);
    return read_file(path, limit);
}

void Loader::confine(const Path& path) const {
    if (root_ && !is_within(real_path(path), *root_)) {
        fail("{}: it lies outside the root, {}", display(path), display(options_.read ? *options_.root : *root_));
    }
}

Path Loader::resolve(const Json& place, std::string name) const {
    std::ranges::replace(name, '\\', '/');
    if (is_url(name)) place.fail("{} is a URL, and only local files are read", quote(name));
    if (name.empty()) place.fail("the file name is empty");
    if (std::ranges::any_of(name, [](unsigned char letter) { return letter < ' '; })) {
        unreadable(R"({}: {} holds a control character; in JSON, a backslash is written \\)", place.place(),
                   quote(name));
    }
    const Path folder = place.path().parent_path();
    return place.blame([&] {
        Path path = folder / std::u8string(name.begin(), name.end());
        confine(path);
        const Path real = real_path(path);
        if (is_within(real, real_path(folder))) return path;
        if (std::ranges::none_of(content_endings, [&](std::string_view ending) { return has_ending(real, ending); })) {
            fail("{} leads out of this file's folder, where only models, buffers and images may be read", quote(name));
        }
        return path;
    });
}

SharedImage Loader::image(Bytes encoded) {
    std::unique_lock lock(mutex_);
    auto& [bytes, image] = *images_.try_emplace(std::move(encoded)).first;
    lock.unlock();
    const ByteView view = bytes;
    return image.get([&] { return std::make_shared<const Image>(decode_image(view, budget_, options_.cache)); });
}

SharedImage Loader::image(const Path& path) {
    Bytes encoded = read(path);
    return with_place([&] { return display(path); }, [&] { return image(std::move(encoded)); });
}

Heightmap Loader::heightmap(const Path& path) {
    const Bytes encoded = read(path);
    return with_place([&] { return display(path); }, [&] { return decode_heightmap(encoded, budget_); });
}

SharedImage texture_or_warning(Warnings& warnings, const std::function<SharedImage()>& load) {
    try {
        return load();
    } catch (const Unreadable& error) {
        warnings.add(fmt::format("{}; a neutral texture is used", error.what()));
        return nullptr;
    }
}

SharedImage expect_flat(SharedImage image) {
    if (image->faces != 1) unreadable("it is a cube map");
    return image;
}

void check_format_version(const Json& root) {
    const Json version = root["highvane"];
    if (!version) root.fail(R"(the format version is missing; add "highvane": 1)");
    if (version.number() != 1) version.fail("version {} is not known; this build reads version 1", version.number());
}

}  // namespace highvane::files
