// Every switch and quality setting. Any of them can change between two frames.
//
//     renderer.settings().apply(highvane::Preset::exact);
//     renderer.settings().lod = true;
//     renderer.settings().set("msaa", "4");
#pragma once

#include <highvane/export.h>

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace highvane {

enum class Preset : std::uint8_t {
    reference,  ///< Every switch off.
    exact,      ///< Lossless switches on, lossy ones off.
    standard,   ///< Every switch on. Its name in text is "default".
};

/// @throws Error if `name` is not "reference", "exact" or "default".
HIGHVANE_API Preset preset_named(std::string_view name);

enum class ToneMap : std::uint8_t { neutral, aces, none };

enum class DepthPrepass : std::uint8_t { off, on, automatic };
enum class DebugView : std::uint8_t { none, lights, slices, cascades, lod, overdraw, normals, cells };

/// `setting_table()` says what each member means. The initial values are those for a GPU.
struct HIGHVANE_API Settings {
    bool frustum_culling = true;
    bool gpu_culling = true;
    bool occlusion_culling = true;
    bool portal_culling = true;
    bool instancing = true;
    bool material_dedup = true;
    bool static_scene = true;
    bool static_merging = true;
    DepthPrepass depth_prepass = DepthPrepass::automatic;
    bool light_clusters = true;
    bool gpu_light_culling = true;
    bool near_lights = true;
    bool shadow_cache = true;
    bool shadow_proxies = true;
    bool gpu_skinning = true;
    bool near_first = true;
    bool lean_shaders = true;
    bool deferred_lighting = true;
    bool terrain_fetch_skip = true;
    bool reflection_culling = true;
    bool fog_culling = true;
    bool sprite_batching = true;

    bool lod = true;
    bool impostors = true;
    bool corner_colors = true;
    bool lean_refraction = true;
    bool small_feature_culling = true;
    bool shadow_small_feature_culling = true;

    std::uint32_t msaa = 4;
    std::uint32_t anisotropy = 8;
    std::uint32_t shadow_size = 2048;
    std::uint32_t cascades = 4;
    std::uint32_t shadow_taps = 4;
    std::uint32_t local_shadows = 4;
    std::uint32_t memory_budget_mib = 0;
    std::uint32_t upload_budget_mib = 4;
    ToneMap tonemap = ToneMap::neutral;
    float exposure = 1;
    DebugView debug_view = DebugView::none;
    bool operator==(const Settings&) const = default;

    /// The defaults where the device is a CPU driver.
    static Settings for_cpu_driver();

    /// Sets the switches, and leaves the quality settings alone.
    void apply(Preset preset);
    /// @throws Error for an unknown name, with the nearest known one, or for a value that the setting does not take.
    void set(std::string_view name, std::string_view value);
    [[nodiscard]] std::string get(std::string_view name) const;
    /// @throws Error if a member was given a value that it does not take. Rendering calls this.
    void check() const;
};

enum class SettingKind : std::uint8_t { lossless, lossy, quality };

struct SettingInfo {
    std::string_view name;
    SettingKind kind;
    std::string_view values;  ///< What it takes, in words.
    std::string_view meaning;
};

HIGHVANE_API std::span<const SettingInfo> setting_table();

}  // namespace highvane
