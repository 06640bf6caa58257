#include "render/engine.h"

#include "gpu/host.h"
#include "scene/checks.h"
#include "scene/limits.h"

namespace highvane::render {
namespace {

void check_transient(const Transient& transient, const scene::State& scene) {
    if (!transient.mesh.influences.empty() || !transient.mesh.morph_targets.empty())
        fail("it cannot be skinned or morphed");
    scene::check(transient.mesh);
    scene::check(transient.transform, scene.space);
    scene::check_each("tint", transient.tint);
    scene::check_range("opacity", transient.opacity, 0, 1);
    scene.materials.check(transient.material);
}

void check_extras(const FrameExtras& extras, const scene::State& scene, Size size) {
    for (std::size_t index = 0; index < extras.transients.size(); ++index) {
        scene::within([&] { return fmt::format("transients[{}]", index); },
                      [&] { check_transient(extras.transients[index], scene); });
    }
    for (const DebugLine& line : extras.lines) {
        scene::within([&] { return fmt::format("lines[{}]", &line - extras.lines.data()); },
                      [&] {
                          scene::check_each("from", line.from, -scene::largest);
                          scene::check_each("to", line.to, -scene::largest);
                          scene::check_each("color", line.color);
                      });
    }
    if (extras.camera_cell) scene::check_cells({&*extras.camera_cell, 1}, scene);
    if (extras.pick) check_inside(*extras.pick, size);
}

gpu::DeviceOptions device_options(const RendererOptions& options, Log& log) {
    const auto on_message = [&log](std::string message) { log.add(LogLevel::error, std::move(message)); };
    if (options.host_device != nullptr) return {.host = options.host_device};
    return {options.device, options.validate, options.window_extensions, nullptr, on_message};
}

}  // namespace

Engine::Engine(const RendererOptions& options)
    : log_(options.log),
      cache_(options.cache),
      device_(device_options(options, log_)),
      pipelines_(device_),
      submitter_(device_, pipelines_, [this] { start_afresh(); }),
      settings_(device_.info().kind == DeviceKind::cpu ? Settings::for_cpu_driver() : Settings{}) {
    log_.add(LogLevel::info, fmt::format("drawing on {} ({})", device_.info().name, device_.info().driver));
}

void Engine::render(const SharedScene& scene, ViewHandle& view, const Camera& camera, double time,
                    const FrameExtras& extras) {
    const Size size = view.setup.options.size;
    if (size.width == 0 || size.height == 0) return;
    settings_.check();
    scene::check_range("the time", time, -scene::largest);
    check_extras(extras, *scene, size);
    const Eye eye(camera, scene->space, size);
    const Eye culling_eye = extras.culling_camera ? Eye(*extras.culling_camera, scene->space, size) : eye;
    draw(scene,
         {*scene, scene::daylight_at(scene->lighting, scene->space, time), settings_, camera, eye, culling_eye, time,
          extras, feeds_into(scene), view.setup.options.transparent, std::nullopt, view.setup.options.instance_ids},
         view, view);
}

void Engine::prepare(const SharedScene& scene, const ViewHandle& view) {
    constexpr std::uint32_t side = 64;
    settings_.check();
    Settings settings = settings_;
    settings.shadow_size = side;
    ViewHandle scratch{.setup = view.setup};
    scratch.setup.options.size = {side, side};
    for (auto& pass : scratch.setup.passes) {
        if (pass) pass = [](const vulkan::PassContext&) {};
    }
    // Its near plane is nearer than any shadow distance, so that it has cascades whenever a real camera can.
    const Camera blind{.height = 1, .near_plane = -1, .far_plane = 1, .layers = 0};
    const Eye eye(blind, scene->space, scratch.setup.options.size);
    draw(scene,
         {*scene,
          scene::daylight_at(scene->lighting, scene->space, 0),
          settings,
          blind,
          eye,
          eye,
          0,
          {},
          feeds_into(scene)},
         scratch, view);
}

std::vector<Feed> Engine::feeds_into(const SharedScene& scene) const {
    std::vector<Feed> feeds;
    for (const ViewHandle* view : views_) {
        if (view->fed_texture && view->shown && view->fed_scene.lock() == scene)
            feeds.push_back({view->fed_texture, &view->resources->targets.picture(), view->shown->frame});
    }
    // Of several that feed one texture, the newest picture shows.
    std::ranges::sort(feeds, [](const Feed& a, const Feed& b) {
        return std::tie(a.texture, b.frame) < std::tie(b.texture, a.frame);
    });
    return feeds;
}

/// The pages of meshes cannot shrink, so a scene starts afresh if they were made for more room than there is.
void Engine::follow_budget() {
    const std::uint64_t budget = budget_of(settings_, device_);
    if (budget < std::exchange(budget_, budget) && device_.memory_in_use() > budget / 2) scenes_.clear();
    std::erase_if(scenes_, [](const auto& entry) { return entry.second.tables.budget().needs_packing(); });
}

/// `meant` is the view that room is kept for, which `view` is or stands in for.
void Engine::draw(const SharedScene& scene, Shot shot, ViewHandle& view, const ViewHandle& meant) {
    submitter_.require_no_frame();
    follow_budget();
    const std::uint64_t expected = view_bytes(meant.setup.options.size, settings_, *scene, budget_);
    shot.reserved_bytes = expected - std::min(expected, meant.resources ? meant.resources->bytes_expected : 0);
    submitter_.send(view.lane, [&](gpu::Frame& frame) {
        const auto notes = std::make_shared<FrameNotes>();
        // Tables only grow, so a scene that has been emptied gets new ones.
        std::erase_if(scenes_, [](const auto& entry) {
            const SharedScene held = entry.first.lock();
            return !held || (entry.second.had_assets && held->is_empty());
        });
        SceneResources& resources = scenes_.try_emplace(scene, device_, scene->space, cache_).first->second;
        if (!view.resources) view.resources.emplace();
        view.resources->bytes_expected = expected;
        draw_frame(frame, shot, resources, *view.resources, view.setup, *notes);
        warn_of(*scene, resources.tables.misplaced());
        const Items& items = resources.tables.items();
        view.shown = {shot.camera, scene->space, shot.eye.size, frame.number(), items.tenants(), items.updates()};

        const std::optional<Pixel> pick = shot.extras.pick;
        if (pick) {
            view.resources->targets.export_pixels(frame, {pick->x, pick->y, {1, 1}},
                                                  [results = view.results, shown = *view.shown, pick](auto pixels) {
                                                      results->picked = shown.hit_at(*pick, pixels.front());
                                                  });
        }
        notes->end_stage("post");
        notes->statistics.frame = ++view.frames;
        frame.report_to([results = view.results, notes, pick](std::span<const PassStatistics> runs) {
            notes->add_passes(runs);
            results->statistics = std::move(notes->statistics);
            if (!pick) results->picked.reset();
        });
    });
}

std::vector<PlacedPicture> Engine::pictures_of(std::span<const Placement> placements) const {
    std::vector<PlacedPicture> pictures;
    for (const auto& [view, corner, size] : placements) {
        if (view == nullptr) fail("a placement has no view");
        const ViewHandle& handle = own(*view);
        check(size.value_or(Size{}));
        if (!handle.shown) continue;
        pictures.push_back({&handle.resources->targets.picture(),
                            {corner.x, corner.y, size.value_or(handle.shown->size)},
                            handle.setup.options.transparent});
    }
    return pictures;
}

void Engine::compose(std::span<const PlacedPicture> pictures, const vulkan::Target& target, std::optional<Vec4> clear,
                     gpu::Lane* lane, const gpu::Semaphores& semaphores) {
    const auto record = [&](gpu::Frame& frame) {
        gpu::borrow(frame, target, [&](const gpu::Texture& image) { render::compose(frame, pictures, image, clear); });
    };
    submitter_.send(lane != nullptr ? *lane : compose_lane_, record, semaphores);
}

void Engine::check(Size size) const {
    const std::uint32_t most = device_.limits().image_side;
    if (std::max(size.width, size.height) > most)
        fail("a view of {}x{} cannot be drawn: each side must be at most {}", size.width, size.height, most);
}

ViewHandle& Engine::own(const View& view) const {
    ViewHandle& handle = Internals::of(view);
    if (handle.engine.get() != this) fail("the view belongs to another renderer");
    return handle;
}

void Engine::warn_of(const scene::State& scene, std::span<const InstanceId> moved) {
    for (const InstanceId id : moved) {
        log_.add(LogLevel::warning,
                 fmt::format(
                     "{}: it is fixed and was moved, which redraws the shadows around it; make its mobility `moving`",
                     scene::named(fmt::format("instance {}", id.index), scene.instances[id].name)));
    }
}

/// The tables took changes that never reached the device, and images are not in the layouts that were noted.
void Engine::start_afresh() {
    scenes_.clear();
    for (ViewHandle* view : views_) {
        view->resources.reset();
        view->shown.reset();
    }
}

}  // namespace highvane::render
