#include "faults/support/editor.h"

#include "faults/support/sampler.h"
#include "render/support/land.h"

namespace highvane::test {
namespace {

constexpr std::size_t kinds_of_asset = 7;
constexpr std::size_t kinds_of_land = 3;

}  // namespace

Editor::Editor(Scene& scene, Settings& settings, unsigned seed, std::size_t instances, Caller caller)
    : scene_(&scene), settings_(&settings), random_(seed), usual_instances_(instances), caller_(std::move(caller)) {
    Mesh cloth = ball(6);
    cloth.dynamic = true;
    cloth.normals.clear();
    attempt([&] { cloth_ = scene.add_mesh(cloth); });
    attempt([&] { skeleton_ = scene.add_skeleton({{{}, {.parent = 0}}, {0}}); });
    scene.set_lighting({.sun = Sun{.direction = {1, -2, 0}, .intensity = 2}, .ambient = {0.3F, 0.3F, 0.3F}});
    for (std::size_t kind = 0; kind < kinds_of_asset; ++kind) {
        for (int i = 0; i < 6; ++i) edit_an_asset(kind);
    }
    while (instances_.size() < instances) edit_an_instance();
    for (std::size_t kind = 0; kind < kinds_of_land; ++kind) edit_the_land(kind);
    for (std::size_t i = 0; i < 4 + instances / 12; ++i) {
        edit_a_light();
        edit_a_sprite();
    }
    edit_a_cell();
    edit_a_portal();
    edit_an_emitter();
}

void Editor::edit() {
    const std::array<std::function<void()>, 12> others{
        [&] { some([&] { edit_a_light(); }); },
        [&] { some([&] { edit_a_sprite(); }); },
        [&] { edit_a_cell(); },
        [&] { edit_a_portal(); },
        [&] { edit_an_emitter(); },
        [&] { edit_a_region(); },
        [&] { change_a_setting(); },
        [&] { change_the_light(); },
        [&] {
            const std::vector<Vec3> positions(7, {share() * 4, share() * 4, 0});
            attempt([&] { scene_->set_vertices(cloth_, {.first = 14, .positions = positions}); });
        },
        [&] {
            attempt([this, id = one_of(textures_), texel = solid({below(256), 0, 0, 255})] {
                scene_->set_texels(id, {}, texel);
            });
        },
        [&] {
            const Playback playback{.clip = one_of(clips_), .start = share(), .fade = one_in(3) ? 0.0F : 2.0F};
            attempt([&, id = one_of(poses_)] { scene_->play(id, playback); });
        },
        [&] { attempt([this, from = any_position()] { return scene_->cast_ray({.ray = {from, {1, -1, 0}}}); }); }};
    if (!regions_.empty()) scene_->advance(one_of(regions_), 1);
    switch (below(8)) {
        case 0: return edit_an_asset(below(kinds_of_asset));
        case 1: return edit_the_land(below(kinds_of_land + 2));
        case 2:
        case 3: return some([&] { edit_an_instance(); });
        default: others.at(below(others.size()))();
    }
}

void Editor::remove_all() {
    const auto remove_each = [&](const auto&... lists) {
        const auto remove_list = [&](const auto& ids) {
            for (const auto id : ids) caller_([&] { scene_->remove(id); });
        };
        (remove_list(lists), ...);
    };
    caller_([&] { scene_->remove(scene_->sprites()); });
    caller_([&] { scene_->remove(instances_); });
    remove_each(regions_);
    remove_each(scene_->lights(), scene_->emitters(), scene_->scatters(), scene_->terrains(), scene_->waters(),
                scene_->portals(), scene_->cells(), poses_, models_, plants_, materials_, textures_, meshes_, clips_,
                std::array{cloth_}, std::array{skeleton_});
    scene_->set_lighting({});
}

bool Editor::attempt(const Call& call) {
    try {
        caller_(call);
        return true;
    } catch (const Error& error) {
        EXPECT_THAT(error.what(), testing::ContainsRegex("parent|child|still in use"));
        return false;
    }
}

void Editor::some(const std::function<void()>& edit) {
    for (std::size_t count = 1 + below(2 + usual_instances_ / 12); count > 0; --count) edit();
}

template <class Id>
void Editor::remove_one(std::vector<Id>& ids) {
    const Id id = one_of(ids);
    if (attempt([&] { scene_->remove(id); })) std::erase(ids, id);
}

template <class Id, class Value>
void Editor::churn(std::vector<Id>& ids, std::size_t usual, Id (Scene::*add)(Value), void (Scene::*set)(Id, Value),
                   const std::decay_t<Value>& value) {
    Id id = one_of(ids);
    if (ids.size() >= usual && one_in(2)) {
        attempt([&] { (scene_->*set)(id, value); });
    } else if (ids.size() > usual) {
        remove_one(ids);
    } else if (attempt([&] { id = (scene_->*add)(value); })) {
        ids.push_back(id);
    }
}

/// Each kind comes after those that it uses.
void Editor::edit_an_asset(std::size_t which) {
    switch (which) {
        case 0: return churn(clips_, 3, &Scene::add_clip, &Scene::set_clip, any_clip());
        case 1: return churn(poses_, 4, &Scene::add_pose, &Scene::set_pose, any_pose());
        case 2: return churn(textures_, 4, &Scene::add_texture, &Scene::set_texture, any_image());
        case 3: return churn(meshes_, 4, &Scene::add_mesh, &Scene::set_mesh, any_mesh());
        case 4: return churn(materials_, 6, &Scene::add_material, &Scene::set_material, any_material());
        case 5: return churn(models_, 5, &Scene::add_model, &Scene::set_model, any_model());
        default: return churn(plants_, 2, &Scene::add_model, &Scene::set_model, any_plant());
    }
}

void Editor::edit_an_instance() {
    const std::vector ids{one_of(instances_), one_of(instances_)};
    if (instances_.size() < usual_instances_) {
        const std::vector instances{any_instance(), any_instance()};
        std::vector<InstanceId> added;
        attempt([&] { added = scene_->add_instances(instances); });
        std::ranges::copy(added, std::back_inserter(instances_));
    } else if (one_in(2)) {
        churn(instances_, usual_instances_, &Scene::add_instance, &Scene::set_instance, any_instance());
    } else if (one_in(4)) {
        attempt([&, to = std::array{any_transform(), any_transform()}] { scene_->set_transforms(ids, to); });
    } else if (one_in(3)) {
        attempt([&, visible = !one_in(3)] { scene_->set_visible(ids, visible); });
    } else if (one_in(2)) {
        attempt([&, parent = one_in(4) ? InstanceId{} : ids[1]] { scene_->set_parent(ids[0], parent); });
    } else {
        const std::vector tints(2, Vec4{share(), 1, 1, one_in(2) ? 1 : share()});
        attempt([&] { scene_->set_tints(ids, tints); });
    }
}

void Editor::edit_the_land(std::size_t which) {
    const TerrainId terrain = one_of(scene_->terrains());
    if (which == 0) {
        churn(scene_->terrains(), 2, &Scene::add_terrain, &Scene::set_terrain, any_terrain());
    } else if (which == 1) {
        churn(scene_->scatters(), 1, &Scene::add_scatter, &Scene::set_scatter,
              {.model = one_of(plants_),
               .density = 0.002F + share() / 100,
               .distance = one_in(2) ? std::optional(60.0F) : std::nullopt,
               .seed = static_cast<std::uint32_t>(random_()),
               .sway = one_in(3) ? 0.2F : 0});
    } else if (which == 2) {
        churn(scene_->waters(), 1, &Scene::add_water, &Scene::set_water,
              {.corner = {share() * 40 - 30, share() * 2 - 2, share() * 40 - 30},
               .size = {20, 20},
               .reflects = !one_in(3)});
    } else if (terrain && which == 3) {
        attempt([&, layers = any_layers()] { scene_->set_terrain_layers(terrain, layers); });
    } else if (terrain) {
        const std::vector heights(one_in(3) ? 0 : 4, share() * 4 - 3);
        const std::vector colors(one_in(3) ? 4 : 0, Vec3{share(), 1, 0});
        const std::vector<std::uint8_t> holes(one_in(3) ? 4 : 0, one_in(2) ? 1 : 0);
        const auto first = static_cast<std::uint32_t>(below(scene_->terrain(terrain).samples.width - 1));
        attempt([&] { scene_->edit_terrain(terrain, {{first, first}, {2, 2}, heights, colors, holes}); });
    }
}

void Editor::edit_a_sprite() {
    const std::size_t usual = 4 + usual_instances_ / 12;
    std::vector<SpriteId> all = scene_->sprites();
    const std::vector ids{one_of(all), one_of(all)};
    if (all.size() < usual) {
        attempt([&, sprites = std::array{any_sprite(), any_sprite()}] { scene_->add_sprites(sprites); });
    } else if (one_in(2)) {
        churn(all, usual, &Scene::add_sprite, &Scene::set_sprite, any_sprite());
    } else if (one_in(3)) {
        attempt([&, to = std::array{any_position(), any_position()}] { scene_->set_positions(ids, to); });
    } else if (one_in(2)) {
        attempt([&, z = std::array{share(), share()}] { scene_->set_z(ids, z); });
    } else {
        attempt([&, visible = !one_in(3)] { scene_->set_visible(ids, visible); });
    }
}

void Editor::edit_a_light() {
    churn(scene_->lights(), 4 + usual_instances_ / 16, &Scene::add_light, &Scene::set_light, any_light());
}

void Editor::edit_a_cell() {
    Cell cell{.box = {{-5, -4, -5}, {5, 6, 5}}, .transform = {any_position()}, .cut_out = one_in(16)};
    cell.ambient = Vec3{share(), 0.2F, 0.2F};
    churn(scene_->cells(), 2, &Scene::add_cell, &Scene::set_cell, cell);
}

/// It lies in the front of its cell.
void Editor::edit_a_portal() {
    const CellId cell = one_of(scene_->cells());
    if (const PortalId door = one_of(scene_->portals()); door && one_in(3)) {
        attempt([&] { scene_->set_open(door, !scene_->portal(door).open); });
    } else if (cell) {
        const auto [x, y, z] = scene_->cell(cell).transform.position;
        churn(scene_->portals(), 2, &Scene::add_portal, &Scene::set_portal,
              {{cell, outside},
               {{x - 4, y - 3, z + 5}, {x + 4, y - 3, z + 5}, {x + 4, y + 5, z + 5}, {x - 4, y + 5, z + 5}}});
    }
}

void Editor::edit_an_emitter() {
    const bool stands = !one_in(4);
    churn(scene_->emitters(), 2, &Scene::add_emitter, &Scene::set_emitter,
          {.art = any_art(),
           .position = any_position(),
           .rate = 20 * share(),
           .speed = {2, 6},
           .spread = 50,
           .keys = {{0, 1.5F, {1, share(), 0, 1}}},
           .softness = stands && one_in(3) ? 1.0F : 0,
           .lit = stands && one_in(3),
           .mode = stands ? SpriteMode::billboard : SpriteMode::screen});
}

/// Some arrive at once and some by degrees, and some of those are abandoned half way.
void Editor::edit_a_region() {
    if (regions_.size() > below(4)) return remove_one(regions_);
    const PreparedWorld world(sampler_world(any_position(), static_cast<std::uint32_t>(below(4))));
    RegionId id;
    attempt([&, at_once = one_in(2)] { id = at_once ? scene_->add_region(world) : scene_->begin_region(world); });
    regions_.push_back(id);
}

void Editor::change_a_setting() {
    const SettingInfo& info = setting_table()[below(setting_table().size())];
    if (one_in(4)) {
        settings_->apply(one_in(3) ? static_cast<Preset>(below(2)) : Preset::standard);
    } else if (info.kind != SettingKind::quality) {
        settings_->set(info.name, settings_->get(info.name) == "on" ? "off" : "on");
    } else {
        settings_->shadow_size = one_in(2) ? 64 : 100;
        settings_->cascades = one_in(2) ? 2 : 4;
        settings_->local_shadows = one_in(2) ? 1 : 3;
        settings_->anisotropy = one_in(2) ? 1 : 4;
        settings_->memory_budget_mib = one_in(4) ? 64 : 0;
    }
}

void Editor::change_the_light() {
    Lighting lighting{.sun = Sun{.direction = {share(), -2, share()}, .intensity = 2},
                      .ambient = {0.3F, 0.3F, 0.3F},
                      .background = {0.1F, 0.2F, share()},
                      .auto_shadows = one_in(6),
                      .wind = {one_in(3) ? 4.0F : 0, 0, 0},
                      .rain = one_in(8) ? 0.05F : 0};
    if (one_in(4)) lighting.fog = {.color = lighting.background, .start = 30, .end = 80};
    if (one_in(8)) lighting.sky = {.hour = 9 + 6 * share()};
    // Each of these needs all pipelines anew, which takes a CPU driver seconds. So they are rare, and never combined.
    const std::size_t rarity = below(40);
    lighting.classic = rarity == 0;
    if (rarity == 1) lighting.environment = {.image = shared(any_image()), .intensity = 0.3F, .background = one_in(2)};
    settings_->msaa = rarity == 2 ? 4 : 1;
    settings_->debug_view = rarity == 3 ? DebugView::lod : DebugView::none;
    attempt([&] { scene_->set_lighting(lighting); });
}

Position Editor::any_position() {
    return {share() * 60 - 30, share() * 6, share() * 60 - 30};
}

Light Editor::any_light() {
    Light light{.kind = static_cast<LightKind>(below(3)),
                .position = any_position(),
                .direction = {share(), -1, 0},
                .color = {share(), share(), 1},
                .intensity = 60 * share(),
                .range = 14,
                .shadows = one_in(2)};
    if (one_in(4)) light.parent = one_of(instances_);
    if (one_in(8)) light.cells = {one_of(scene_->cells())};
    return light;
}

Image Editor::any_image() {
    const Rgba color{below(2) * 255, 200, below(256), one_in(3) ? 100 : 255};
    return one_in(2) ? solid(color)
                     : painted({34, 8}, [&](std::uint32_t x, std::uint32_t) { return x < 9 ? Rgba(255) : color; });
}

Mesh Editor::any_mesh() {
    Mesh mesh = one_in(2) ? cube() : ball(static_cast<std::uint32_t>(4 + below(5)));
    if (one_in(2)) return mesh;
    mesh.morph_targets = {{mesh.normals}};
    for (const Vec3& position : mesh.positions) mesh.influences.push_back({position.y > 0 ? 1U : 0U, 1});
    return mesh;
}

Clip Editor::any_clip() {
    return {.tracks = {{Channel::translation, 1, Interpolation::linear, {0, 1}, {{}, {share() * 3, share(), 0, 0}}},
                       {Channel::rotation, 0, Interpolation::linear, {0, 1}, {{0, 0, 0, 1}, {share(), share(), 0, 1}}},
                       {Channel::weight, 0, Interpolation::linear, {0, 1}, {{}, {share(), 0, 0, 0}}}}};
}

Pose Editor::any_pose() {
    return {skeleton_, {{.clip = one_of(clips_), .offset = share()}}};
}

Material Editor::any_material() {
    Material material{.base_color = {share(), share(), share(), 0.6F}, .double_sided = one_in(2)};
    if (one_in(4)) material.blend = Blend::alpha;
    if (one_in(4)) material.alpha_cutoff = 0.5F;
    if (one_in(2)) material.map(one_in(3) ? MapSlot::normal : MapSlot::base_color).texture = one_of(textures_);
    return material;
}

Transform Editor::any_transform() {
    const float size = 0.3F + share();
    return {any_position(),
            Quaternion::about({share(), 1, share()}, share() * 360),
            {one_in(4) ? -size : size, size, size}};
}

Model Editor::any_model() {
    Model model{.skeleton = skeleton_, .skins = {{{0}, {1}}}};
    const std::array<Rigging, 5> riggings{{{}, {}, {.joint = 1}, {.skin = 0}, {.skin = 0, .first_weight = 0}}};
    for (std::size_t part = below(3); part < 3; ++part) {
        const Transform aside{{static_cast<double>(part) * 2.5, 0, 0}, Quaternion::about({1, 2, 3}, share() * 90)};
        const bool cloth = one_in(6);
        model.parts.push_back({cloth ? cloth_ : one_of(meshes_), one_of(materials_), aside, "",
                               riggings.at(cloth || part < 2 ? below(cloth ? 1 : 3) : below(5))});
    }
    return model;
}

Instance Editor::any_instance() {
    Instance instance{.model = one_of(one_in(4) ? plants_ : models_), .transform = any_transform()};
    if (one_in(5)) instance.materials = {{0, one_of(materials_)}};
    if (one_in(6)) instance.casts_shadow = static_cast<Casting>(below(3));
    if (one_in(16)) instance.cells = {one_of(scene_->cells())};
    if (one_in(3)) instance.pose = one_of(poses_);
    if (one_in(2)) return instance;
    instance.mobility = Mobility::moving;
    if (one_in(6)) instance.keys = {{0, any_position()}, {3, any_position()}};
    if (one_in(6) && !instances_.empty()) {
        instance.parent = one_of(instances_);
        if (one_in(2)) instance.joint = 1;
    }
    return instance;
}

Model Editor::any_plant() {
    return {.parts = {{one_of(meshes_), one_of(materials_)}}};
}

std::vector<TerrainLayer> Editor::any_layers() {
    std::vector<TerrainLayer> layers(below(3));
    for (TerrainLayer& layer : layers)
        layer = {.color = one_in(2) ? shared(any_image()) : nullptr,
                 .tint = {share(), 1, 1},
                 .where = {.slope = Interval{0, 20 * share()}}};
    return layers;
}

/// One of four tiles.
Terrain Editor::any_terrain() {
    const glm::dvec2 corner{one_in(2) ? -40 : 0, one_in(2) ? -40 : 0};
    const double lift = share() - 3;
    const double phase = share() * 6;
    Terrain terrain = terrain_of(corner, 40, one_in(4) ? 35 : 9, [&](glm::dvec2 place) {
        return lift + std::sin(place.x / 5 + phase) * std::cos(place.y / 7);
    });
    terrain.layers = any_layers();
    return terrain;
}

Art Editor::any_art() {
    return {.texture = one_in(3) ? TextureId{} : one_of(textures_), .additive = one_in(4)};
}

Sprite Editor::any_sprite() {
    return {.art = any_art(),
            .transform = {any_position(), share() * 90},
            .size = {3, 2},
            .z = one_in(2) ? 0 : share(),
            .tint = {share(), 1, 1, one_in(2) ? 1 : 0.6F},
            .mode = static_cast<SpriteMode>(below(4)),
            .parent = one_in(4) ? one_of(scene_->sprites()) : SpriteId{}};
}

}  // namespace highvane::test
