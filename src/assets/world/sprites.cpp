#include "assets/world/sprites.h"

#include "assets/world/overrides.h"
#include "assets/world/values.h"

#include <unordered_map>

namespace highvane::files {
namespace {

/// The images that some objects name, each loaded once.
class NamedImages {
public:
    NamedImages(std::initializer_list<Json::Children> lists, Loader& loader) {
        std::vector<Json> first_uses;
        for (const Json::Children& list : lists) {
            for (const Json json : list) {
                if (const Json name = json["image"]; name && images_.try_emplace(name.string()).second)
                    first_uses.push_back(name);
            }
        }
        for_each_index(first_uses.size(), [&](std::size_t index) {
            const Json& name = first_uses[index];
            const Path path = loader.resolve(name, std::string(name.string()));
            images_.at(name.string()) = name.blame([&] { return expect_flat(loader.image(path)); });
        });
    }

    [[nodiscard]] SharedImage of(const Json& json) const {
        const Json name = json["image"];
        return name ? images_.at(name.string()) : nullptr;
    }

private:
    std::unordered_map<std::string_view, SharedImage> images_;
};

std::uint32_t read_word(const Json& json) {
    return static_cast<std::uint32_t>(json.whole(std::numeric_limits<std::uint32_t>::max()));
}

/// These take a shorter form too, and leave `out` alone if the value is absent.
void read_pair(const Json& json, Vec2& out) {
    if (!json.is_number()) return json.read(out);
    json.read(out.x);
    out.y = out.x;
}

void read_point(const Json& json, Position& out) {
    if (json.items().size() != 2) return json.read(out);
    const auto [x, y] = json.numbers<2>();
    out = {x, y, 0};
}

void read_tint(const Json& json, Vec4& out) {
    if (json.items().size() != 3) return json.read(out);
    Vec3 color;
    read_color(json, color);
    out = {color.x, color.y, color.z, 1};
}

void read_span(const Json& json, Interval& out) {
    if (json) out = read_number_or_interval(json);
}

/// What sprites and emitters have in common.
void read_art_and_placing(const Json& json, auto& thing) {
    Art& art = thing.art;
    if (const Json region = json["region"]) {
        const Json::Children sides = region.items();
        if (sides.size() != 4) region.fail("expected x, y, width and height");
        art.region = {read_word(sides[0]), read_word(sides[1]), read_word(sides[2]), read_word(sides[3])};
    }
    if (const Json flipbook = json["flipbook"]) read_flipbook(flipbook, art.flipbook);
    json["filter"].read(art.filter, {{"nearest", Filter::nearest}, {"linear", Filter::linear}});
    json["blend"].read(art.additive, {{"alpha", false}, {"additive", true}});
    json["mode"].read(thing.mode, {{"flat", SpriteMode::flat},
                                   {"screen", SpriteMode::screen},
                                   {"billboard", SpriteMode::billboard},
                                   {"upright", SpriteMode::upright}});
    json["anchor"].read(thing.anchor);
    json["z"].read(thing.z);
    read_layers(json["layers"], thing.layers);
}

Sprite read_sprite(const Json& json) {
    json.allow_keys({"image", "region", "position", "size",   "z",        "tint",    "angle",  "scale",
                     "skew",  "pivot",  "flip_x",   "flip_y", "flipbook", "start",   "loop",   "filter",
                     "blend", "mode",   "anchor",   "name",   "parent",   "visible", "layers", "tag"});
    Sprite sprite;
    read_art_and_placing(json, sprite);
    read_point(json["position"], sprite.transform.position);
    json["angle"].read(sprite.transform.angle);
    read_pair(json["scale"], sprite.transform.scale);
    json["skew"].read(sprite.transform.skew);
    read_pair(json["size"], sprite.size);
    json["pivot"].read(sprite.pivot);
    read_tint(json["tint"], sprite.tint);
    json["flip_x"].read(sprite.flip_x);
    json["flip_y"].read(sprite.flip_y);
    if (const Json start = json["start"]) sprite.start = start.number();
    json["loop"].read(sprite.loop);
    json["visible"].read(sprite.visible);
    if (const Json tag = json["tag"]) sprite.tag = tag.whole();
    return sprite;
}

void link_sprites(Json::Children list, std::span<WorldSprite> sprites) {
    std::vector<std::string_view> names;
    std::unordered_map<std::string_view, std::size_t> latest;
    for (std::size_t index = 0; index < sprites.size(); ++index) {
        if (const Json parent = list[index]["parent"]) {
            const auto found = latest.find(parent.string());
            if (found == latest.end()) parent.fail_unknown("earlier sprite", parent.string(), names);
            sprites[index].parent = found->second;
        }
        const Json name = list[index]["name"];
        if (name && latest.insert_or_assign(name.string(), index).second) names.push_back(name.string());
    }
}

void read_births(const Json& json, Emitter& emitter) {
    json["rate"].read(emitter.rate, 0, max_particle_rate);
    for (const Json item : json["bursts"].items()) {
        item.allow_keys({"time", "count", "interval"});
        Burst& burst = emitter.bursts.emplace_back(Burst{.count = read_word(item.at("count"))});
        if (const Json time = item["time"]) burst.time = time.number(0);
        item["interval"].read(burst.interval, 0);
    }
    if (const Json start = json["start"]) emitter.start = start.number();
    if (const Json stop = json["stop"]) emitter.stop = stop.number();
    read_span(json["lifetime"], emitter.lifetime);
    if (const Json seed = json["seed"]) emitter.seed = read_word(seed);
}

/// What a key leaves out, it takes from the one before, and the first from the emitter's own size and colour.
std::vector<ParticleKey> read_particle_keys(const Json& json) {
    ParticleKey key;
    const auto read_look = [&](const Json& look) {
        look["size"].read(key.size, 0);
        read_tint(look["color"], key.color);
    };
    read_look(json);
    std::vector<ParticleKey> keys;
    for (const Json item : json["keys"].items()) {
        item.allow_keys({"life", "size", "color"});
        item.at("life").read(key.life, key.life, 1);
        read_look(item);
        keys.push_back(key);
    }
    if (keys.empty()) keys.push_back(key);
    return keys;
}

Emitter read_emitter(const Json& json) {
    json.allow_keys({"image",  "region", "flipbook", "filter",  "blend",  "position", "rotation", "shape",
                     "extent", "rate",   "bursts",   "start",   "stop",   "lifetime", "seed",     "direction",
                     "speed",  "spread", "outward",  "gravity", "drag",   "wind",     "flutter",  "motion",
                     "size",   "color",  "keys",     "scale",   "angle",  "spin",     "stretch",  "softness",
                     "lit",    "mode",   "anchor",   "z",       "layers", "name"});
    Emitter emitter{.keys = read_particle_keys(json)};
    read_art_and_placing(json, emitter);
    read_point(json["position"], emitter.position);
    json["rotation"].read(emitter.rotation);
    json["shape"].read(emitter.shape,
                       {{"box", EmitterShape::box}, {"ball", EmitterShape::ball}, {"shell", EmitterShape::shell}});
    json["extent"].read(emitter.extent);
    read_births(json, emitter);
    read_direction(json["direction"], emitter.direction);
    read_span(json["speed"], emitter.speed);
    json["spread"].read(emitter.spread, 0, 180);
    json["outward"].read(emitter.outward);
    json["gravity"].read(emitter.gravity);
    json["drag"].read(emitter.drag, 0);
    json["wind"].read(emitter.wind, 0);
    json["flutter"].read(emitter.flutter, 0);
    json["motion"].read(emitter.motion);
    read_span(json["scale"], emitter.scale);
    read_span(json["angle"], emitter.angle);
    read_span(json["spin"], emitter.spin);
    json["stretch"].read(emitter.stretch, 0);
    json["softness"].read(emitter.softness, 0);
    json["lit"].read(emitter.lit);
    json["name"].read(emitter.name);
    return emitter;
}

}  // namespace

bool has_sprites(const Json& root) {
    return !root["sprites"].items().empty() || !root["emitters"].items().empty();
}

void read_sprites_and_emitters(const Json& root, Loader& loader, World& world) {
    const Json::Children sprites = root["sprites"].items();
    const Json::Children emitters = root["emitters"].items();
    if (sprites.size() > max_sprites)
        root["sprites"].fail("there are {}, which is past the limit of {}", sprites.size(), max_sprites);
    loader.spend(root, sprites.size() * sizeof(WorldSprite) + emitters.size() * sizeof(WorldEmitter));
    const NamedImages images({sprites, emitters}, loader);
    world.sprites.resize(sprites.size());
    for_each_index(sprites.size(), [&](std::size_t index) {
        world.sprites[index] = {images.of(sprites[index]), read_sprite(sprites[index])};
    });
    link_sprites(sprites, world.sprites);
    for (const Json json : emitters) world.emitters.push_back({images.of(json), read_emitter(json)});
}

}  // namespace highvane::files
