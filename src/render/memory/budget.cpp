#include "render/memory/budget.h"

#include "core/fail.h"
#include "render/surfaces/deferral.h"
#include "render/visibility/viewpoints.h"

namespace highvane::render {
namespace {

/// The survey goes round the instances at this pace, and what it found stands for one round more.
constexpr std::uint32_t instances_a_frame = 8192;
constexpr std::uint32_t fewest_frames_a_round = 8;
/// What is behind the camera counts as this much further away.
constexpr float unseen_distance = 4;
/// Across, for what has no item to measure: a plant as it may be seen, and a model as it is baked.
constexpr float plant_pixels = 1024;
constexpr float baked_pixels = 128;
/// A texture that is magnified more than this is as needed as any.
constexpr float most_pixels_a_texel = 16;

constexpr std::uint64_t less(std::uint64_t from, std::uint64_t taken) {
    return from - std::min(from, taken);
}

/// Meshes leave gaps in their pages.
constexpr std::uint64_t with_gaps(std::uint64_t bytes) {
    return bytes + bytes / 8;
}

/// What may still be uploaded in this frame, and what may still be allocated.
struct Allowance {
    std::uint64_t upload;
    std::uint64_t memory;
};

/// Leaves those of `finer` that there is time and room for. The first that is not urgent may be past the upload budget.
void keep_allowed(std::vector<StepChange>& finer, const Rations& rations, Allowance& allowance) {
    std::erase_if(finer, [&](const StepChange& change) {
        const Ration& ration = rations[change.ration];
        const std::uint64_t bytes = ration.bytes[change.step];
        if (bytes > allowance.memory || (!ration.urgent && allowance.upload == 0)) return true;
        allowance.memory -= bytes;
        if (!ration.urgent) allowance.upload = less(allowance.upload, bytes);
        return false;
    });
}

}  // namespace

std::vector<std::uint32_t> Budget::update(gpu::Frame& frame, const Shot& shot, std::span<const std::uint32_t> placed) {
    Geometry& geometry = stores_.geometry;
    Rations& meshes = geometry.rations();
    Rations& textures = stores_.materials.images().rations();
    // The rest is for what is being replaced, and for lists that grow.
    const std::uint64_t aim = purse_->budget / 8 * 7;
    if (dropped() == 0 && purse_->spent() <= aim) {
        surveying_ = false;
        return {};
    }
    survey(shot, placed);

    const std::uint64_t for_meshes = geometry.capacity() - (geometry.used() - meshes.held());
    const std::uint64_t room = less(aim, purse_->spent() - textures.held() - for_meshes);
    const float mesh_loss = loss_to_fit(
        [&](float loss) { return textures.bytes_within(loss) + with_gaps(meshes.bytes_within(loss)); }, room);
    // Textures cannot use the gaps in the pages of meshes, but meshes can.
    const std::uint64_t mesh_room = std::max(for_meshes, with_gaps(meshes.bytes_within(mesh_loss)));
    const std::uint64_t texture_room = less(room, mesh_room);
    const float texture_loss = loss_to_fit([&](float loss) { return textures.bytes_within(loss); }, texture_room);
    Rations::Changes of_meshes = meshes.changes_for(mesh_loss, mesh_room / 9 * 8);
    Rations::Changes of_textures = textures.changes_for(texture_loss, texture_room);

    frame.flush_uploads();
    Allowance allowance{std::uint64_t{shot.settings.upload_budget_mib} << 20U, 0};
    const auto find_room = [&](std::uint64_t kept) {
        allowance.memory = less(purse_->budget, purse_->device->memory_in_use() + purse_->reserved + kept);
    };
    stores_.materials.restock(frame, shot, of_textures.coarser);
    find_room(geometry.tight_page_bytes());
    keep_allowed(of_meshes.finer, meshes, allowance);
    std::ranges::copy(of_meshes.finer, std::back_inserter(of_meshes.coarser));
    std::vector<std::uint32_t> moved = geometry.restock(frame, of_meshes.coarser);
    find_room(0);
    keep_allowed(of_textures.finer, textures, allowance);
    stores_.materials.restock(frame, shot, of_textures.finer);
    meshes.calm();
    textures.calm();
    return moved;
}

void Budget::want(std::uint32_t chunk, std::uint32_t material, float zoom, bool at_once) {
    vec2& pixels = grown_to(repeat_pixels_, material);
    pixels = max(pixels, zoom * stores_.geometry.want(chunk, zoom, at_once));
    if (!at_once) return;
    for (const Textures::Hold& texture : stores_.materials.textures_of(material))
        stores_.materials.images().want(texture, 0, true);
}

void Budget::survey(const Shot& shot, std::span<const std::uint32_t> placed) {
    const Items& items = stores_.items;
    Textures& textures = stores_.materials.images();
    if (next_instance_ >= items.instance_slots() && frames_this_round_ >= fewest_frames_a_round) {
        next_instance_ = frames_this_round_ = 0;
        stores_.geometry.rations().end_round();
        textures.rations().end_round();
    }
    repeat_pixels_.clear();

    const Viewpoint viewpoint = camera_viewpoint(shot, items.grid(), shot.eye.far_plane);
    const auto measure = [&](const ItemRow& row) {
        if ((row.flags & item_is_impostor) != 0 || (row.layers & shot.eye.layers) == 0) return;
        const ChunkRow& chunk = stores_.geometry.chunks()[row.chunk];
        const Shape shape = shape_of(viewpoint.lens, row.to_cell, row.cell, row.scale, chunk.center, chunk.extent);
        // By distance and not by depth, since the camera can turn.
        const float away = shot.eye.perspective() ? max(2 * length(shape.box.center) - shape.far_side,
                                                        static_cast<float>(shot.eye.near_plane))
                                                  : 1;
        const bool seen = overlap_of(viewpoint, shape.box) != Overlap::none;
        want(row.chunk, row.material,
             viewpoint.lens.pixels_a_unit * row.scale / (seen ? away : away * unseen_distance));
    };
    if (shot.eye.layers != 0) {
        ++frames_this_round_;
        if (!std::exchange(surveying_, true)) {
            for (std::uint32_t slot = 0; slot < items.instance_slots(); ++slot) items.for_each_row(slot, measure);
        } else {
            for (const std::uint32_t slot : placed) items.for_each_row(slot, measure);
        }
        for (std::uint32_t count = 0; count < min(instances_a_frame, items.instance_slots()); ++count)
            items.for_each_row(next_instance_++ % items.instance_slots(), measure);
    }
    survey_models(shot);

    for (std::uint32_t slot = 0; slot < repeat_pixels_.size(); ++slot) {
        if (repeat_pixels_[slot] == vec2(0)) continue;
        const Material& material = shot.scene.materials[shot.scene.materials.id_at(slot)];
        for (std::size_t index = 0; const Textures::Hold& texture : stores_.materials.textures_of(slot)) {
            const Map& map = material.maps.at(index++);
            if (!texture) continue;
            const Size size = shot.scene.textures[map.texture]->size;
            const vec2 texels = abs(vec2(size.width, size.height) * to_glm(map.scale));
            const float pixels_a_texel = repeat_pixels_[slot][map.uv_set] / max(max(texels.x, texels.y), 1.0F);
            textures.want(texture, min(pixels_a_texel, most_pixels_a_texel));
        }
    }
}

/// What is drawn without being an instance.
void Budget::survey_models(const Shot& shot) {
    const auto want_whole = [&](const StoredMesh& mesh, MaterialId material, float pixels, bool at_once) {
        if (mesh.chunks.empty()) return;
        const float size = stores_.geometry.chunks()[mesh.chunks.front()].mesh_size;
        if (size > 0) want(mesh.chunks.front(), material.index, pixels / size, at_once);
    };
    shot.scene.scatters.for_each([&](ScatterId, const Scatter& scatter) {
        for (const Part& part : shot.scene.models[scatter.model].model.parts) {
            const scene::TangentSet tangents = stores_.materials.needs(part.material).tangent_uv_set;
            want_whole(*stores_.geometry.request(shot.scene, part.mesh, tangents), part.material, plant_pixels, false);
        }
    });
    for (const BlankImpostor& blank : stores_.impostors.fresh()) {
        for (const SubjectPart& part : *blank.subject) want_whole(*part.mesh, part.material, baked_pixels, true);
    }
    for (const Transient& transient : shot.extras.transients)
        grown_to(repeat_pixels_, transient.material.index) = vec2(plant_pixels);
}

std::uint64_t Budget::dropped() const {
    return stores_.geometry.rations().dropped() + stores_.materials.images().rations().dropped();
}

std::pair<std::uint64_t, std::uint64_t> Budget::spare() const {
    constexpr float any_loss = std::numeric_limits<float>::max();
    const Geometry& geometry = stores_.geometry;
    const Rations& meshes = stores_.geometry.rations();
    const Rations& textures = stores_.materials.images().rations();
    const std::uint64_t least = with_gaps(geometry.used() - meshes.held() + meshes.bytes_within(any_loss));
    return {less(textures.held(), textures.bytes_within(any_loss)),
            less(geometry.capacity(), least + 2 * geometry.tight_page_bytes())};
}

bool Budget::needs_packing() const {
    const std::uint64_t spent = purse_->held();
    return spent > purse_->budget && spent - spare().first > purse_->budget;
}

void Budget::check() const {
    const std::uint64_t spent = purse_->held();
    if (spent <= purse_->budget) return;
    const auto [of_textures, of_meshes] = spare();
    if (spent - of_textures - of_meshes <= purse_->budget) return;

    const auto mib = [](std::uint64_t bytes) { return static_cast<double>(bytes) / (1U << 20U); };
    const std::uint64_t images = stores_.materials.images().bytes();
    const std::uint64_t meshes = stores_.geometry.capacity();
    const std::uint64_t impostors = stores_.impostors.bytes();
    const std::uint64_t tables = stores_.items.bytes();
    fail_device(
        "the memory budget of {:.0f} MiB is too small: with all detail dropped that can be, {:.1f} MiB are needed. "
        "Textures hold {:.1f}, meshes {:.1f}, impostors {:.1f} and instances {:.1f}; views, shadow maps, terrain and "
        "other scenes hold {:.1f}. Raise memory_budget_mib, or lower msaa, shadow_size or the size of the view",
        mib(purse_->budget), mib(spent - of_textures - of_meshes), mib(images - of_textures), mib(meshes - of_meshes),
        mib(impostors), mib(tables), mib(less(spent, images + meshes + impostors + tables)));
}

std::uint64_t view_bytes(Size size, const Settings& settings, const scene::State& scene, std::uint64_t budget) {
    constexpr std::uint64_t list_bytes_an_instance = 2048;
    constexpr std::uint64_t bytes_a_sample = 12;
    constexpr std::uint64_t bytes_a_pixel = 8;
    constexpr std::uint64_t bytes_a_pixel_of_water = 16;
    constexpr std::uint64_t bytes_a_stored_surface = 16;
    constexpr std::uint64_t bytes_a_shadow_texel = 4;
    const std::uint64_t pixel_bytes = bytes_a_pixel + bytes_a_sample * settings.msaa +
                                      (may_defer_lighting(settings, scene) ? bytes_a_stored_surface : 0) +
                                      (scene.waters.size() > 0 ? bytes_a_pixel_of_water : 0);
    // A local light has six maps of half the side.
    const std::uint64_t maps = (scene.lighting.sun || scene.lighting.sky ? settings.cascades : 0) +
                               (scene.lights.size() > 0 ? settings.local_shadows : 0);
    return pixel_bytes * size.width * size.height +
           std::min(list_bytes_an_instance * scene.instances.size(), budget / 4) +
           bytes_a_shadow_texel * maps * settings.shadow_size * settings.shadow_size;
}

}  // namespace highvane::render
