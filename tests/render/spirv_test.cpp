// Most devices forgive a texture index that varies without saying so, so the compiled shaders are read instead.
#include "gpu/bindings.h"
#include "render/shaders.h"

#include <gtest/gtest.h>

#include <set>

namespace highvane::test {
namespace {

enum Op : std::uint32_t {
    load = 61,
    access_chain = 65,
    decorate = 71,
    copy_object = 83,
    sampled_image = 86,
    first_image_read = 87,
    last_image_read = 97,
    image_of = 100,
    first_image_query = 103,
    last_image_query = 107,
};
constexpr std::uint32_t descriptor_set_decoration = 34;
constexpr std::uint32_t non_uniform_decoration = 5300;

struct Accesses {
    int all = 0;
    int undeclared = 0;
};

/// Follows the scene's textures from their variables to the instructions that read them.
Accesses scene_texture_accesses(std::span<const std::uint32_t> code) {
    constexpr std::size_t header_words = 5;
    std::set<std::uint32_t> from_scene;
    std::set<std::uint32_t> non_uniform;
    Accesses accesses;
    for (auto words = code.subspan(header_words); !words.empty(); words = words.subspan(words[0] >> 16U)) {
        const std::uint32_t op = words[0] & 0xFFFFU;
        if (op == decorate && words[2] == non_uniform_decoration) non_uniform.insert(words[1]);
        if (op == decorate && words[2] == descriptor_set_decoration && words[3] == gpu::scene_set)
            from_scene.insert(words[1]);
        const bool passes_on =
            op == load || op == access_chain || op == copy_object || op == sampled_image || op == image_of;
        if (passes_on && from_scene.contains(words[3])) from_scene.insert(words[2]);
        const bool reads =
            (op >= first_image_read && op <= last_image_read) || (op >= first_image_query && op <= last_image_query);
        if (reads && from_scene.contains(words[3])) {
            ++accesses.all;
            accesses.undeclared += non_uniform.contains(words[3]) ? 0 : 1;
        }
    }
    return accesses;
}

TEST(Spirv, EveryReadOfASceneTextureIsNonUniform) {
    EXPECT_EQ(scene_texture_accesses(render::shaders::lean_solid.code).all, 1);
    EXPECT_GT(scene_texture_accesses(render::shaders::full_solid.code).all, 10);
    for (const gpu::Shader* shader : render::shaders::all)
        EXPECT_EQ(scene_texture_accesses(shader->code).undeclared, 0) << shader->name;
}

}  // namespace
}  // namespace highvane::test
