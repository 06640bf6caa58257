#include "checks/gallery.h"

#include "cli/output.h"
#include "measure/progress.h"
#include "measure/refuse.h"

#include <exception>

namespace highvane::tools {
namespace {

constexpr std::string_view shard_key = "highvane_shard";

Json drawing_json(const Drawing& drawing) {
    const Counters& counters = drawing.counters;
    return {{"error", drawing.error},          {"device", drawing.device},
            {"warnings", drawing.warnings},    {"validation", drawing.validation},
            {"instances", drawing.instances},  {"draw_calls", counters.draw_calls},
            {"triangles", counters.triangles}, {"instances_drawn", counters.instances_drawn}};
}

Drawing read_drawing(const Field& field, const std::string& name) {
    const auto lines = [&](std::string_view key) {
        std::vector<std::string> all;
        for (const Field& line : field[key].items()) all.push_back(line.string());
        return all;
    };
    return {name,
            field["error"].string(),
            field["device"].string(),
            lines("warnings"),
            lines("validation"),
            field["instances"].whole(),
            {.draw_calls = field["draw_calls"].whole(),
             .triangles = field["triangles"].whole(),
             .instances_drawn = field["instances_drawn"].whole()}};
}

/// The stage serves scene after scene, which saves building its pipelines again. After a failure of the device, it
/// goes.
Drawing draw_scene(std::optional<Stage>& stage, const Pinned& scene, const std::filesystem::path& file) {
    std::error_code ignored;
    std::filesystem::remove(file, ignored);
    Drawing drawing{.name = scene.name, .device = stage->renderer().device().name};
    const StageOptions& options = scene.stage;
    try {
        stage->reset(options);
        stage->show(load_subject(options.input, options.camera, options.view.size,
                                 [&](const std::string& warning) { drawing.warnings.push_back(warning); }));
        drawing.counters = stage->draw(scene.time).statistics.counters;
        drawing.instances = stage->subject().instances.size();
        make_folder(file.parent_path());
        save_png(stage->view().read_color(), file);
    } catch (const Error& error) {
        drawing.error = error.what();
        if (error.kind() == Error::Kind::device) stage.reset();
    } catch (const std::exception& error) {
        drawing.error = error.what();
        stage.reset();
    }
    return drawing;
}

}  // namespace

Gallery::Gallery(std::string job, std::vector<Pinned> scenes, Spread spread)
    : job_(std::move(job)), scenes_(std::move(scenes)), spread_(std::move(spread)) {
    make_folder(spread_.folder);
    OutputCheck::folder(spread_.folder);
}

std::filesystem::path Gallery::list_of(const Shard& shard) const {
    return path(fmt::format("shard-{}-of-{}.json", shard.number, shard.count));
}

/// Of what the shards must agree on. Paths are left out, since each machine may have its own.
std::string Gallery::checksum() const {
    Json all{job_};
    const auto place = [](const std::optional<Position>& at) { return at ? Json{at->x, at->y, at->z} : Json(); };
    for (const auto& [name, stage, time] : scenes_) {
        const auto& [camera, eye, target, fov] = stage.camera;
        all.push_back({name, time, stage.view.size.width, stage.view.size.height,
                       stage.preset.value_or(Preset::standard), stage.settings, camera.value_or(""), place(eye),
                       place(target), fov.value_or(0)});
    }
    return checksum_of(text_of(all));
}

std::vector<Drawing> Gallery::collect() {
    if (spread_.merge) return merge(*spread_.merge);
    if (!spread_.shard) return draw({});
    std::error_code ignored;
    std::filesystem::remove(list_of(*spread_.shard), ignored);
    std::vector<Drawing> drawings = draw(*spread_.shard);
    Json list{{shard_key, stored_version}, {"checksum", checksum()}, {"drawings", Json::array()}};
    for (const Drawing& drawing : drawings) list["drawings"].push_back(drawing_json(drawing));
    write_file(list_of(*spread_.shard), text_of(list));
    return drawings;
}

std::vector<Drawing> Gallery::draw(const Shard& shard) const {
    std::vector<Drawing> drawings;
    std::optional<Stage> stage;
    ProgressBar progress(job_, shard.share_of(scenes_.size()));
    for (std::size_t index = 0; index < scenes_.size(); ++index) {
        if (!shard.takes(index)) continue;
        const Pinned& scene = scenes_[index];
        if (!stage) stage.emplace(Renderer(scene.stage.renderer), StageOptions{.view = {.size = {1, 1}}});
        Drawing& drawing = drawings.emplace_back(draw_scene(stage, scene, picture_of(scene.name)));
        if (stage) drawing.validation = stage->renderer().take_validation_messages();
        progress.step();
    }
    return drawings;
}

std::vector<Drawing> Gallery::merge(std::uint32_t count) const {
    std::vector<Drawing> drawings(scenes_.size());
    for (Shard shard{1, count}; shard.number <= count; ++shard.number) {
        if (std::error_code error; !std::filesystem::exists(list_of(shard), error))
            refuse("{}: no such file; shard {}/{} has not finished", list_of(shard).string(), shard.number, count);
        const StoredFile file(list_of(shard), shard_key);
        const std::vector<Field> listed = file.root()["drawings"].items();
        if (file.root()["checksum"].string() != checksum() || listed.size() != shard.share_of(scenes_.size()))
            file.root().fail("that shard had other scenes or options; run it again as this command is");
        auto next = listed.begin();
        for (std::size_t index = 0; index < scenes_.size(); ++index) {
            if (shard.takes(index)) drawings[index] = read_drawing(*next++, scenes_[index].name);
        }
    }
    return drawings;
}

void Gallery::finish() const {
    std::error_code ignored;
    for (Shard shard{1, spread_.merge.value_or(0)}; shard.number <= shard.count; ++shard.number)
        std::filesystem::remove(list_of(shard), ignored);
}

}  // namespace highvane::tools
