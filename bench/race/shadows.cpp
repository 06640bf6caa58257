#include "shadows.h"

#include "to_osg.h"

#include <glm/gtc/matrix_transform.hpp>
#include <osg/PolygonOffset>
#include <osg/Texture2DArray>
#include <osgUtil/CullVisitor>

#include <algorithm>
#include <cmath>

namespace highvane::race {
namespace {

static_assert(cascade_count == 4, "the shader holds a value for each cascade in one vec4");

constexpr float split_lambda = 0.8F;  ///< At 0 the splits are even, and at 1 logarithmic.
constexpr float least_caster_texels = 4;

/// The bits of an index say right, top and far.
using SliceCorners = std::array<vec3, 8>;

mat4 looking_along(vec3 way) {
    return glm::lookAt(vec3(0), way, std::abs(glm::normalize(way).y) > 0.99F ? vec3(1, 0, 0) : vec3(0, 1, 0));
}

osg::ref_ptr<osg::Texture2DArray> shadow_map() {
    osg::ref_ptr map = new osg::Texture2DArray;
    map->setTextureSize(shadow_size, shadow_size, cascade_count);
    map->setInternalFormat(GL_DEPTH_COMPONENT16);
    map->setSourceFormat(GL_DEPTH_COMPONENT);
    map->setSourceType(GL_FLOAT);
    map->setShadowComparison(true);
    map->setFilter(osg::Texture::MIN_FILTER, osg::Texture::LINEAR);
    map->setWrap(osg::Texture::WRAP_S, osg::Texture::CLAMP_TO_EDGE);
    map->setWrap(osg::Texture::WRAP_T, osg::Texture::CLAMP_TO_EDGE);
    return map;
}

/// A slice that is swept towards the sun, along +Z, is bounded by its far faces and by planes through its outline.
osg::Polytope::PlaneList swept(const SliceCorners& corners) {
    vec3 middle{0};
    for (const vec3 corner : corners) middle += corner / 8.0F;
    osg::Polytope::PlaneList planes;
    const auto add_if_bounding = [&](vec3 normal, vec3 through) {
        if (glm::dot(normal, normal) < 1e-12F) return;
        normal = glm::normalize(glm::dot(normal, middle - through) < 0 ? -normal : normal);
        const auto is_inside = [&](vec3 corner) { return glm::dot(normal, corner - through) > -0.02F; };
        if (normal.z >= 0 && std::ranges::all_of(corners, is_inside))
            planes.emplace_back(to_osg(normal), -glm::dot(normal, through));
    };
    for (const int bit : {1, 2, 4}) {
        const int u = bit == 1 ? 2 : 1, v = 7 - bit - u;
        const auto edge = [&](int from, int along) { return corners[from + along] - corners[from]; };
        for (const int from : {0, bit}) add_if_bounding(glm::cross(edge(from, u), edge(from, v)), corners[from]);
        for (const int from : {0, u, v, u + v}) add_if_bounding(glm::cross(edge(from, bit), {0, 0, 1}), corners[from]);
    }
    return planes;
}

}  // namespace

void Shadows::SliceCull::operator()(osg::Node* node, osg::NodeVisitor* visitor) {
    osgUtil::CullVisitor* culler = visitor->asCullVisitor();
    culler->getProjectionCullingStack().back().setFrustum(volume);
    culler->pushCullingSet();
    traverse(node, visitor);
    culler->popCullingSet();
}

Shadows::Shadows(const Scenery& scenery, States& states, const Sun& sun, const Lens& lens, osg::Group& root,
                 osg::StateSet& receivers)
    : casters_(scenery, states, Role::caster),
      lens_(lens),
      world_to_sun_(looking_along(tools::vector_of(sun.direction))),
      world_(scenery.box.moved(world_to_sun_)) {
    const float start = lens.near_plane, end = sun.shadow_distance.value_or(100);
    for (int index = 0; index <= cascade_count; ++index) {
        const float share = static_cast<float>(index) / cascade_count;
        splits_[index] = glm::mix(glm::mix(start, end, share), start * std::pow(end / start, share), split_lambda);
    }

    const osg::ref_ptr map = shadow_map();
    receivers.setTextureAttribute(shadow_unit, map);
    receivers.addUniform(new osg::Uniform("splits", osg::Vec4(splits_[1], splits_[2], splits_[3], splits_[4])));
    for (const auto& uniform : {eye_to_sun_, fits_, texels_}) receivers.addUniform(uniform);
    casters_.root()->getOrCreateStateSet()->setAttributeAndModes(new osg::PolygonOffset(1.5F, 2));

    for (int index = 0; index < cascade_count; ++index) {
        const osg::ref_ptr slice = new osg::Group;
        slice->addChild(casters_.root());
        slice->setCullCallback(cascades_[index].cull);
        osg::Camera& camera = *cascades_[index].camera;
        camera.setReferenceFrame(osg::Camera::ABSOLUTE_RF);
        camera.setViewMatrix(to_osg(world_to_sun_));
        camera.setRenderOrder(osg::Camera::PRE_RENDER, index);
        camera.setRenderTargetImplementation(osg::Camera::FRAME_BUFFER_OBJECT);
        camera.setImplicitBufferAttachmentMask(0, 0);
        camera.attach(osg::Camera::DEPTH_BUFFER, map, 0, index);
        camera.setDrawBuffer(GL_NONE);
        camera.setReadBuffer(GL_NONE);
        camera.setClearMask(GL_DEPTH_BUFFER_BIT);
        camera.setViewport(0, 0, shadow_size, shadow_size);
        set_culling(camera, least_caster_texels);
        camera.addChild(slice);
        root.addChild(&camera);
    }
}

void Shadows::update(const mat4& view_to_world, double time) {
    casters_.move(time);
    const mat4 view_to_sun = world_to_sun_ * view_to_world;
    const float y = std::tan(glm::radians(lens_.fov) / 2), x = y * lens_.aspect;
    const float nearest = -world_.high.z - 1, furthest = -world_.low.z + 1;
    osg::Vec4 texel_sizes;
    for (int index = 0; index < cascade_count; ++index) {
        SliceCorners corners;
        Box box;
        for (int corner = 0; corner < 8; ++corner) {
            const vec3 ray{(corner & 1) != 0 ? x : -x, (corner & 2) != 0 ? y : -y, -1};
            corners[corner] = view_to_sun * vec4(ray * splits_[index + corner / 4], 1);
            box.add(corners[corner]);
        }
        const auto& [camera, cull] = cascades_[index];
        cull->volume.set(swept(corners));
        camera->setProjectionMatrixAsOrtho(box.low.x, box.high.x, box.low.y, box.high.y, nearest, furthest);
        const vec2 size = box.size();
        fits_->setElement(index, to_osg(vec4(1.0F / size, -vec2(box.low) / size)));
        texel_sizes[index] = std::max(size.x, size.y) / shadow_size;
    }
    texels_->set(texel_sizes);
    const mat4 to_depth = glm::translate(glm::scale(mat4(1), {1, 1, 1 / (nearest - furthest)}), {0, 0, nearest});
    eye_to_sun_->set(to_osg(to_depth * glm::translate(world_to_sun_, vec3(view_to_world[3]))));
}

}  // namespace highvane::race
