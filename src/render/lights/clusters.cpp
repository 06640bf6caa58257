#include "render/lights/clusters.h"

#include "render/lights/grid.h"
#include "render/lights/host_binner.h"
#include "render/shaders.h"

#include <cstring>

namespace highvane::render {
namespace {

constexpr std::string_view binning_pass = "light_binning";
/// Room for this many a cluster from the start, since a frame whose lists overflow is slow.
constexpr std::uint64_t usual_indices_a_cluster = 32;
constexpr std::uint64_t most_indices = 1U << 26U;

struct BinCounters {
    uint lights_in_view;
    uint indices_needed;
};

}  // namespace

LocalLightConstants LightClusters::bin(gpu::Frame& frame, const Shot& shot, const Tables& tables,
                                       const LightSelection& lights, std::span<const LightShadow> shadows) {
    if (!lights.any) {
        if (clusters_.size() > 0) *this = {};
        return {};
    }
    const ClusterGrid grid = cluster_grid(shot, lights);
    if (shot.settings.light_clusters && shot.settings.gpu_light_culling) {
        BinConstants constants{.lens = lights.lens, .grid = grid, .shadow_count = static_cast<uint>(shadows.size())};
        std::ranges::copy(shadows, constants.shadows.begin());
        constants.near_lights.fill(uvec4(no_index));
        for (int index = 0; index < std::ssize(lights.nearby); ++index)
            constants.near_lights.at(index / 4)[index % 4] = lights.nearby[index];
        if (shot.reflection) {
            constants.gate = shot.reflection->gate->address();
            frame.pass(binning_pass, {{*shot.reflection->gate, gpu::Access::compute_read}}, [](gpu::Commands&) {});
        }
        bin_on_device(frame, tables, lights, constants);
    } else {
        const HostBins bins = bin_on_host(tables.lights(), lights, shadows, grid, shot.settings.light_clusters);
        frame.replace<LightRecord>(records_, bins.records);
        frame.replace<uvec2>(clusters_, bins.clusters);
        frame.replace<uint>(indices_, bins.indices);
        const std::size_t listed =
            shot.settings.light_clusters ? bins.indices.size() : bins.clusters.size() * bins.records.size();
        frame.count(binning_pass, {.lights_visible = bins.lights_in_view, .cluster_light_indices = listed});
    }
    LocalLightConstants result{.slicing = grid.slicing,
                               .records = records_.address(),
                               .clusters = clusters_.address(),
                               .indices = indices_.address()};
    result.nearby.fill({.place = {1e15F, 0, 0, 1}});
    for (const std::uint32_t light : lights.nearby) {
        const LightRecord record = light_record(lights.lens, tables.lights().rows()[light]);
        const auto shadow = std::ranges::find(shadows, light, &LightShadow::light);
        result.nearby.at(result.near_count++) = {.place = {record.position, record.inverse_range_squared},
                                                 .color = record.look.color,
                                                 .shadow = shadow != shadows.end() ? *shadow : LightShadow{}};
    }
    return result;
}

void LightClusters::bin_on_device(gpu::Frame& frame, const Tables& tables, const LightSelection& lights,
                                  BinConstants constants) {
    const ClusterGrid& grid = constants.grid;
    std::vector<LightJob> jobs;
    std::uint64_t masks = 0;
    for (const GroupNode* leaf : lights.groups) {
        LightJob& job = jobs.emplace_back(job_for(grid, lights.lens, *leaf));
        job.first_record =
            std::exchange(constants.record_count, constants.record_count + static_cast<uint>(leaf->count));
        job.first_mask =
            static_cast<uint>(std::exchange(masks, masks + (job.tile_counts & 0xFFFFU) * (job.tile_counts >> 16U)));
    }

    gpu::Device& device = frame.device();
    const std::uint64_t clusters = std::uint64_t{grid.tiles.x} * grid.tiles.y * cluster_slices;
    const std::uint64_t mask_bytes = sizeof(BinCounters) + masks * group_capacity / 8;
    indices_.reserve(
        device,
        std::min(std::max(clusters * usual_indices_a_cluster, *indices_needed_ * 5 / 4), most_indices) * sizeof(uint));
    clusters_.reserve(device, clusters * sizeof(uvec2));
    records_.reserve(device, constants.record_count * sizeof(LightRecord));
    spheres_.reserve(device, constants.record_count * sizeof(vec4));
    masks_.reserve(device, mask_bytes);
    frame.replace<LightJob>(jobs_, jobs);
    constants.lights = tables.lights().rows().address();
    constants.groups = tables.lights().groups().rows().address();
    constants.members = tables.lights().groups().members().address();
    constants.jobs = jobs_.address();
    constants.records = records_.address();
    constants.spheres = spheres_.address();
    constants.masks = masks_.address();
    constants.clusters = clusters_.address();
    constants.indices = indices_.address();
    constants.job_count = static_cast<uint>(jobs.size());
    constants.index_capacity = static_cast<uint>(indices_.size() / sizeof(uint));
    frame.replace<BinConstants>(constants_, {&constants, 1});

    constexpr auto read = gpu::Access::compute_read;
    constexpr auto write = gpu::Access::compute_write;
    const auto bind = [&](gpu::Commands& commands, const gpu::Shader& shader) {
        commands.bind({.compute = &shader});
        commands.bind(gpu::PassBindings{.constants = &constants_});
    };
    frame.clear(binning_pass, masks_, mask_bytes);
    frame.pass(
        binning_pass,
        {tables.use(read), {constants_, read}, {jobs_, read}, {records_, write}, {spheres_, write}, {masks_, write}},
        [&](gpu::Commands& commands) {
            bind(commands, shaders::gather_lights);
            commands.dispatch_list(std::max(constants.job_count, 1U));
        });
    frame.pass(
        binning_pass,
        {{constants_, read}, {jobs_, read}, {spheres_, read}, {masks_, write}, {clusters_, write}, {indices_, write}},
        [&](gpu::Commands& commands) {
            bind(commands, shaders::bin_lights);
            const uvec2 groups = (grid.tiles + bin_tile - 1U) / bin_tile;
            commands.dispatch(groups.x, groups.y, cluster_slices / slices_a_slab);
        });
    frame.count_later(masks_, sizeof(BinCounters), [needed = indices_needed_](std::span<const std::byte> bytes) {
        BinCounters counters{};
        std::memcpy(&counters, bytes.data(), sizeof counters);
        *needed = counters.indices_needed;
        return Counters{.lights_visible = counters.lights_in_view, .cluster_light_indices = counters.indices_needed};
    });
}

void LightClusters::declare(std::vector<gpu::Use>& uses) const {
    for (const gpu::Buffer* buffer : {&records_, &clusters_, &indices_})
        uses.emplace_back(*buffer, gpu::Access::graphics_read);
}

}  // namespace highvane::render
