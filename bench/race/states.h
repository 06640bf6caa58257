// The peer's textures, programs and state sets, each shared by value.
#pragma once

#include "lamps.h"
#include "scenery.h"

#include <osg/Program>
#include <osg/StateSet>
#include <osg/Texture2D>

#include <tuple>

namespace highvane::race {

enum class Role : std::uint8_t { caster, object, ground };

enum Attribute : std::uint8_t { position_slot, normal_slot, uv_slot, color_slot, tangent_slot };
enum TextureUnit : std::uint8_t { color_unit, normal_unit, shadow_unit };

class States {
public:
    explicit States(const World& world);

    /// `box` is where the object is, which decides its lamps.
    osg::StateSet* state(Surface surface, const Vec3& tint, Role role, const Box& box);
    [[nodiscard]] const Lamps& lamps() const { return lamps_; }

private:
    osg::ref_ptr<osg::StateSet> make_state(const Surface& surface, Role role, std::span<const std::size_t> lamps);
    osg::Program* program(const Surface& surface, bool caster, std::size_t lamp_slots);
    osg::Texture2D* texture(const Image* image, bool srgb);

    Lamps lamps_;
    std::optional<Sun> sun_;
    std::map<std::pair<const Image*, bool>, osg::ref_ptr<osg::Texture2D>> textures_;
    std::map<std::string, osg::ref_ptr<osg::Program>> programs_;
    std::map<std::tuple<Surface, Role, std::vector<std::size_t>>, osg::ref_ptr<osg::StateSet>> states_;
};

}  // namespace highvane::race
