#include "render/terrain/meadows.h"

#include "render/cells/sight.h"
#include "render/tables/halves.h"
#include "render/tables/placement.h"
#include "render/terrain/tiling.h"
#include "render/visibility/tree_walk.h"

#include <tbb/parallel_for.h>
#include <glm/gtc/matrix_transform.hpp>

#include <numbers>

namespace highvane::render {
namespace {

/// A camera that turns back finds its plots still there.
constexpr std::uint64_t updates_unseen = 90;

WorldBox padded(const WorldBox& box, double room) {
    return box.empty() ? box : WorldBox{box.min - room, box.max + room};
}

WorldBox ground_under(const Shot& shot, const Scatter& scatter, std::uint32_t terrain, const PlotPlace& place) {
    const TerrainId id = shot.scene.terrains.id_at(terrain);
    if (!id) return {};
    const double side = plot_side(scatter, shot.scene.space, place.level);
    WorldBox box = shot.scene.terrains[id].box_over(glm::dvec2(place.cell) * side,
                                                    glm::dvec2(place.cell + std::int64_t{1}) * side);
    if (const auto& height = scatter.where.height) {
        box.min.y = std::max<double>(box.min.y, height->low);
        box.max.y = std::min<double>(box.max.y, height->high);
    }
    return box.min.y <= box.max.y ? box : WorldBox{};
}

}  // namespace

struct Meadows::Search {
    const Shot& shot;
    TreeWalk walk;
    glm::dvec3 eye;  ///< In ground coordinates.
    std::vector<std::pair<const Meadow*, Plot*>> found{};
};

template <class Goes>
void Meadows::clear(Plot& plot, const Goes& goes) {
    if (!goes(plot)) return;
    if (const std::optional<Trees> trees = std::exchange(plot.trees, {})) stores_.items.groups().disown(*trees);
    for (const std::uint32_t item : std::exchange(plot.items, {})) {
        plant_slots_.give_back(stores_.items.rows()[item].detail);
        stores_.items.remove_loose(item);
    }
    for (Plot& child : plot.children) clear(child, goes);
}

void Meadows::clear(Meadow& meadow) {
    for (auto& [place, plot] : meadow.top_plots) clear(plot, [](const Plot&) { return true; });
}

void Meadows::forget_unseen(Plot& plot) {
    if (plot.last_seen + updates_unseen > updates_) {
        for (Plot& child : plot.children) forget_unseen(child);
        return;
    }
    clear(plot, [](const Plot&) { return true; });
    plot.children.clear();
}

void Meadows::announce(const scene::State& scene, Impostors& impostors) {
    if (scene.scatters.changes().read(announced_cursor_).empty()) return;
    for (const ModelId model : std::exchange(announced_, {})) impostors.expect(model, 0);
    scene.scatters.for_each([&](ScatterId, const Scatter& scatter) {
        impostors.expect(announced_.emplace_back(scatter.model), scene::countless_copies);
    });
}

void Meadows::update(gpu::Frame& frame, const Shot& shot, std::span<const WorldBox> ground,
                     std::span<const std::uint32_t> models, bool reshaped) {
    const scene::State& scene = shot.scene;
    std::vector<std::uint32_t> slots = scene.scatters.changes().read(cursor_);
    const bool windy = scene.lighting.wind != Vec3{};
    for (const auto& [slot, meadow] : meadows_) {
        const bool restyled =
            std::ranges::count(models, meadow.scatter.model.index) > 0 || (reshaped && meadow.dynamic);
        if (restyled || (windy != windy_ && meadow.scatter.sway > 0)) slots.push_back(slot);
    }
    windy_ = windy;
    for (const std::uint32_t slot : slots) {
        if (auto old = meadows_.extract(slot)) clear(old.mapped());
        const ScatterId id = scene.scatters.id_at(slot);
        if (id && scene.scatters[id].density > 0) meadows_.emplace(slot, meadow_of(shot, scene.scatters[id]));
    }
    if (!slots.empty()) {
        std::set<TreeKey> keys;
        for (const auto& [slot, meadow] : meadows_) {
            for (const Shoot& shoot : meadow.shoots) keys.insert(shoot.key);
        }
        stores_.items.groups().keep(std::move(keys));
        stores_.items.disturbances()->add_everywhere();
        stores_.items.upload(frame);
    }
    ++updates_;
    weed(shot, ground);
}

void Meadows::weed(const Shot& shot, std::span<const WorldBox> ground) {
    const scene::State& scene = shot.scene;
    for (auto& [slot, meadow] : meadows_) {
        const Scatter& scatter = meadow.scatter;
        const auto changed = [&](Plot& plot) {
            const double side = plot_side(scatter, scene.space, plot.place.level);
            const glm::dvec3 corner = glm::dvec3(plot.place.cell.x, 0, plot.place.cell.y) * side;
            const double reach = meadow.radius * scatter.scale.high * (1 + scatter.sway);
            const auto touches = [&](const WorldBox& box) { return near_in_plan(box, {corner, corner + side}, reach); };
            if (std::ranges::none_of(ground, touches)) return false;
            plot.ground = ground_under(shot, scatter, plot.terrain, plot.place);
            return true;
        };
        for (auto& [place, plot] : meadow.top_plots) {
            if (!ground.empty()) clear(plot, changed);
            if (updates_ % (updates_unseen / 3) == 0) forget_unseen(plot);
        }
        std::erase_if(meadow.top_plots,
                      [&](const auto& entry) { return entry.second.last_seen + 2 * updates_unseen < updates_; });
        for (const WorldBox& box : ground)
            stores_.items.disturbances()->add(
                scene::to_world(padded(box, meadow.radius * scatter.scale.high), scene.space));
    }
}

Meadows::Meadow Meadows::meadow_of(const Shot& shot, const Scatter& scatter) const {
    const Model& model = shot.scene.models[scatter.model].model;
    const bool sways = windy_ && scatter.sway > 0;
    Meadow meadow{scatter};
    const ItemRow common{.instance = no_index, .layers = scatter.layers, .flags = item_receives_shadow | item_is_plant};
    const auto add_shoot = [&](TreeKey key, const ItemRow& row, const glm::dmat4& to_plant) {
        const ChunkRow& shape = stores_.geometry.chunks()[row.chunk];
        key.batch.state.casts_shadow = key.batch.state.casts_shadow && scatter.casts_shadow;
        if (sways || scatter.distance) key.mobility = Mobility::moving;
        return meadow.shoots.emplace_back(key, row, to_plant,
                                          Box{shape.center - shape.extent, shape.center + shape.extent});
    };
    const Impostor* impostor = stores_.impostors.of(scatter.model);
    if (impostor != nullptr) {
        ItemRow row = common;
        impostor->put_in(row);
        add_shoot({{impostor->state(), impostor->page}, Mobility::fixed, false, shown_far}, row,
                  impostor->design.to_model);
    }
    Box whole;
    for (const Part& part : model.parts) {
        const scene::MaterialNeeds& needs = stores_.materials.needs(part.material);
        const StoredMesh& mesh = *stores_.geometry.request(shot.scene, part.mesh, needs.tangent_uv_set);
        const glm::dmat4 to_plant = to_glm(model.root) * to_glm(part.transform);
        scene::DrawState state = placed(needs.state, mesh.topology, determinant(to_plant) < 0, 1);
        state.uncut = mesh.full_alpha && stores_.materials.uncut(part.material);
        const TreeKey key{{state, mesh.page},
                          needs.animated_holes || mesh.dynamic ? Mobility::moving : Mobility::fixed,
                          false,
                          impostor != nullptr ? shown_near : always_shown};
        meadow.dynamic = meadow.dynamic || mesh.dynamic;
        ItemRow row = common;
        row.material = part.material.index;
        for (const std::uint32_t chunk : mesh.chunks) {
            row.chunk = chunk;
            whole.add(transformed(add_shoot(key, row, to_plant).box, mat4(to_plant)));
        }
    }
    if (whole.empty()) return meadow;
    meadow.size = 2 * max(whole.extent().x, max(whole.extent().y, whole.extent().z));
    meadow.radius = length(max(abs(whole.min), abs(whole.max))) * (1 + (sways ? scatter.sway : 0));
    return meadow;
}

bool Meadows::has_moving_casters() const {
    return std::ranges::any_of(meadows_, [](const auto& entry) {
        return std::ranges::any_of(entry.second.shoots,
                                   [](const Shoot& shoot) { return takes(Role::moving_casters, shoot.key); });
    });
}

std::vector<const Trees*> Meadows::plots_for(const Shot& shot, const Viewpoint& viewpoint, Role role) {
    if (meadows_.empty()) return {};
    const Space& space = shot.scene.space;
    Search search{shot, {viewpoint}, scene::to_ground(shot.true_eye(), space)};
    if (role == Role::camera && shot.sight != nullptr) search.walk.within = shot.sight->indoors;
    for (auto& [slot, each] : meadows_) {
        Meadow& meadow = each;
        const Scatter& scatter = meadow.scatter;
        const auto taken = [&](const Shoot& shoot) { return takes(role, shoot.key); };
        if ((scatter.layers & viewpoint.lens.layers) == 0 || std::ranges::none_of(meadow.shoots, taken)) continue;
        const double side = plot_side(scatter, space, top_plot_level);
        const double reach = scatter.distance ? *scatter.distance : std::numeric_limits<double>::infinity();
        shot.scene.terrains.for_each([&](TerrainId id, const scene::Land& land) {
            const glm::dvec3 low = max(land.box.min, search.eye - reach);
            const glm::dvec3 high = min(land.box.max, search.eye + reach);
            if (any(greaterThan(low, high))) return;
            const glm::i64vec3 first = floor(low / side);
            const glm::i64vec3 last = floor(high / side);
            for (glm::i64vec2 cell(first.x, first.z); cell.y <= last.z; ++cell.y) {
                for (cell.x = first.x; cell.x <= last.x; ++cell.x) {
                    const PlotPlace place{top_plot_level, cell};
                    const auto [plot, fresh] =
                        meadow.top_plots.try_emplace({id.index, cell.x, cell.y}, Plot{place, id.index});
                    if (fresh) plot->second.ground = ground_under(shot, scatter, id.index, place);
                    plot->second.last_seen = updates_;
                    find(search, meadow, plot->second);
                }
            }
        });
    }

    std::vector<std::pair<const Meadow*, Plot*>> bare;
    std::ranges::copy_if(search.found, std::back_inserter(bare), [](const auto& each) { return !each.second->trees; });
    std::vector<std::vector<Plant>> sown(bare.size());
    tbb::parallel_for(std::size_t{0}, bare.size(), [&](std::size_t index) {
        const auto [meadow, plot] = bare[index];
        sown[index] =
            sow(meadow->scatter, shot.scene.terrains[shot.scene.terrains.id_at(plot->terrain)], space, plot->place);
    });
    for (std::size_t index = 0; index < bare.size(); ++index)
        grow(shot, *bare[index].first, *bare[index].second, sown[index]);

    std::vector<const Trees*> trees;
    for (const auto& [meadow, plot] : search.found) {
        if (!plot->items.empty()) trees.push_back(&*plot->trees);
    }
    return trees;
}

void Meadows::find(Search& search, Meadow& meadow, Plot& plot) {
    if (plot.ground.empty()) return;
    const Scatter& scatter = meadow.scatter;
    const Lens& lens = search.walk.viewpoint.lens;
    const double away = distance(search.eye, clamp(search.eye, plot.ground.min, plot.ground.max));
    if (scatter.distance && away >= *scatter.distance) return;
    double growth = 1;
    if (lens.thinning_pixels > 0) {
        growth = 1 / std::sqrt(least_rank(plot.place.level));
        const double pixels = meadow.size * scatter.scale.high * lens.pixels_a_unit;
        if (pixels * growth * 1.001 <= lens.thinning_pixels * glm::mix(away, 1.0, double{lens.w_row.w})) return;
    }
    const WorldBox reach = padded(plot.ground, meadow.radius * scatter.scale.high * growth);
    if (!search.walk.reaches(scene::to_world(reach, search.shot.scene.space))) return;

    plot.last_seen = updates_;
    search.found.emplace_back(&meadow, &plot);
    while (plot.place.level > 0 && plot.children.size() < 4) {
        const auto quarter = std::ssize(plot.children);
        const PlotPlace place{plot.place.level - 1,
                              plot.place.cell * std::int64_t{2} + glm::i64vec2(quarter % 2, quarter / 2)};
        plot.children.push_back({place, plot.terrain, ground_under(search.shot, scatter, plot.terrain, place)});
    }
    for (Plot& child : plot.children) find(search, meadow, child);
}

void Meadows::grow(const Shot& shot, const Meadow& meadow, Plot& plot, std::span<const Plant> plants) {
    constexpr float least_stamina = 0.6F;
    constexpr double gust_radians_a_metre = 0.12;
    const Scatter& scatter = meadow.scatter;
    const Space& space = shot.scene.space;
    const Grid& grid = stores_.items.grid();
    Trees& trees = plot.trees.emplace();
    for (const Shoot& shoot : meadow.shoots) {
        if (plants.empty()) break;
        GroupTree& tree = trees.try_emplace(shoot.key, group_capacity).first->second;
        for (const Plant& plant : plants) {
            const glm::dvec3 root = scene::ground_axes(space) * plant.root;
            const glm::dmat4 standing = rotate(translate(glm::dmat4(1), root), double{plant.yaw}, up_vector(space));
            const glm::dmat4 to_world = scale(standing, glm::dvec3(plant.scale)) * shoot.to_plant;
            ItemRow row = shoot.row;
            set_placement(row, to_world, grid);
            row.tint = to_halves({to_glm(scatter.tint) * (1 - scatter.tint_variation * plant.shade), 1});
            row.detail = plant_slots_.take();
            const double wave = (plant.root.x + plant.root.z / 2) / space.units_per_metre * gust_radians_a_metre;
            plants_.set(row.detail,
                        {.root = grid.offset(root, row.cell),
                         .size = meadow.size * plant.scale,
                         .rank = plant.rank,
                         .end = scatter.distance.value_or(1e30F) * glm::mix(least_stamina, 1.0F, plant.stamina),
                         .sway = scatter.sway,
                         .phase = static_cast<float>(std::fmod(-wave, 20 * std::numbers::pi)) + plant.shade});

            // It may lean, shrink to its root, or grow when others are thinned.
            WorldBox box =
                padded(transformed(shoot.box, to_world), windy_ ? meadow.radius * plant.scale * scatter.sway : 0);
            box.add(root);
            row.flags |= stores_.zones.around_ground(shot.scene, box);
            const double growth = 1 / std::sqrt(plant.rank);
            const std::uint32_t item = plot.items.emplace_back(stores_.items.add_loose());
            stores_.items.set_loose(item, row, {root + (box.min - root) * growth, root + (box.max - root) * growth});
            if (shoot.key.side != always_shown)
                stores_.items.groups().set_impostor(item, plot.items[(plot.items.size() - 1) % plants.size()]);
            tree.insert({{row.chunk, 0, item_identity(no_index, plot.items.size())}, row.chunk, item});
        }
    }
    stores_.items.groups().adopt(trees, &stores_.items.rows());
    grown_ = true;
}

void Meadows::upload(gpu::Frame& frame) {
    if (!std::exchange(grown_, false)) return;
    frame.flush_uploads();
    plants_.upload(frame);
    stores_.items.upload(frame);
}

}  // namespace highvane::render
