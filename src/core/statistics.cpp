#include <highvane/statistics.h>

namespace highvane {

Counters& Counters::operator+=(const Counters& other) {
    draw_calls += other.draw_calls;
    indirect_commands += other.indirect_commands;
    dispatches += other.dispatches;
    pipeline_binds += other.pipeline_binds;
    triangles += other.triangles;
    instances_drawn += other.instances_drawn;
    lights_visible += other.lights_visible;
    cluster_light_indices += other.cluster_light_indices;
    shadow_lights += other.shadow_lights;
    cells_visible += other.cells_visible;
    upload_bytes += other.upload_bytes;
    pipelines_built += other.pipelines_built;
    sprite_draws += other.sprite_draws;
    resource_binds += other.resource_binds;
    raster_changes += other.raster_changes;
    return *this;
}

}  // namespace highvane
