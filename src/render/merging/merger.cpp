#include "render/merging/merger.h"

#include "render/tables/placement.h"

#include <glm/gtc/matrix_transform.hpp>

namespace highvane::render {
namespace {

constexpr double region_metres = 32;
constexpr std::size_t most_piece_triangles = 512;

template <class T>
bool same_bytes(const T& a, const T& b) {
    return std::ranges::equal(std::as_bytes(std::span(&a, 1)), std::as_bytes(std::span(&b, 1)));
}

bool same_piece(const Piece& a, const Piece& b) {
    return a.identity == b.identity && a.mesh == b.mesh && a.state == b.state && same_bytes(a.row, b.row);
}

}  // namespace

void Merger::update(gpu::Frame& frame, const Shot& shot) {
    std::set<Place> stale;
    read_changes(shot, stale);
    const bool on = shot.settings.static_merging && shot.settings.static_scene;
    if (std::exchange(switched_on_, on) != on) {
        for (const auto& [place, region] : regions_) stale.insert(place);
    }
    if (stale.empty()) return;

    const Space& space = shot.scene.space;
    for (const Place& place : stale) recut(regions_[place], space);
    frame.flush_uploads();
    stores_.geometry.upload(frame, {});
    for (const Place& where : stale) {
        for (Cluster& cluster : regions_[where].clusters) {
            if (cluster.tree == nullptr) place(cluster, space);
        }
        if (regions_[where].pieces.empty()) regions_.erase(where);
    }
    stores_.items.upload(frame);
}

std::optional<Piece> Merger::piece_for(std::uint64_t identity, const Space& space) const {
    const auto found = stores_.items.find(identity);
    if (!found) return std::nullopt;
    const auto& [item, key] = *found;
    const ItemRow& row = stores_.items.rows()[item];
    const WorldBox& box = stores_.items.groups().box(item);
    scene::DrawState state = key.batch.state;
    scene::SharedMesh mesh = stores_.items.one_offs().mesh_of(row.chunk);
    if (!mesh || key.mobility != Mobility::fixed || key.posed || key.side != always_shown || state.ordered() ||
        triangles_of(*mesh) > most_piece_triangles || length(box.extent()) > region_metres / 8 * space.units_per_metre)
        return std::nullopt;
    state.mirrored = false;
    return Piece{identity,
                 std::move(mesh),
                 state,
                 row,
                 stores_.items.instances()[row.instance],
                 stores_.materials.heads()[row.material],
                 box};
}

void Merger::read_changes(const Shot& shot, std::set<Place>& stale) {
    std::vector<std::uint64_t> changed = stores_.items.one_offs().take_changes();
    if (std::exchange(material_rewrites_, stores_.materials.rewrites()) != stores_.materials.rewrites()) {
        for (const auto& [place, region] : regions_) {
            for (const auto& [identity, piece] : region.pieces) {
                if (!same_bytes(piece.head, stores_.materials.heads()[piece.row.material])) changed.push_back(identity);
            }
        }
    }
    std::ranges::sort(changed);
    changed.erase(std::ranges::unique(changed).begin(), changed.end());

    for (const std::uint64_t identity : changed) {
        const auto old = places_.extract(identity);
        if (old) regions_[*stale.insert(old.mapped()).first].pieces.erase(identity);
        if (std::optional<Piece> piece = piece_for(identity, shot.scene.space)) {
            const glm::i64vec3 cell = floor(piece->box.center() / (region_metres * shot.scene.space.units_per_metre));
            const Place& place = places_[identity] = *stale.insert({cell.x, cell.y, cell.z}).first;
            regions_[place].pieces.emplace(identity, std::move(*piece));
        } else if (old && stores_.items.find(identity)) {
            stores_.items.set_merging(identity, Merging::none);
        }
    }
}

void Merger::recut(Region& region, const Space& space) {
    std::map<decltype(likeness_of({})), std::vector<const Piece*>> kinds;
    for (const auto& [identity, piece] : region.pieces) {
        if (switched_on_) kinds[likeness_of(piece)].push_back(&piece);
    }
    std::vector<std::span<const Piece*>> cuts;
    for (auto& [likeness, pieces] : kinds)
        cut_into_clusters(pieces, stores_.zones.least_diagonal(pieces.front()->row.flags) / 2, space, cuts);

    std::vector<Cluster> before = std::exchange(region.clusters, {});
    std::set<std::uint64_t> merged;
    for (const std::span<const Piece*> cut : cuts) {
        Cluster cluster;
        for (const Piece* piece : cut) {
            cluster.pieces.push_back(*piece);
            cluster.box.add(piece->box);
            merged.insert(piece->identity);
        }
        const auto kept = std::ranges::find_if(
            before, [&](const Cluster& old) { return std::ranges::equal(old.pieces, cluster.pieces, same_piece); });
        if (kept != before.end()) {
            cluster = std::exchange(*kept, {});
        } else {
            const auto mesh =
                std::make_shared<const Mesh>(merged_mesh(cluster.pieces, stores_.items.grid(), cluster.box.center()));
            const auto& needs = stores_.materials.needs({cluster.pieces.front().row.material});
            cluster.mesh =
                stores_.geometry.request(mesh, scene::tangents_to_make(*mesh, needs.tangent_uv_set), Keeping::whole);
        }
        region.clusters.push_back(std::move(cluster));
    }
    for (const Cluster& old : before) take_away(old);
    for (const auto& [identity, piece] : region.pieces)
        stores_.items.set_merging(identity, merged.contains(identity) ? Merging::part : Merging::none);
}

void Merger::place(Cluster& cluster, const Space& space) {
    const Piece& first = cluster.pieces.front();
    cluster.tree =
        &stores_.items.groups().tree({.batch = {first.state, cluster.mesh->page}, .merging = Merging::whole});
    ItemRow row = first.row;
    set_placement(row, translate(glm::dmat4(1), cluster.box.center()), stores_.items.grid());
    for (const std::uint32_t chunk : cluster.mesh->chunks) {
        row.chunk = chunk;
        const std::uint64_t identity = first.identity ^ cluster.items.size() << 28U;
        const GroupMember& member = cluster.items.emplace_back(
            group_key(group_spot(cluster.box.center(), space.units_per_metre), identity), 0, stores_.items.add_loose());
        stores_.items.set_loose(member.item, row, cluster.box);
        cluster.tree->insert(member);
    }
    if (first.state.casts_shadow) stores_.items.disturbances()->add(cluster.box);
}

void Merger::take_away(const Cluster& cluster) {
    for (const GroupMember& member : cluster.items) {
        cluster.tree->erase(member.key);
        stores_.items.remove_loose(member.item);
        stores_.items.disturbances()->add(cluster.box);
    }
}

}  // namespace highvane::render
