#include "render/lights/selection.h"

#include "render/cells/sight.h"
#include "render/visibility/tree_walk.h"

#include <algorithm>
#include <numbers>

namespace highvane::render {
namespace {

/// Under `auto_shadows`, for a light that asks for a shadow.
constexpr float asked_boost = 4;
/// A shadow is whole once its light is this much more important than the first light without one.
constexpr float fading_lead = 0.3F;

/// Energy, reach and nearness. It falls to 0 as the light's reach leaves the view, so it changes smoothly with the
/// camera.
float importance_of(const LightRow& light, const Viewpoint& camera, const Eye& eye) {
    const vec3 position = from_eye(camera.lens, light.cell, light.offset);
    const vec4 sphere = sphere_around(position, light.range, light.look);
    float in_view = 1;
    for (const vec4& plane : camera.planes)
        in_view = min(in_view, 2 * (dot(plane, vec4(vec3(sphere), 1)) / sphere.w + 1));
    // Without perspective, what counts is the distance from the middle of the picture.
    const vec3 forward = eye.forward();
    const vec3 away = eye.perspective() ? position : position - forward * dot(position, forward);
    const float energy = dot(abs(light.look.color), vec3(1)) * light.range * light.range;
    return max(in_view, 0.0F) * energy * light.range / (dot(away, away) + light.range * light.range / 4);
}

/// Takes the first light's range for all.
float screen_share(const GroupNode& leaf, const LightTable& lights, const Lens& lens, Size size) {
    const float range = lights.rows()[leaf.members.front().item].range;
    const float distance = length(vec3(leaf.box.center() - origin_of(lens)));
    const float radius =
        range * lens.pixels_a_unit / mix(max(distance, length(vec3(leaf.box.extent())) / 2), 1.0F, lens.w_row.w);
    return static_cast<float>(leaf.count) *
           min(std::numbers::pi_v<float> * radius * radius / static_cast<float>(size.width * size.height), 1.0F);
}

/// As many of `ranking` as there is room for.
std::vector<std::uint32_t> with_casters_first(std::span<const std::pair<float, std::uint32_t>> ranking,
                                              std::span<const CastingLight> casting) {
    std::vector<std::uint32_t> chosen;
    std::ptrdiff_t casters = 0;
    for (const auto& [share, light] : ranking) {
        if (chosen.size() == max_near_lights) break;
        if (std::ranges::count(casting, light, &CastingLight::light) == 0) {
            chosen.push_back(light);
        } else if (casters < std::ptrdiff_t{max_near_shadows}) {
            chosen.insert(chosen.begin() + casters++, light);
        }
    }
    return chosen;
}

/// Which ones are chosen changes only the speed.
std::vector<std::uint32_t> near_lights_of(const Shot& shot, const LightTable& lights, const Viewpoint& camera,
                                          const LightSelection& selection) {
    if (!shot.settings.near_lights || shot.settings.debug_view == DebugView::lights) return {};
    // Testing a light at every pixel pays if it may cover this much of the view.
    constexpr float least_share = 0.03F;
    const Lens& lens = camera.lens;
    const float pixels = static_cast<float>(shot.eye.size.width) * static_cast<float>(shot.eye.size.height);
    const auto share_at = [&](float range, float distance) {
        const float radius = range * lens.pixels_a_unit / mix(max(distance, range / 8), 1.0F, lens.w_row.w);
        return std::numbers::pi_v<float> * radius * radius / pixels;
    };
    std::vector<std::pair<float, std::uint32_t>> ranking;
    for (const GroupNode* leaf : selection.groups) {
        // A group's box holds the reach of each of its lights.
        const vec3 extent = leaf->box.extent();
        const vec3 gap = max(abs(vec3(leaf->box.center() - origin_of(lens))) - extent, 0.0F);
        if (share_at(min(extent.x, min(extent.y, extent.z)), length(gap)) < least_share) continue;
        for (const GroupMember& member : leaf->members) {
            const LightRow& light = lights.rows()[member.item];
            const vec3 position = from_eye(lens, light.cell, light.offset);
            float share = share_at(light.range, length(position));
            if (share < least_share || light.look.flags != 0) continue;
            for (const vec4& plane : camera.planes)
                share *= clamp(dot(plane, vec4(position, 1)) / light.range + 1, 0.0F, 1.0F);
            const glm::dvec3 place = lights.position(member.item);
            const WorldBox reach{place - double{light.range}, place + double{light.range}};
            if (share >= least_share && (shot.sight == nullptr || shot.sight->reaches(reach)))
                ranking.emplace_back(share, member.item);
        }
    }
    std::ranges::sort(ranking, std::greater{});
    return with_casters_first(ranking, selection.casting);
}

}  // namespace

LightSelection select_lights(const Shot& shot, const Tables& tables) {
    const LightTable& lights = tables.lights();
    if (lights.groups().trees().empty() || shot.scene.lighting.source == LightSource::environment) return {};
    const Viewpoint camera = camera_viewpoint(shot, tables.items().grid());
    const bool automatic = shot.scene.lighting.auto_shadows;
    LightSelection selection{.any = true, .lens = camera.lens};
    std::vector<std::pair<float, std::uint32_t>> ranking;
    for (const auto& [key, tree] : lights.groups().trees()) {
        const bool asked = key.batch.state.casts_shadow;
        const bool may_cast = (asked || automatic) && shot.settings.local_shadows > 0;
        selection.any_casts = selection.any_casts || may_cast;
        TreeWalk{camera, shot.settings.frustum_culling}.walk(tree.root(), [&](const GroupNode& leaf, bool /*inside*/) {
            if (shot.sight == nullptr || shot.sight->reaches(leaf.box)) {
                selection.groups.push_back(&leaf);
                selection.depth_in_lights += screen_share(leaf, lights, camera.lens, shot.eye.size);
            }
            for (const GroupMember& member : std::span(leaf.members).first(may_cast ? leaf.count : 0)) {
                const LightRow& light = lights.rows()[member.item];
                const float importance = importance_of(light, camera, shot.eye) * (asked ? asked_boost : 1);
                if (importance > 0 && (light.layers & shot.eye.layers) != 0)
                    ranking.emplace_back(importance, member.item);
            }
        });
    }

    const std::size_t count = std::min<std::size_t>(shot.settings.local_shadows, ranking.size());
    std::ranges::partial_sort(
        ranking, ranking.begin() + static_cast<std::ptrdiff_t>(std::min(count + 1, ranking.size())), std::greater{});
    for (const auto& [importance, light] : std::span(ranking).first(count)) {
        const float lead = count < ranking.size() ? importance / ranking[count].first - 1 : fading_lead;
        selection.casting.push_back({light, glm::smoothstep(0.0F, fading_lead, lead)});
    }
    selection.nearby = near_lights_of(shot, lights, camera, selection);
    return selection;
}

}  // namespace highvane::render
