#include "why/costs.h"

#include "why/coverage.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace highvane::tools {
namespace {

/// The overdraw view adds 1/8 to linear red for each layer, 1/32 to green and 1/128 to blue.
std::vector<std::uint8_t> layers_in(const Image& overdraw) {
    std::vector<std::uint8_t> layers(overdraw.bytes.size() / 4);
    for (std::size_t pixel = 0; pixel < layers.size(); ++pixel) {
        std::size_t channel = 0;
        while (channel < 2 && overdraw.bytes[pixel * 4 + channel] == 255) ++channel;
        const double encoded = overdraw.bytes[pixel * 4 + channel] / 255.0;
        const double linear = std::pow((encoded + 0.055) / 1.055, 2.4);
        layers[pixel] = static_cast<std::uint8_t>(std::lround(linear * (most_layers >> (4 - 2 * channel))));
    }
    return layers;
}

/// Leaves out a name that is empty or repeats the one before.
std::string joined(std::initializer_list<std::string_view> names) {
    std::string path;
    std::string_view last;
    for (const std::string_view name : names) {
        if (name.empty() || name == std::exchange(last, name)) continue;
        path += fmt::format("{}{}", path.empty() ? "" : "/", name);
    }
    return path.empty() ? "(unnamed)" : path;
}

std::string light_name(const Scene& scene, LightId id) {
    if (!id) return "sun";
    const Light& light = scene.light(id);
    const auto [x, y, z] = light.position;
    return light.name.empty() ? fmt::format("light {} at {:.1f},{:.1f},{:.1f}", id.index, x, y, z) : light.name;
}

/// All chunks of one part of one instance, or of one material of the landscape.
struct Piece {
    DrawnChunk chunk;
    Cost cost;
    std::string node;
    std::string material;
};

Piece piece_of(const Scene& scene, const DrawnChunk& chunk) {
    Piece piece{.chunk = chunk, .cost = {.landscape = !chunk.instance}};
    std::string owner;
    if (chunk.instance) {
        const Instance& instance = scene.instance(chunk.instance);
        const Model& model = scene.model(instance.model);
        owner = model.name;
        piece.node = joined({instance.name.empty() ? model.name : instance.name,
                             chunk.kind == DrawnKind::part ? model.parts.at(chunk.part).name : "(impostor)"});
        piece.cost.moving = instance.mobility == Mobility::moving;
        piece.cost.blended = instance.opacity < 1;
    } else {
        piece.node = chunk.kind == DrawnKind::terrain ? "(terrain)" : "(scatter)/(impostors)";
        for (const ScatterId id : scene.scatters()) {
            const Scatter& scatter = scene.scatter(id);
            const Model& model = scene.model(scatter.model);
            if (std::ranges::count(model.parts, chunk.material, &Part::material) == 0) continue;
            owner = scatter.name.empty() ? model.name : scatter.name;
            piece.node = joined({"(scatter)", owner});
        }
    }
    if (!chunk.material) return piece;
    const Material& material = scene.material(chunk.material);
    piece.material = material.name.empty() ? joined({owner, "(unnamed)"}) : material.name;
    piece.cost.blended = piece.cost.blended || material.blend != Blend::none;
    piece.cost.cut_out = material.alpha_cutoff.has_value();
    return piece;
}

}  // namespace

Cost& Cost::operator+=(const Cost& other) {
    triangles += other.triangles;
    copies += other.copies;
    copies_seen += other.copies_seen;
    pixels += other.pixels;
    overdraw += other.overdraw;
    shadow_triangles += other.shadow_triangles;
    blended = blended || other.blended;
    cut_out = cut_out || other.cut_out;
    moving = moving || other.moving;
    landscape = landscape || other.landscape;
    sun = sun || other.sun;
    return *this;
}

void add_costs(Costs& costs, Stage& stage, Settings settings, const Lookout& lookout) {
    const Scene& scene = stage.subject().scene;
    settings.debug_view = DebugView::overdraw;
    settings.tonemap = ToneMap::none;
    settings.exposure = 1;
    settings.msaa = 1;
    settings.shadow_cache = false;
    settings.static_merging = false;  // A merged mesh would be charged to its first piece.
    stage.renderer().settings() = settings;
    // Occlusion culling starts from what the frame before saw.
    if (settings.occlusion_culling) stage.draw(lookout.camera, lookout.time);
    const FrameStatistics frame = stage.draw(lookout.camera, lookout.time, {.itemize = true}).statistics;

    View& view = stage.view();
    ViewCost& seen = costs.views.emplace_back(ViewCost{frame.counters, 0, layers_in(view.read_color())});
    seen.layers = std::accumulate(seen.pixel_layers.begin(), seen.pixel_layers.end(), 0.0) /
                  static_cast<double>(seen.pixel_layers.size());

    Coverage coverage(scene, lookout, view.size(), view.read_depth(), view.read_instances());
    std::vector<Piece> pieces;
    std::map<std::tuple<DrawnKind, InstanceId, std::size_t, MaterialId>, std::size_t> indices;
    std::map<LightId, Cost> lights;
    for (const DrawnChunk& chunk : frame.drawn) {
        const auto [entry, fresh] =
            indices.try_emplace({chunk.kind, chunk.instance, chunk.part, chunk.material}, pieces.size());
        if (fresh) pieces.push_back(piece_of(scene, chunk));
        Cost& cost = pieces[entry->second].cost;
        (chunk.shadow ? cost.shadow_triangles : cost.triangles) += chunk.triangles;
        if (chunk.shadow) lights[chunk.light].shadow_triangles += chunk.triangles;
        if (chunk.shadow || !chunk.instance || std::exchange(cost.copies, 1) > 0) continue;
        if (chunk.kind == DrawnKind::part) coverage.draw(chunk, entry->second);
    }

    for (const auto& [index, covered] : coverage.by_owner(seen.pixel_layers))
        pieces[index].cost += {.pixels = covered.shown, .overdraw = covered.extra};
    // A node has a part for each of its materials, and is still one copy.
    std::map<std::pair<std::string, InstanceId>, Cost> copies;
    const auto add_copy = [](Cost& sum, Cost copy) {
        copy.copies = std::min(copy.copies, 1.0);
        copy.copies_seen = copy.pixels + copy.overdraw > 0 ? 1 : 0;
        sum += copy;
    };
    for (const Piece& piece : pieces) {
        if (!piece.material.empty()) add_copy(costs.materials[piece.material], piece.cost);
        copies[{piece.node, piece.chunk.instance}] += piece.cost;
    }
    for (const auto& [copy, cost] : copies) add_copy(costs.nodes[copy.first], cost);
    if (std::ranges::any_of(pieces, [](const Piece& piece) { return piece.cost.landscape; }))
        costs.nodes["(all terrain, scatter and water)"] +=
            {.overdraw = coverage.unexplained(seen.pixel_layers), .landscape = true};

    if (lights.contains({})) lights[{}] += {.pixels = coverage.surface(), .sun = true};
    for (const LightId id : scene.lights()) {
        if (const double pixels = coverage.reach_of(scene.light(id)); pixels > 0) lights[id].pixels = pixels;
    }
    for (const auto& [id, cost] : lights) costs.lights[light_name(scene, id)] += cost;
}

}  // namespace highvane::tools
