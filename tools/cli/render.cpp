// `highvane render`: frames to PNG files, with their depth and instance numbers if wanted.
#include "cli/commands.h"

#include "cli/frame_pattern.h"
#include "cli/json.h"
#include "cli/output.h"
#include "cli/summary.h"
#include "measure/progress.h"
#include "measure/refuse.h"

#include <bit>

namespace highvane::tools {
namespace {

/// A Portable Float Map: one channel, with the bottom row first and the byte order in the sign of the scale.
std::string depth_as_pfm(const View& view) {
    const auto [width, height] = view.size();
    const std::vector<float> depth = view.read_depth();
    std::string bytes =
        fmt::format("Pf\n{} {}\n{}1.0\n", width, height, std::endian::native == std::endian::little ? "-" : "");
    for (std::size_t row = height; row-- > 0;) {
        bytes.append(reinterpret_cast<const char*>(&depth[row * width]), width * sizeof(float));
    }
    return bytes;
}

/// Each pixel's place in `instances`, plus one, with the high byte in red. 0 where there is none.
Image ids_as_image(const View& view, std::span<const InstanceId> instances) {
    std::vector<std::uint32_t> numbers;
    for (std::uint32_t number = 0; const InstanceId id : instances) {
        numbers.resize(std::max<std::size_t>(numbers.size(), id.index + 1));
        numbers[id.index] = ++number;
    }
    Image image{.size = view.size()};
    image.bytes.reserve(image.face_bytes(0));
    for (const InstanceId id : view.read_instances()) {
        const std::uint32_t rgba = (id ? numbers.at(id.index) : 0) << 8U | 0xFFU;
        for (const unsigned shift : {24U, 16U, 8U, 0U}) image.bytes.push_back(static_cast<std::uint8_t>(rgba >> shift));
    }
    return image;
}

}  // namespace

ExitStatus run(const RenderCommand& command) {
    const std::uint32_t frames = command.frames.value_or(1);
    const auto file = [&](const std::string& name, std::uint32_t frame) {
        return command.frames ? FramePattern(name).name(frame) : name;
    };
    OutputCheck check(command.stage.input);
    check.json(command.statistics);
    for (const std::optional<std::string>& name : {std::optional(command.picture), command.depth, command.ids}) {
        for (std::uint32_t frame = 0; name && frame < frames; ++frame) check.file(file(*name, frame));
    }

    const Shard& shard = command.shard;
    if (shard.share_of(frames) == 0) {
        warn(fmt::format("shard {}/{} has none of the {} frames", shard.number, shard.count, frames));
        return ExitStatus::done;
    }

    StageOptions options = command.stage;
    options.view.instance_ids = command.ids.has_value();
    Stage stage = Stage::open(options, warn);
    constexpr std::size_t most_ids = 0xFFFFFF;
    if (command.ids && stage.subject().instances.size() > most_ids)
        refuse("--ids: 24 bits name at most {} instances", most_ids);

    Trial samples;
    ProgressBar progress("render", shard.share_of(frames));
    for (std::uint32_t frame = 0; frame < frames; ++frame) {
        if (!shard.takes(frame)) continue;
        samples.push_back(stage.draw(command.time + frame / frames_per_second));
        save_png(stage.view().read_color(), file(command.picture, frame));
        if (command.depth) write_file(file(*command.depth, frame), depth_as_pfm(stage.view()));
        if (command.ids)
            save_png(ids_as_image(stage.view(), instances_now(stage.subject())), file(*command.ids, frame));
        progress.step();
    }
    const Report report = stage.report({&samples, 1});
    publish(command.statistics, report_json(report), report_text(report));
    return validation_status(stage.renderer());
}

}  // namespace highvane::tools
