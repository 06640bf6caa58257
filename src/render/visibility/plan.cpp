#include "render/visibility/plan.h"

#include "render/cells/sight.h"
#include "render/visibility/crowding.h"
#include "render/visibility/tree_walk.h"

#include <algorithm>
#include <bit>

#include <limits>

namespace highvane::render {
namespace {

constexpr float endless = std::numeric_limits<float>::infinity();
/// Each shell culls the whole group again, and past this many the nearest would hold next to nothing.
constexpr int max_shells = 5;

/// Trees whose keys agree in this are drawn by one call.
BatchKey batch_key(BatchKey key, Role role, const Settings& settings) {
    scene::DrawState& state = key.state;
    state.plain = state.terrain || (state.plain && settings.lean_shaders);
    if (std::exchange(state.uncut, false) && settings.lean_shaders) state.masked = false;
    if (casts(role)) {
        state = {.masked = state.masked,
                 .impostor = state.impostor,
                 .plain = state.plain || !state.masked || state.impostor,
                 .terrain = state.terrain,
                 .deformed = state.deformed,
                 .double_sided = state.double_sided,
                 // Winding matters only where back faces are culled, and a proxy has either.
                 .mirrored = state.mirrored && !(settings.shadow_proxies && (state.double_sided || !state.masked))};
    }
    return key;
}

uint index_set_for(const scene::DrawState& state, bool masked, Role role, const Settings& settings) {
    if (role == Role::camera && masked && settings.near_first) return sorted_indices;
    if (!casts(role) || masked || !settings.shadow_proxies) return own_indices;
    return state.mirrored ? mirrored_proxy_indices : proxy_indices;
}

}  // namespace

void Plan::clear() {
    viewpoints.clear();
    shares.clear();
    jobs.clear();
    leaves.clear();
    posed_groups.clear();
    batches.clear();
    ordered_keys.clear();
    ordered_groups.clear();
    record_count = 0;
}

void Plan::list_trees(std::span<const Trees* const> sources, Role role, const Shot& shot) {
    const Settings& settings = shot.settings;
    const Merging left_out = shot.names_instances && !casts(role) ? Merging::whole : Merging::part;
    trees_.clear();
    for (const Trees* trees : sources) {
        for (const auto& [key, tree] : *trees) {
            if (!takes(role, key) || key.merging == left_out) continue;
            const BatchKey batch = batch_key(key.batch, role, settings);
            trees_.push_back({batch, &tree, key.posed,
                              index_set_for(key.batch.state, batch.state.masked, role, settings), key.side});
        }
    }
    std::ranges::stable_sort(trees_, {}, &Candidate::key);
}

void Plan::add(const Shot& shot, const Groups& groups, std::span<const Trees* const> sources, Viewpoint viewpoint,
               Role role) {
    list_trees(sources, role, shot);

    const auto first_job = static_cast<std::uint32_t>(jobs.size());
    const auto first_batch = static_cast<std::uint32_t>(batches.size());
    const bool near_first = role == Role::camera && shot.settings.near_first;

    const glm::dvec3 eye = shot.eye.position;
    // A viewpoint without layers sees nothing, and only lists its batches.
    TreeWalk walk{viewpoint, shot.settings.frustum_culling || viewpoint.lens.layers == 0};
    if (role == Role::camera && shot.sight != nullptr) walk.within = shot.sight->indoors;
    std::optional<Crowding> crowding;
    if (role == Role::camera) crowding.emplace(shot.eye);
    std::size_t labelled = 0;
    for (auto entry = trees_.begin(); entry != trees_.end(); ++entry) {
        const BatchKey& key = entry->key;
        walk.walk(entry->tree->root(), [&](const GroupNode& leaf, bool inside) {
            if (inside && crowding && !key.state.impostor) crowding->add(leaf);
            if (entry->posed) posed_groups.emplace_back(&leaf, viewpoints.size());
            if (key.state.ordered()) return ordered_groups.push_back({key, &leaf, viewpoints.size()});
            const Job job{.farthest = endless, .index_set = entry->index_set, .side = entry->side};
            if (near_first && shot.eye.perspective()) return add_visits(leaf, eye, job);
            visits_.push_back({static_cast<float>(dot(leaf.box.center() - eye, shot.eye.forward())), &leaf, job});
        });
        if (entry + 1 != trees_.end() && (entry + 1)->key == key) continue;
        if (key.state.ordered()) {
            ordered_keys.push_back(key);
            continue;
        }
        for (; labelled < visits_.size(); ++labelled)
            visits_[labelled].kind = static_cast<std::uint32_t>(kinds_.size());
        kinds_.push_back(key);
    }
    if (crowding) viewpoint.lens.level_error *= crowding->fineness();
    hand_over(groups, viewpoint.lens);
    if (near_first) sort_near_first(shot);
    add_batches();

    viewpoint.lens.small_budget /= static_cast<float>(std::max(walk.groups_inside, 1U));
    viewpoints.push_back(shot.settings.frustum_culling ? viewpoint : unbounded(viewpoint));
    shares.push_back({{first_job, static_cast<std::uint32_t>(jobs.size()) - first_job},
                      {first_batch, static_cast<std::uint32_t>(batches.size()) - first_batch}});
}

/// Drops the groups that lie wholly on the other side of the handover, and spares those wholly on their own its test.
void Plan::hand_over(const Groups& groups, const Lens& lens) {
    const glm::dvec3 eye = origin_of(lens);
    auto kept = visits_.begin();
    for (Visit visit : visits_) {
        if (visit.job.side != always_shown) {
            const std::optional<uint> side = groups.handover(visit.leaf->group).narrowed(visit.job.side, lens, eye);
            if (!side) continue;
            visit.job.side = *side;
        }
        *kept++ = visit;
    }
    visits_.erase(kept, visits_.end());
}

/// Shells end at powers of two, so that those of neighbouring groups take turns.
void Plan::add_visits(const GroupNode& leaf, const glm::dvec3& eye, Job job) {
    const vec3 center = abs(leaf.box.center() - eye);
    const vec3 extent = leaf.box.extent();
    const float nearest = length(max(center - extent, 0.0F));
    const float farthest = length(center + extent);
    if (job.side != shown_far && leaf.count > 1 && farthest > 2 * nearest) {
        job.nearest = std::exp2(std::floor(std::log2(farthest)));
        for (int shell = 1; shell < max_shells && job.nearest > nearest; ++shell) {
            visits_.push_back({(job.nearest + min(job.farthest, farthest)) / 2, &leaf, job});
            job.farthest = job.nearest;
            job.nearest /= 2;
        }
        job.nearest = 0;
    }
    visits_.push_back({(nearest + min(job.farthest, farthest)) / 2, &leaf, job});
}

/// Within a batch that is free. Across batches it takes a call for each band of distance, so there are bands only while
/// the kinds of batch are few.
void Plan::sort_near_first(const Shot& shot) {
    constexpr double first_band_metres = 16;
    constexpr std::size_t most_bands = 4;
    constexpr std::size_t calls_to_spend = 8;
    const auto kinds = std::ranges::count(kinds_, false, [](const BatchKey& kind) { return kind.state.impostor; });
    const std::size_t bands =
        shot.eye.perspective() ? std::min(calls_to_spend / std::max<std::size_t>(kinds, 1), most_bands) : 1;
    for (Visit& visit : visits_) {
        for (double end = first_band_metres * shot.scene.space.units_per_metre;
             visit.band + 1 < bands && visit.order > end; end *= 2)
            ++visit.band;
        visit.close = visit.band + 1 < bands && !kinds_[visit.kind].state.masked;
    }

    // Sorting whole numbers is several times as fast as sorting visits, of which a big world has thousands.
    constexpr unsigned index_bits = 24;
    order_.clear();
    for (const Visit& visit : visits_) {
        const auto bits = std::bit_cast<std::uint32_t>(visit.order);
        const std::uint64_t distance = (visit.order < 0 ? ~bits : bits | 1U << 31U) >> 12U;
        const scene::DrawState& state = kinds_[visit.kind].state;
        const std::uint64_t batch = state.impostor ? 2 * most_bands : (state.masked ? most_bands : 0) + visit.band;
        order_.push_back(((batch << 16U | visit.kind) << 20U | distance) << index_bits | order_.size());
    }
    std::ranges::sort(order_);
    sorted_.clear();
    for (const std::uint64_t key : order_) sorted_.push_back(visits_[key & ((1U << index_bits) - 1)]);
    visits_.swap(sorted_);
    cut_far_view();
}

/// A CPU driver fills no pixel of a call until it has placed all of its vertices, on one core. Near things keep the
/// other cores busy meanwhile, but a view from afar has none, and is cut into parts.
void Plan::cut_far_view() {
    constexpr std::size_t parts = 3;
    constexpr std::size_t least_part = 1024;
    if (std::ranges::any_of(visits_, [](const Visit& visit) { return visit.close && visit.band < 2; })) return;
    const auto weight = [&](const Visit& visit) { return kinds_[visit.kind].state.masked ? 0 : visit.leaf->count; };
    std::size_t total = 0;
    for (const Visit& visit : visits_) total += weight(visit);
    std::size_t in_part = 0;
    for (Visit& visit : visits_) {
        in_part += weight(visit);
        visit.ends_part = in_part > std::max(total / parts, least_part);
        if (visit.ends_part) in_part = 0;
    }
}

void Plan::add_batches() {
    const auto open = [&](std::uint32_t kind) {
        batches.push_back({kinds_[kind], record_count, 0, static_cast<std::uint32_t>(batches.size())});
    };
    std::vector<bool> seen(kinds_.size());
    std::uint32_t first_job = 0;
    for (auto visit = visits_.begin(); visit != visits_.end(); ++visit) {
        if (visit == visits_.begin() || visit->kind != (visit - 1)->kind || visit->close != (visit - 1)->close ||
            (visit - 1)->ends_part) {
            open(visit->kind);
            batches.back().close = visit->close;
            seen[visit->kind] = true;
            first_job = static_cast<std::uint32_t>(jobs.size());
        }
        Batch& batch = batches.back();
        jobs.push_back({visit->leaf->group, record_count, first_job, batch.tally, visit->job.nearest,
                        visit->job.farthest, visit->job.index_set, visit->job.side});
        leaves.push_back(visit->leaf);
        record_count += static_cast<std::uint32_t>(visit->leaf->count);
        batch.most = record_count - batch.first;
        batch.ends_part = visit->ends_part;
    }
    for (std::uint32_t kind = 0; kind < kinds_.size(); ++kind) {
        if (!seen[kind]) open(kind);
    }
    visits_.clear();
    kinds_.clear();
}

}  // namespace highvane::render
