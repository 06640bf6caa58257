// `highvane why`: which of a level's nodes, materials and lights cost the most, and what to do about each.
#include "cli/commands.h"

#include "cli/output.h"
#include "measure/progress.h"
#include "reports/page.h"
#include "reports/pictures.h"
#include "why/advice.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace highvane::tools {
namespace {

std::vector<Lookout> lookouts_for(const WhyCommand& command, const Subject& subject) {
    constexpr std::uint32_t usual_views = 4;
    const CameraOptions& options = command.stage.camera;
    std::vector<Lookout> lookouts;
    if (options.name || options.eye || options.target) return lookouts_along({&subject.camera, 1});
    if (!command.views) lookouts = lookouts_along(subject.cameras);
    if (lookouts.empty()) lookouts = lookouts_at_eye_height(subject.scene, command.views.value_or(usual_views));
    for (Lookout& lookout : lookouts) lookout.camera = adjusted({.camera = lookout.camera}, options).camera;
    if (!lookouts.empty()) return lookouts;
    if (command.views) warn("there is nowhere to stand, so the usual camera is used");
    return lookouts_along({&subject.camera, 1});
}

/// Each figure is a mean over the views.
class Rankings {
public:
    using Weight = std::function<double(const Cost&)>;
    using Advice = std::function<std::string_view(const Cost&)>;

    Rankings(const Costs& costs, Size size)
        : views_(static_cast<double>(costs.views.size())), pixels_(1.0 * size.width * size.height) {
        for (const auto& [name, cost] : costs.nodes) total_ += cost;
    }

    /// Those of `costs` that weigh anything, the heaviest first.
    [[nodiscard]] Table of(const CostsByName& costs, std::string_view what, std::size_t count, const Weight& weight,
                           const Advice& advice) const {
        std::vector<const CostsByName::value_type*> order;
        for (const auto& entry : costs) {
            if (weight(entry.second) > 0) order.push_back(&entry);
        }
        std::ranges::stable_sort(order, std::greater{}, [&](const auto* entry) { return weight(entry->second); });
        order.resize(std::min(order.size(), count));
        Table table{{{"name", what},
                     {"copies", "copies"},
                     {"triangles", "triangles"},
                     {"screen", "screen"},
                     {"overdraw", "overdraw"},
                     {"shadow_triangles", "shadow triangles"},
                     {"advice", "what to do"}}};
        for (const auto* entry : order) {
            const Cost& cost = entry->second;
            table.rows.push_back(
                {words(entry->first), cost.landscape ? Cell{} : number(cost.copies / views_, 1),
                 number(cost.triangles / views_), cost.landscape ? Cell{} : percent(cost.pixels / views_ / pixels_, 1),
                 cost.landscape && cost.overdraw == 0 ? Cell{} : percent(cost.overdraw / views_ / pixels_, 1),
                 number(cost.shadow_triangles / views_), words(advice(cost))});
        }
        return table;
    }

    /// Its shares of all triangles, overdraw and shadow triangles. Overdraw counts against all shading.
    [[nodiscard]] std::array<double, 3> shares_of(const Cost& cost) const {
        return {cost.triangles / std::max(total_.triangles, 1.0), cost.overdraw / (total_.overdraw + pixels_ * views_),
                cost.shadow_triangles / std::max(total_.shadow_triangles, 1.0)};
    }

private:
    double views_;
    double pixels_;
    Cost total_;
};

Json add_rankings(Page& page, const Costs& costs, Size size, std::size_t count) {
    const Rankings rankings(costs, size);
    Json json;
    const auto add = [&](const char* key, std::string_view heading, const Table& table) {
        page.table(table, heading);
        json[key] = table.json();
    };
    const auto nodes = [&](const Rankings::Weight& weight, const Rankings::Advice& advice) {
        return rankings.of(costs.nodes, "node", count, weight, advice);
    };
    const auto a_copy = [](const Cost& cost) { return cost.copies > 0 ? cost.triangles / cost.copies : 0; };
    add("triangles", "Most triangles", nodes(&Cost::triangles, advice_on_triangles));
    add("triangles_a_copy", "Most triangles a copy", nodes(a_copy, advice_on_triangles));
    add("overdraw", "Most overdraw", nodes(&Cost::overdraw, advice_on_overdraw));
    add("shadows", "Costliest shadows", nodes(&Cost::shadow_triangles, advice_on_shadow));

    const auto worst_share = [&](const Cost& cost) { return std::ranges::max(rankings.shares_of(cost)); };
    const auto advice_on_worst = [&](const Cost& cost) {
        const std::array shares = rankings.shares_of(cost);
        return std::array{advice_on_triangles, advice_on_overdraw, advice_on_shadow}.at(
            std::ranges::max_element(shares) - shares.begin())(cost);
    };
    add("materials", "Costliest materials",
        rankings.of(costs.materials, "material", count, worst_share, advice_on_worst));

    // A triangle in a shadow map is taken to cost as much as lighting a pixel.
    const auto work = [](const Cost& cost) { return cost.pixels + cost.shadow_triangles; };
    Table lights = rankings.of(costs.lights, "light", count, work, advice_on_light);
    for (Column& column : lights.columns) {
        if (column.key == "copies" || column.key == "triangles" || column.key == "overdraw") column = {};
    }
    add("lights", "Costliest lights", lights);
    return json;
}

Table views_table(std::span<const Lookout> lookouts, const Costs& costs) {
    Table table{{{"name", "view"},
                 {"time", ""},
                 {"eye", ""},
                 {"target", ""},
                 {"draw_calls", "draw calls"},
                 {"triangles", "triangles, with shadows"},
                 {"lights_visible", "lights"},
                 {"layers", "times a pixel is shaded"}}};
    const auto place = [](const Position& at) { return Cell{{}, {figure(at.x), figure(at.y), figure(at.z)}}; };
    for (std::size_t index = 0; const auto& [name, camera, time] : lookouts) {
        const ViewCost& view = costs.views[index++];
        table.rows.push_back({words(name), number(time), place(camera.position), place(camera.target),
                              number(view.counters.draw_calls), number(view.counters.triangles),
                              number(view.counters.lights_visible), number(view.layers, 2)});
    }
    return table;
}

void add_heat_maps(Page& page, std::span<const Lookout> lookouts, std::span<const Image> pictures,
                   std::span<const Costs> costs) {
    constexpr Size most{640, 640};
    std::vector<Image> images;
    std::vector<Figure> figures;
    images.reserve(lookouts.size() * (1 + costs.size()));
    for (std::size_t view = 0; view < lookouts.size(); ++view) {
        figures.push_back({&images.emplace_back(shrunk(pictures[view], most)), lookouts[view].name});
        for (const Costs& each : costs) {
            figures.push_back(
                {&images.emplace_back(shrunk(heat_map(pictures[view], each.views[view].pixel_layers), most)),
                 fmt::format("{}: {:.2f} times", &each == costs.data() ? "As set" : "Under reference",
                             each.views[view].layers)});
        }
    }
    page.figures(figures, 3, fmt::format("How often each pixel is shaded: {}", heat_map_key));
}

}  // namespace

ExitStatus run(const WhyCommand& command) {
    OutputCheck check(command.stage.input);
    check.json(command.json);
    check.files({command.heat_map, command.report});
    StageOptions options = command.stage;
    options.view.instance_ids = true;
    Stage stage = Stage::open(options, warn);
    const std::vector<Lookout> lookouts = lookouts_for(command, stage.subject());
    const Size size = stage.view().size();

    std::array settings{stage.renderer().settings(), stage.renderer().settings()};
    settings[1].apply(Preset::reference);
    std::array<Costs, 2> costs;
    std::vector<Image> pictures;
    ProgressBar progress("why", lookouts.size() * costs.size());
    for (const Lookout& lookout : lookouts) {
        if (!command.heat_map && !command.report) break;
        stage.draw(lookout.camera, lookout.time);
        pictures.push_back(stage.view().read_color());
    }
    for (std::size_t index = 0; index < costs.size(); ++index) {
        for (const Lookout& lookout : lookouts) {
            add_costs(costs.at(index), stage, settings.at(index), lookout);
            progress.step();
        }
    }

    Page page("why: " + options.input.name);
    page.paragraph(fmt::format(
        "Means of {} views at {}x{}. Screen and overdraw are shares of the picture, and shadows are drawn afresh.",
        lookouts.size(), size.width, size.height));
    if (command.report) add_heat_maps(page, lookouts, pictures, costs);
    Json json{
        {"input", options.input.name}, {"device", stage.renderer().device().name}, {"size", {size.width, size.height}}};
    constexpr std::array sections{std::pair("as_set", "As highvane draws it"),
                                  std::pair("reference", "Under reference: as an engine with no shortcuts would")};
    for (std::size_t index = 0; const auto& [key, heading] : sections) {
        const Costs& found = costs.at(index++);
        page.heading(heading);
        const Table views = views_table(lookouts, found);
        page.table(views);
        json[key] = add_rankings(page, found, size, command.top);
        json[key]["views"] = views.json();
    }
    if (command.heat_map) {
        const std::vector<ViewCost>& views = costs.front().views;
        const auto worst = std::ranges::max_element(views, {}, &ViewCost::layers);
        save_png(heat_map(pictures[worst - views.begin()], worst->pixel_layers), *command.heat_map);
    }
    if (command.report) write_file(*command.report, page.html());
    publish(command.json, text_of(json), page.text());
    return validation_status(stage.renderer());
}

}  // namespace highvane::tools
