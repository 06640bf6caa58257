#include "assets/world/values.h"

#include "assets/io/transforms.h"
#include "assets/world/overrides.h"
#include "core/math.h"

#include <algorithm>

namespace highvane::files {
namespace {

Casting read_casting(const Json& json) {
    if (json.type() == Json::Type::boolean) return json.boolean() ? Casting::on : Casting::off;
    if (json.type() != Json::Type::string || json.string() != "only") json.fail(R"(expected true, false or "only")");
    return Casting::only;
}

template <class Key>
void append_in_order(const Json& json, const Key& key, std::vector<Key>& keys) {
    if (!keys.empty() && key.time < keys.back().time) {
        json.fail("its time, {}, is before that of the key before it", key.time);
    }
    keys.push_back(key);
}

void read_path(const Json& json, Instance& instance) {
    const Json::Children keys = json["keys"].items();
    if (keys.empty()) return;
    if (shears(instance.transform)) json.fail(R"(a "matrix" that shears cannot follow "keys")");
    instance.transform = without_basis(instance.transform);
    if (!is_finite(to_glm(instance.transform))) json.fail("its transform is too large");
    instance.keys.reserve(keys.size());
    for (const Json item : keys) {
        item.allow_keys({"time", "position", "rotation", "yaw", "scale"});
        const Transform placed = read_transform(item, instance.transform);
        append_in_order(item, {item.at("time").number(0), placed.position, placed.rotation, placed.scale},
                        instance.keys);
    }
}

[[noreturn]] void fail_unknown_clip(const Json& name, std::span<const Clip> clips) {
    constexpr std::size_t most_listed = 200;
    std::string known;
    for (const Clip& clip : clips.first(std::min(clips.size(), most_listed))) {
        known += (known.empty() ? "" : ", ") + quote(clip.name);
    }
    if (clips.size() > most_listed) known += fmt::format(" and {} more", clips.size() - most_listed);
    name.fail("unknown clip {}; its asset has {}", quote(name.string()), clips.empty() ? "none" : known);
}

Sun read_sun(const Json& json) {
    json.allow_keys({"direction", "color", "intensity", "shadows", "shadow_distance", "layers"});
    Sun sun;
    read_direction(json["direction"], sun.direction);
    read_color(json["color"], sun.color);
    json["intensity"].read(sun.intensity, 0);
    json["shadows"].read(sun.shadows);
    read_length(json["shadow_distance"], sun.shadow_distance);
    read_layers(json["layers"], sun.layers);
    return sun;
}

Sky read_sky(const Json& json) {
    json.allow_keys({"hour", "hours_a_second", "latitude", "declination", "yaw", "overcast"});
    Sky sky;
    if (const Json hour = json["hour"]) sky.hour = hour.number(0, 24);
    if (const Json pace = json["hours_a_second"]) sky.hours_a_second = pace.number(-24, 24);
    json["latitude"].read(sky.latitude, -90, 90);
    json["declination"].read(sky.declination, -90, 90);
    json["yaw"].read(sky.yaw);
    json["overcast"].read(sky.overcast, 0, 1);
    return sky;
}

Environment read_environment(const Json& json) {
    Environment environment;
    if (json.type() == Json::Type::string) return environment;
    json.allow_keys({"image", "intensity", "yaw", "background"});
    json["intensity"].read(environment.intensity, 0);
    json["yaw"].read(environment.yaw);
    json["background"].read(environment.background);
    return environment;
}

void read_aim(const Json& json, Position& position, Position& target) {
    json["position"].read(position);
    json["target"].read(target);
    if (position == target) json.fail("its position and its target are the same point");
}

CameraPath read_camera(const Json& json) {
    json.allow_keys({"fov", "height", "near", "far", "position", "target", "up", "layers", "keys", "foreground_fov"});
    CameraPath path{.name = std::string(json.key())};
    Camera& camera = path.camera;
    if (json["fov"] && json["height"]) json.fail(R"(give "fov" or "height", not both)");
    json["fov"].read(camera.fov, 0.01, 179);
    if (const Json fov = json["foreground_fov"]) fov.read(camera.foreground_fov.emplace(), 0.01, 179);
    read_length(json["height"], camera.height);
    read_length(json["near"], camera.near_plane);
    read_length(json["far"], camera.far_plane);
    if (camera.near_plane && camera.far_plane && *camera.far_plane <= *camera.near_plane) {
        json.fail(R"("far" must lie beyond "near")");
    }
    if (const Json up = json["up"]) read_direction(up, camera.up.emplace());
    read_layers(json["layers"], camera.layers);
    read_aim(json, camera.position, camera.target);

    // What a key leaves out, it takes from the one before.
    CameraKey key{.position = camera.position, .target = camera.target};
    for (const Json item : json["keys"].items()) {
        item.allow_keys({"time", "position", "target"});
        if (const Json time = item["time"]) key.time = time.number();
        read_aim(item, key.position, key.target);
        append_in_order(item, key, path.keys);
    }
    return path;
}

}  // namespace

void read_direction(const Json& json, Vec3& out) {
    json.read(out);
    if (json && !std::isnormal(glm::length(to_glm(out)))) json.fail("a direction needs a length");
}

void read_length(const Json& json, std::optional<float>& out) {
    if (json) out = static_cast<float>(json.positive());
}

void read_layers(const Json& json, LayerMask& out) {
    if (json) out = static_cast<LayerMask>(json.whole(all_layers));
}

Interval read_interval(const Json& json, double least, double most) {
    const auto [low, high] = json.numbers<2>();
    if (high < low) json.fail("it runs from {} down to {}; give the lower one first", low, high);
    if (low < least || high > most) json.fail("it must lie from {} to {}", least, most);
    return {static_cast<float>(low), static_cast<float>(high)};
}

Interval read_number_or_interval(const Json& json) {
    if (!json.is_number()) return read_interval(json);
    const auto both = static_cast<float>(json.number());
    return {both, both};
}

void check_world_keys(const Json& root) {
    if (root["highvane"]) check_format_version(root);  // Before the keys, which another version may have more of.
    root.allow_keys({"$schema",      "highvane",    "assets",       "instances", "materials", "sun",     "ambient",
                     "background",   "environment", "light_source", "classic",   "fog",       "cameras", "lights",
                     "auto_shadows", "cells",       "portals",      "terrain",   "scatter",   "water",   "sprites",
                     "sky",          "wind",        "emitters",     "rain",      "snow"});
    check_format_version(root);
}

Fog read_fog(const Json& json) {
    json.allow_keys({"color", "start", "end", "density", "thinning_height", "base"});
    Fog fog;
    read_color(json["color"], fog.color);
    json["start"].read(fog.start);
    json["end"].read(fog.end);
    if (const Json density = json["density"]) {
        if (json["start"] || json["end"]) json.fail(R"(give "density", or "start" and "end", but not both)");
        density.read(fog.density.emplace(), 0);
    }
    read_length(json["thinning_height"], fog.thinning_height);
    if (fog.thinning_height && !fog.density) json.fail(R"("thinning_height" needs a "density")");
    json["base"].read(fog.base);
    if (fog.end <= fog.start) json.fail("its end, {}, must lie beyond its start, {}", fog.end, fog.start);
    return fog;
}

void check_instance_keys(const Json& json) {
    json.allow_keys(
        {"asset",          "position",        "yaw",        "scale",  "tint",    "rotation",     "matrix",
         "opacity",        "static",          "layers",     "name",   "tag",     "palette",      "materials",
         "keys",           "animation",       "visible",    "parent", "joint",   "casts_shadow", "receives_shadow",
         "lightmap_scale", "lightmap_offset", "draw_layer", "cells",  "distance"});
}

Transform read_transform(const Json& json, Transform transform) {
    const Json position = json["position"];
    const Json rotation = json["rotation"];
    const Json yaw = json["yaw"];
    const Json scale = json["scale"];
    if (const Json matrix = json["matrix"]) {
        if (position || rotation || yaw || scale) {
            json.fail(
                R"("matrix" takes the place of "position", "rotation", "yaw" and "scale"; give one or the other)");
        }
        const Matrix elements = matrix.numbers<16>();
        if (elements[3] != 0 || elements[7] != 0 || elements[11] != 0 || elements[15] != 1) {
            matrix.fail("its bottom row must be 0, 0, 0, 1; write it column by column");
        }
        return Transform::from_matrix(elements);
    }
    position.read(transform.position);
    if (rotation && yaw) json.fail(R"(give "rotation" or "yaw", not both)");
    rotation.read(transform.rotation);
    if (transform.rotation == Quaternion{0, 0, 0, 0})
        rotation.fail("a quaternion needs a length; [0, 0, 0, 1] is no turn");
    if (yaw) transform.rotation = Quaternion::about({0, 1, 0}, static_cast<float>(yaw.number()));
    if (scale.is_number()) {
        transform.scale = from_glm(glm::vec3(static_cast<float>(scale.number())));
    } else {
        scale.read(transform.scale);
    }
    return transform;
}

Instance read_instance(const Json& json) {
    Instance instance{.transform = read_transform(json)};
    read_color(json["tint"], instance.tint);
    json["opacity"].read(instance.opacity, 0, 1);
    json["visible"].read(instance.visible);
    read_layers(json["layers"], instance.layers);
    json["name"].read(instance.name);
    if (const Json tag = json["tag"]) instance.tag = tag.whole();
    const Json palette = json["palette"];
    if (palette.items().size() > instance.palette.size())
        palette.fail("there are only {} layers", instance.palette.size());
    for (std::size_t layer = 0; const Json row : palette.items()) {
        instance.palette.at(layer++) = static_cast<std::uint8_t>(row.whole(255));
    }
    if (const Json casting = json["casts_shadow"]) instance.casts_shadow = read_casting(casting);
    json["receives_shadow"].read(instance.receives_shadow);
    json["lightmap_scale"].read(instance.lightmap_scale);
    json["lightmap_offset"].read(instance.lightmap_offset);
    json["draw_layer"].read(
        instance.draw_layer,
        {{"background", DrawLayer::background}, {"world", DrawLayer::world}, {"foreground", DrawLayer::foreground}});
    read_path(json, instance);
    return instance;
}

WorldAnimation read_animation(const Json& json, const ModelData& model) {
    json.allow_keys({"clip", "offset", "speed", "loop"});
    const Json name = json.at("clip");
    const auto found = std::ranges::find(model.clips, name.string(), &Clip::name);
    if (found == model.clips.end()) fail_unknown_clip(name, model.clips);
    WorldAnimation animation{.clip = static_cast<std::size_t>(found - model.clips.begin())};
    if (const Json offset = json["offset"]) animation.offset = offset.number();
    json["speed"].read(animation.speed);
    json["loop"].read(animation.loop);
    return animation;
}

JointIndex find_joint(const Json& name, const ModelData& model) {
    const std::span<const Joint> joints = model.skeleton ? model.skeleton->joints : std::span<const Joint>();
    const auto found = std::ranges::find(joints, name.string(), &Joint::name);
    if (found != joints.end()) return static_cast<JointIndex>(found - joints.begin());
    std::vector<std::string_view> known(joints.size());
    std::ranges::transform(joints, known.begin(), &Joint::name);
    name.fail_unknown("joint", name.string(), known);
}

Lighting read_lighting(const Json& root) {
    Lighting lighting;
    if (const Json sun = root["sun"]) lighting.sun = read_sun(sun);
    read_color(root["ambient"], lighting.ambient);
    read_color(root["background"], lighting.background);
    if (const Json fog = root["fog"]) lighting.fog = read_fog(fog);
    if (const Json environment = root["environment"]) lighting.environment = read_environment(environment);
    root["light_source"].read(
        lighting.source,
        {{"all", LightSource::all}, {"scene", LightSource::scene}, {"environment", LightSource::environment}});
    if (const Json sky = root["sky"]) lighting.sky = read_sky(sky);
    root["wind"].read(lighting.wind);
    root["rain"].read(lighting.rain, 0, 1);
    root["snow"].read(lighting.snow, 0, 1);
    root["classic"].read(lighting.classic);
    root["auto_shadows"].read(lighting.auto_shadows);
    return lighting;
}

Json environment_image(const Json& root) {
    const Json json = root["environment"];
    return json.type() == Json::Type::object ? json.at("image") : json;
}

std::vector<CameraPath> read_cameras(const Json& cameras) {
    std::vector<CameraPath> paths;
    std::set<std::string_view> names;
    for (const Json json : cameras.members()) {
        if (!names.insert(json.key()).second) cameras.fail("{} is given twice", quote(json.key()));
        paths.push_back(read_camera(json));
    }
    return paths;
}

}  // namespace highvane::files
