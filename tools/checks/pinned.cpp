#include "checks/pinned.h"

#include "demos/demos.h"
#include "measure/refuse.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>

namespace highvane::tools {
namespace {

constexpr std::array<std::string_view, 14> scene_keys{"input",
                                                      "scene",
                                                      "camera",
                                                      "cameras",
                                                      "eye",
                                                      "target",
                                                      "fov",
                                                      "time",
                                                      "size",
                                                      "environment",
                                                      "environment_background",
                                                      "preset",
                                                      "settings",
                                                      "note"};

/// Adds the field's place to any Error from `work`.
void blame(const Field& field, const auto& work) {
    try {
        work();
    } catch (const Error& error) {
        field.fail(error.what());
    }
}

Position position_in(const Field& field) {
    const std::vector<Field> axes = field.tuple(3);
    const auto along = [&](std::size_t axis) { return axes[axis].number(-Field::largest); };
    return {along(0), along(1), along(2)};
}

void read_settings(const Field& settings, StageOptions& stage) {
    for (const Field& setting : settings.members()) {
        const Json& json = setting.json();
        std::string value = json.is_string() ? setting.string() : json.dump();
        if (json.is_boolean()) value = setting.boolean() ? "on" : "off";
        blame(setting, [&] { Settings{}.set(setting.key(), value); });
        stage.settings.emplace_back(setting.key(), value);
    }
}

void read_scene(const Field& scene, const std::filesystem::path& folder, Pinned& pinned) {
    StageOptions& stage = pinned.stage;
    const auto path_in = [&](const Field& field) {
        std::string name = field.string();
        std::ranges::replace(name, '\\', '/');
        return name.starts_with(demo_prefix) ? name : (folder / name).string();
    };
    if (const Field field = scene["input"]) stage.input.name = path_in(field);
    if (const Field field = scene["scene"]) stage.input.load.scene = field.whole();
    if (const Field field = scene["cameras"]) stage.input.cameras = path_in(field);
    if (const Field field = scene["environment"]) stage.input.environment = path_in(field);
    if (const Field field = scene["environment_background"]) stage.input.environment_background = field.boolean();
    if (const Field field = scene["camera"]) stage.camera.name = field.string();
    if (const Field field = scene["eye"]) stage.camera.eye = position_in(field);
    if (const Field field = scene["target"]) stage.camera.target = position_in(field);
    if (const Field field = scene["fov"]) stage.camera.fov = static_cast<float>(field.number(least_fov, most_fov));
    if (const Field field = scene["time"]) pinned.time = field.number(-longest_time, longest_time);
    if (const Field field = scene["size"]) {
        const auto side = [&](std::size_t index) {
            return static_cast<std::uint32_t>(field.tuple(2)[index].whole(1, max_image_side));
        };
        stage.view.size = {side(0), side(1)};
    }
    if (const Field field = scene["preset"])
        blame(field, [&, name = field.string()] { stage.preset = preset_named(name); });
    if (const Field field = scene["settings"]) read_settings(field, stage);
}

void apply_given(const StageOptions& given, StageOptions& stage) {
    const auto take = [](const auto& from, auto& into) {
        if (from) into = from;
    };
    stage.renderer = given.renderer;
    stage.input.load.root = given.input.load.root;
    if (given.view.size != Size{}) stage.view.size = given.view.size;
    take(given.camera.name, stage.camera.name);
    take(given.camera.eye, stage.camera.eye);
    take(given.camera.target, stage.camera.target);
    take(given.camera.fov, stage.camera.fov);
    if (given.preset) {
        stage.preset = given.preset;
        std::erase_if(stage.settings, [](const auto& setting) {
            return std::ranges::find(setting_table(), setting.first, &SettingInfo::name)->kind != SettingKind::quality;
        });
    }
    stage.settings.insert(stage.settings.end(), given.settings.begin(), given.settings.end());
}

/// A name becomes that of a file, on systems that ignore case too.
void check_name(const Field& scene, std::set<std::string>& taken) {
    constexpr std::size_t longest = 100;
    std::string folded = scene.key();
    for (char& letter : folded)
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    if (folded.empty() || folded.size() > longest || folded.starts_with('.') ||
        folded.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789._-") != std::string::npos)
        scene.fail("a scene's name takes 1 to 100 of A-Z, a-z, 0-9, _, - and, but for the first, the full stop");
    if (!taken.insert(folded).second) scene.fail("another scene's name differs from this only in case");
}

}  // namespace

std::vector<Pinned> read_scenes(const StoredFile& file, std::span<const std::string_view> own_keys,
                                const StageOptions& given) {
    configured({}, given);
    Pinned defaults;
    for (const SettingInfo& info : setting_table()) {
        if (info.kind == SettingKind::quality)
            defaults.stage.settings.emplace_back(info.name, Settings::for_cpu_driver().get(info.name));
    }
    const auto read = [&](const Field& field, Pinned& into) {
        field.allow_keys(scene_keys, own_keys);
        read_scene(field, file.path.parent_path(), into);
    };
    if (const Field field = file.root()["defaults"]) read(field, defaults);

    std::vector<Pinned> scenes;
    std::set<std::string> names;
    for (const Field& field : file.root()["scenes"].members()) {
        check_name(field, names);
        Pinned& scene = scenes.emplace_back(defaults);
        scene.name = field.key();
        read(field, scene);
        if (scene.stage.input.name.empty()) field["input"].fail("is missing");
        apply_given(given, scene.stage);
    }
    if (scenes.empty()) file.root()["scenes"].fail("there is none, so nothing would be checked");
    return scenes;
}

bool overrides_scenes(const StageOptions& given) {
    const CameraOptions& camera = given.camera;
    return given.view.size != Size{} || given.preset || !given.settings.empty() || camera.name || camera.eye ||
           camera.target || camera.fov;
}

std::vector<Pinned> chosen_from(std::vector<Pinned> scenes, std::span<const std::string> only) {
    std::vector<std::string_view> names;
    names.reserve(scenes.size());
    for (const Pinned& scene : scenes) names.emplace_back(scene.name);
    for (const std::string& name : only) {
        if (std::ranges::count(names, name) == 0)
            refuse(R"(--only: no scene is named "{}"; there are {})", name, fmt::join(names, ", "));
    }
    std::erase_if(scenes,
                  [&](const Pinned& scene) { return !only.empty() && std::ranges::count(only, scene.name) == 0; });
    return scenes;
}

}  // namespace highvane::tools
