#include <highvane/settings.h>

#include "core/fail.h"
#include "core/spelling.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <variant>
#include <vector>

namespace highvane {
namespace {

using Member = std::variant<bool Settings::*, std::uint32_t Settings::*, float Settings::*, ToneMap Settings::*,
                            DepthPrepass Settings::*, DebugView Settings::*>;

struct Row {
    SettingInfo info;
    Member member;
    bool (*allows)(const Settings&) = [](const Settings&) { return true; };
};

constexpr Row lossless(std::string_view name, bool Settings::* member, std::string_view meaning) {
    return {{name, SettingKind::lossless, "on or off", meaning}, member};
}

constexpr Row lossy(std::string_view name, bool Settings::* member, std::string_view meaning) {
    return {{name, SettingKind::lossy, "on or off", meaning}, member};
}

constexpr auto quality = SettingKind::quality;

constexpr std::array rows{
    lossless("frustum_culling", &Settings::frustum_culling,
             "Skips what is outside the view, and casters whose shadows cannot fall into it."),
    lossless("gpu_culling", &Settings::gpu_culling,
             "Culls in compute and draws indirectly. When off, the CPU culls and makes each draw call."),
    lossless("occlusion_culling", &Settings::occlusion_culling,
             "Skips what is hidden behind nearer surfaces. Needs gpu_culling."),
    lossless("portal_culling", &Settings::portal_culling,
             "Skips what no open portal shows, and the sun's shadows where none lets it in."),
    lossless("instancing", &Settings::instancing, "Draws neighbouring copies of a mesh with one command."),
    lossless("material_dedup", &Settings::material_dedup, "Stores equal materials and textures once on the device."),
    lossless("static_scene", &Settings::static_scene,
             "Trusts that fixed instances stay put. When off, as in an editor, all count as moving and none gives a "
             "warning."),
    lossless("static_merging", &Settings::static_merging,
             "Joins small, fixed, one-off meshes that look alike with their neighbours."),
    Row{{"depth_prepass", SettingKind::lossless, "on, off or auto",
         "Draws opaque depth first, so that each pixel is shaded once. With auto, only when many lights "
         "are in view, and on a GPU always for cut-outs."},
        &Settings::depth_prepass,
        [](const Settings& s) { return s.depth_prepass <= DepthPrepass::automatic; }},
    lossless("light_clusters", &Settings::light_clusters,
             "Gives each pixel only the lights near it. When off, it goes through all."),
    lossless("gpu_light_culling", &Settings::gpu_light_culling, "Bins lights in compute. When off, the CPU does."),
    lossless("near_lights", &Settings::near_lights,
             "Hands pixels the few plain lights that cover most of the view as constants, and not through lists."),
    lossless("shadow_cache", &Settings::shadow_cache,
             "Keeps the shadows of fixed instances, and draws only what is new to the view or has changed."),
    lossless("shadow_proxies", &Settings::shadow_proxies, "Draws opaque casters with vertices welded by position."),
    lossless("gpu_skinning", &Settings::gpu_skinning,
             "Skins and morphs in the vertex stage. When off, the CPU does it and uploads the vertices."),
    lossless("near_first", &Settings::near_first,
             "Draws opaque surfaces roughly near to far, and solid sprites from the top down, so that fewer hidden "
             "pixels are shaded."),
    lossless("lean_shaders", &Settings::lean_shaders,
             "Gives plain materials a smaller shader, and tone-maps in it when nothing is blended."),
    lossless("deferred_lighting", &Settings::deferred_lighting,
             "Stores plain surfaces, and then lights each pixel once. For many things under many lights, without cells "
             "or MSAA."),
    lossless("terrain_fetch_skip", &Settings::terrain_fetch_skip,
             "Reads only the terrain layers that show at a pixel."),
    lossless("reflection_culling", &Settings::reflection_culling,
             "Draws reflections only where water is seen. Hidden water needs gpu_culling."),
    lossless("fog_culling", &Settings::fog_culling,
             "Skips what fog hides wholly, where the background behind it has the fog's colour."),
    lossless("sprite_batching", &Settings::sprite_batching,
             "Draws neighbouring sprites with one call, whatever their images. When off, each takes its own."),
    lossy("lod", &Settings::lod, "Draws simpler meshes where the difference is about a pixel or a shadow texel."),
    lossy("impostors", &Settings::impostors,
          "Draws far copies of a model as cards with baked colours, normals and depths."),
    lossy("corner_colors", &Settings::corner_colors,
          "Reads a base colour map at the corners of triangles, where it is a palette of even colours and ramps."),
    lossy("lean_refraction", &Settings::lean_refraction,
          "Refracts from the tone-mapped picture, so that water alone needs no HDR target."),
    lossy("small_feature_culling", &Settings::small_feature_culling,
          "Drops meshes under 2 pixels across at 1080p, up to a small share of the screen. Thins far scatter."),
    lossy("shadow_small_feature_culling", &Settings::shadow_small_feature_culling,
          "Drops casters under 2 shadow texels across, up to a small share of their surroundings."),
    Row{{"msaa", quality, "1 or 4", "Samples a pixel."},
        &Settings::msaa,
        [](const Settings& s) { return s.msaa == 1 || s.msaa == 4; }},
    Row{{"anisotropy", quality, "1 to 16", "Texture samples along a slanted surface, as far as the device goes."},
        &Settings::anisotropy,
        [](const Settings& s) { return s.anisotropy >= 1 && s.anisotropy <= 16; }},
    Row{{"shadow_size", quality, "64 to 8192", "Texels along a side of each sun shadow cascade."},
        &Settings::shadow_size,
        [](const Settings& s) { return s.shadow_size >= 64 && s.shadow_size <= 8192; }},
    Row{{"cascades", quality, "1 to 4", "Sun shadow cascades, split 80% logarithmically."},
        &Settings::cascades,
        [](const Settings& s) { return s.cascades >= 1 && s.cascades <= 4; }},
    Row{{"shadow_taps", quality, "2 or 4", "Filtered shadow reads a pixel. More give smoother edges."},
        &Settings::shadow_taps,
        [](const Settings& s) { return s.shadow_taps == 2 || s.shadow_taps == 4; }},
    Row{{"local_shadows", quality, "0 to 16",
         "How many point and spot lights cast shadows. Each map has half of shadow_size."},
        &Settings::local_shadows,
        [](const Settings& s) { return s.local_shadows <= 16; }},
    Row{{"memory_budget_mib", quality, "0 to 1000000",
         "The most device memory to use. With 0, it is four fifths of what the device has."},
        &Settings::memory_budget_mib,
        [](const Settings& s) { return s.memory_budget_mib <= 1000000; }},
    Row{{"upload_budget_mib", quality, "1 to 1024",
         "How much a frame uploads of streamed worlds, and of detail that the memory budget had dropped."},
        &Settings::upload_budget_mib,
        [](const Settings& s) { return s.upload_budget_mib >= 1 && s.upload_budget_mib <= 1024; }},
    Row{{"tonemap", quality, "neutral, aces or none", "The tone curve; neutral is Khronos PBR Neutral."},
        &Settings::tonemap,
        [](const Settings& s) { return s.tonemap <= ToneMap::none; }},
    Row{{"exposure", quality, "0 to 1000000", "Multiplies all light before the tone curve."},
        &Settings::exposure,
        [](const Settings& s) { return s.exposure >= 0 && s.exposure <= 1e6F; }},
    Row{{"debug_view", quality, "none, lights, slices, cascades, lod, overdraw, normals or cells",
         "Shows lights a cluster, depth slices, cascades, levels of detail, overdraw, normals or cells in place of the "
         "picture."},
        &Settings::debug_view,
        [](const Settings& s) { return s.debug_view <= DebugView::cells; }},
};

using Words = std::vector<std::string_view>;

/// In the order of each type's values.
Words words_for(bool) {
    return {"off", "on"};
}
Words words_for(ToneMap) {
    return {"neutral", "aces", "none"};
}
Words words_for(DepthPrepass) {
    return {"off", "on", "auto"};
}
Words words_for(DebugView) {
    return {"none", "lights", "slices", "cascades", "lod", "overdraw", "normals", "cells"};
}

template <class T>
concept Worded = std::is_enum_v<T> || std::is_same_v<T, bool>;

std::string to_text(Worded auto value) {
    const Words words = words_for(value);
    const auto index = static_cast<std::size_t>(value);
    return std::string(index < words.size() ? words[index] : "?");
}

std::string to_text(auto number) {
    return fmt::to_string(number);
}

template <Worded T>
bool parse(std::string_view text, T& value) {
    const Words words = words_for(value);
    const auto index = std::ranges::find(words, text) - words.begin();
    value = static_cast<T>(index % std::ssize(words));
    return index < std::ssize(words);
}

bool parse(std::string_view text, auto& number) {
    const char* end = std::to_address(text.end());
    const auto result = std::from_chars(std::to_address(text.begin()), end, number);
    return result.ec == std::errc{} && result.ptr == end;
}

const Row& row_named(std::string_view name) {
    std::vector<std::string_view> names;
    for (const Row& row : rows) {
        if (row.info.name == name) return row;
        names.push_back(row.info.name);
    }
    fail(R"(unknown setting "{}"; did you mean "{}"?)", name, nearest_word(name, names));
}

[[noreturn]] void refuse(const Row& row, std::string_view value) {
    fail(R"(setting {}: "{}" is not {})", row.info.name, value, row.info.values);
}

}  // namespace

Preset preset_named(std::string_view name) {
    if (name == "reference") return Preset::reference;
    if (name == "exact") return Preset::exact;
    if (name == "default") return Preset::standard;
    fail(R"(unknown preset "{}"; there are reference, exact and default)", name);
}

Settings Settings::for_cpu_driver() {
    return {.msaa = 1, .anisotropy = 1, .shadow_size = 1024, .shadow_taps = 2};
}

void Settings::apply(Preset preset) {
    for (const Row& row : rows) {
        if (row.info.kind == SettingKind::quality) continue;
        const bool on =
            preset == Preset::standard || (preset == Preset::exact && row.info.kind == SettingKind::lossless);
        const std::string value = on ? Settings{}.get(row.info.name) : "off";
        std::visit([&](auto member) { parse(value, this->*member); }, row.member);
    }
}

void Settings::set(std::string_view name, std::string_view value) {
    const Row& row = row_named(name);
    Settings changed = *this;
    const bool parsed = std::visit([&](auto member) { return parse(value, changed.*member); }, row.member);
    if (!parsed || !row.allows(changed)) refuse(row, value);
    *this = changed;
}

std::string Settings::get(std::string_view name) const {
    return std::visit([&](auto member) { return to_text(this->*member); }, row_named(name).member);
}

void Settings::check() const {
    for (const Row& row : rows) {
        if (!row.allows(*this)) refuse(row, get(row.info.name));
    }
}

std::span<const SettingInfo> setting_table() {
    static constexpr auto table = [] {
        std::array<SettingInfo, rows.size()> infos{};
        std::ranges::transform(rows, infos.begin(), &Row::info);
        return infos;
    }();
    return table;
}

}  // namespace highvane
