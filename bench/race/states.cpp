#include "states.h"

#include "shaders.h"
#include "to_osg.h"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

namespace highvane::race {
namespace {

constexpr std::size_t most_lamps = 16;

osg::ref_ptr<osg::Uniform> lamp_list(const Lamps& all, std::span<const std::size_t> chosen, std::size_t slots) {
    osg::ref_ptr list = new osg::Uniform(osg::Uniform::FLOAT_VEC4, "lights", static_cast<int>(2 * slots));
    for (unsigned slot = 0; slot < slots; ++slot) {
        const Lamp out_of_reach{.position = vec3(1e6F)};
        const Lamp& lamp = slot < chosen.size() ? all[chosen[slot]] : out_of_reach;
        list->setElement(2 * slot, to_osg(vec4(lamp.position, 1 / (lamp.range * lamp.range))));
        list->setElement(2 * slot + 1, to_osg(vec4(lamp.color / std::numbers::pi_v<float>, 0)));
    }
    return list;
}

}  // namespace

States::States(const World& world) : lamps_(world.lights), sun_(world.lighting.sun) {}

osg::StateSet* States::state(Surface surface, const Vec3& tint, Role role, const Box& box) {
    std::vector<std::size_t> lamps;
    if (role == Role::caster) {
        surface = {.color_map = surface.masked() ? surface.color_map : nullptr,
                   .cutoff = surface.cutoff,
                   .two_sided = surface.two_sided};
    } else {
        surface.color = {surface.color.x * tint.x, surface.color.y * tint.y, surface.color.z * tint.z};
        lamps = lamps_.reaching(box);
        lamps.resize(std::min(lamps.size(), most_lamps));
        std::ranges::sort(lamps);
    }
    auto& known = states_[{surface, role, lamps}];
    if (!known) known = make_state(surface, role, lamps);
    return known;
}

osg::ref_ptr<osg::StateSet> States::make_state(const Surface& surface, Role role, std::span<const std::size_t> lamps) {
    const bool caster = role == Role::caster;
    // Counts are rounded up, to keep the number of programs down.
    const std::size_t slots = lamps.size() <= 4 ? lamps.size() : (lamps.size() + 1) / 2 * 2;
    osg::ref_ptr set = new osg::StateSet;
    set->setAttribute(program(surface, caster, slots));
    if (surface.two_sided) set->setMode(GL_CULL_FACE, osg::StateAttribute::OFF);
    if (!caster || surface.masked()) {
        const float alpha = std::max(surface.roughness * surface.roughness, 0.002F);
        set->setTextureAttribute(color_unit, texture(surface.color_map, true));
        set->addUniform(new osg::Uniform("surface", osg::Vec3(surface.metallic, alpha, surface.cutoff)));
    }
    if (!caster) set->addUniform(new osg::Uniform("base_color", to_osg(surface.color)));
    if (surface.normal_map != nullptr) set->setTextureAttribute(normal_unit, texture(surface.normal_map, false));
    if (slots > 0) set->addUniform(lamp_list(lamps_, lamps, slots));
    // What is opaque hides the most for the least, and the ground hides nothing.
    set->setRenderBinDetails(role == Role::ground ? 3 : (surface.masked() ? 2 : 1), "SORT_FRONT_TO_BACK");
    return set;
}

osg::Program* States::program(const Surface& surface, bool caster, std::size_t lamp_slots) {
    std::string head = fmt::format("#version 330 compatibility\n#define LIGHTS {}\n#define EACH_LIGHT", lamp_slots);
    for (std::size_t slot = 0; slot < lamp_slots; ++slot) head += fmt::format(" LIGHT({})", slot);
    const auto define = [&](std::string_view name, bool on) { head += fmt::format("\n#define {} {:d}", name, on); };
    define("CASTER", caster);
    define("MASK", surface.masked());
    define("VERTEX_COLOR", surface.vertex_colors);
    define("NORMAL_MAP", surface.normal_map != nullptr);
    define("TWO_SIDED", !caster && surface.two_sided);
    define("SUN", sun_.has_value());
    define("SHADOWS", sun_ && sun_->shadows);

    auto& known = programs_[head];
    if (known) return known;
    known = new osg::Program;
    known->addShader(new osg::Shader(osg::Shader::VERTEX, head + vertex_shader));
    known->addShader(new osg::Shader(osg::Shader::FRAGMENT, head + fragment_shader));
    known->addBindAttribLocation("position", position_slot);
    known->addBindAttribLocation("normal", normal_slot);
    known->addBindAttribLocation("uv", uv_slot);
    known->addBindAttribLocation("color", color_slot);
    known->addBindAttribLocation("tangent", tangent_slot);
    return known;
}

osg::Texture2D* States::texture(const Image* image, bool srgb) {
    auto& known = textures_[{image, srgb}];
    if (known) return known;
    const Image white{.size = {1, 1}, .bytes = {255, 255, 255, 255}};
    const Image& source = image == nullptr ? white : *image;
    const osg::ref_ptr pixels = new osg::Image;
    pixels->allocateImage(static_cast<int>(source.size.width), static_cast<int>(source.size.height), 1, GL_RGBA,
                          GL_UNSIGNED_BYTE);
    std::copy_n(source.bytes.data(), source.face_bytes(0), pixels->data());
    known = new osg::Texture2D(pixels);
    known->setInternalFormat(srgb ? GL_SRGB8_ALPHA8 : GL_RGBA8);
    known->setResizeNonPowerOfTwoHint(false);
    known->setFilter(osg::Texture::MIN_FILTER, osg::Texture::LINEAR_MIPMAP_LINEAR);
    known->setWrap(osg::Texture::WRAP_S, osg::Texture::REPEAT);
    known->setWrap(osg::Texture::WRAP_T, osg::Texture::REPEAT);
    return known;
}

}  // namespace highvane::race
