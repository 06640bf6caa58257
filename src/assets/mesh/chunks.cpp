// Median cuts across the longest axis, which go around small connected pieces instead of through them.
#include "assets/mesh/chunks.h"

#include "assets/mesh/disjoint_sets.h"

#include <tbb/parallel_invoke.h>

#include <algorithm>
#include <tuple>

namespace highvane::assets::preparation {
namespace {

constexpr std::size_t largest_whole_mesh = 6400;
constexpr std::size_t usual_chunk_size = 4096;
/// Borders are never simplified, so the biggest meshes get larger chunks instead of more.
constexpr std::size_t most_chunks = 256;

struct Item {
    glm::vec3 center{};
    std::uint32_t piece = 0;
    std::uint32_t primitive = 0;
};

/// All the primitives of a small piece take the piece's centre, so that they sort together.
std::vector<Item> make_items(const Source& source, const Points& points, std::size_t chunk_size) {
    const std::size_t stride = source.corners_per_primitive();
    const auto point = [&](std::size_t corner) { return points.of_vertex[source.indices()[corner]]; };
    DisjointSets pieces(points.count);
    for (std::size_t first = 0; first < source.corner_count(); first += stride) {
        for (std::size_t place = 1; place < stride; ++place) pieces.join(point(first), point(first + place));
    }

    std::vector<Item> items(source.primitive_count());
    std::vector<std::uint32_t> sizes(points.count);
    std::vector<Box> boxes(points.count);
    Box whole;
    for (std::uint32_t primitive = 0; primitive < items.size(); ++primitive) {
        Box box;
        for (std::size_t place = 0; place < stride; ++place) box.add(source.position((primitive * stride) + place));
        const std::uint32_t piece = pieces.find(point(primitive * stride));
        items[primitive] = {.center = (box.min / 2.0F) + (box.max / 2.0F), .piece = piece, .primitive = primitive};
        ++sizes[piece];
        boxes[piece].add(items[primitive].center);
        whole.add(items[primitive].center);
    }
    const float small_extent = glm::length(whole.extent()) / 8;
    for (Item& item : items) {
        const Box& box = boxes[item.piece];
        if (sizes[item.piece] <= chunk_size / 4 && glm::length(box.extent()) < small_extent) item.center = box.center();
    }
    return items;
}

void split(std::span<Item> items, std::span<std::vector<std::uint32_t>> chunks) {
    if (chunks.size() == 1) {
        chunks[0].resize(items.size());
        std::ranges::transform(items, chunks[0].begin(), &Item::primitive);
        std::ranges::sort(chunks[0]);
        return;
    }
    Box box;
    for (const Item& item : items) box.add(item.center);
    const glm::vec3 extent = box.extent();
    const int axis = extent.x >= std::max(extent.y, extent.z) ? 0 : (extent.y >= extent.z ? 1 : 2);

    const std::size_t left_chunks = chunks.size() / 2;
    std::size_t cut = items.size() * left_chunks / chunks.size();
    std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(cut), {}, [axis](const Item& item) {
        return std::tuple(item.center[axis], item.piece, item.primitive);
    });
    // A small piece that straddles the cut goes to the right whole.
    const Item pivot = items[cut];
    const auto straddling = std::ranges::partition(
        items.first(cut), [&](const Item& item) { return item.piece != pivot.piece || item.center != pivot.center; });
    if (straddling.size() < cut / 2) cut -= straddling.size();

    tbb::parallel_invoke([&] { split(items.first(cut), chunks.first(left_chunks)); },
                         [&] { split(items.subspan(cut), chunks.subspan(left_chunks)); });
}

void mark_borders(const Source& source, const Points& points, Partition& partition) {
    constexpr std::uint32_t unused = ~0U;
    constexpr std::uint32_t shared = ~1U;
    const std::size_t stride = source.corners_per_primitive();
    std::vector<std::uint32_t> owners(points.count, unused);
    for (std::uint32_t chunk = 0; chunk < partition.chunks.size(); ++chunk) {
        for (const std::uint32_t primitive : partition.chunks[chunk]) {
            for (const std::uint32_t vertex : source.indices().subspan(primitive * stride, stride)) {
                std::uint32_t& owner = owners[points.of_vertex[vertex]];
                owner = owner == unused || owner == chunk ? chunk : shared;
            }
        }
    }
    for (std::size_t vertex = 0; vertex < partition.on_border.size(); ++vertex) {
        partition.on_border[vertex] = owners[points.of_vertex[vertex]] == shared;
    }
}

}  // namespace

Partition split_into_chunks(const Source& source) {
    const std::size_t count = source.primitive_count();
    Partition partition{.on_border = std::vector<bool>(source.mesh().positions.size())};
    if (count <= largest_whole_mesh || source.motions().any()) {
        auto& whole = partition.chunks.emplace_back(count);
        std::iota(whole.begin(), whole.end(), 0U);
        return partition;
    }
    const std::size_t chunk_size = std::max(usual_chunk_size, (count + most_chunks - 1) / most_chunks);
    const Points points = find_points(source.mesh().positions);
    std::vector<Item> items = make_items(source, points, chunk_size);
    partition.chunks.resize((count + chunk_size - 1) / chunk_size);
    split(items, partition.chunks);
    mark_borders(source, points, partition);
    return partition;
}

}  // namespace highvane::assets::preparation
