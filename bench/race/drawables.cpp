#include "drawables.h"

#include "states.h"
#include "to_osg.h"

#include <osg/Geometry>
#include <osg/LOD>

namespace highvane::race {
namespace {

constexpr float allowed_error = 0.5F;  ///< In pixels.

template <class Array>
osg::ref_ptr<Array> array_of(const Shape& shape, const auto& value_of) {
    osg::ref_ptr array = new Array(osg::Array::BIND_PER_VERTEX);
    array->reserve(shape.vertices.size());
    for (const Vertex& vertex : shape.vertices) array->push_back(value_of(vertex));
    return array;
}

}  // namespace

osg::ref_ptr<osg::Node> geometry_of(const Shape& shape, const Surface& surface, bool caster) {
    const osg::ref_ptr geometry = new osg::Geometry;
    geometry->setUseDisplayList(false);
    geometry->setUseVertexBufferObjects(true);
    geometry->setUseVertexArrayObject(true);
    geometry->setVertexArray(array_of<osg::Vec3Array>(shape, [](const Vertex& v) { return to_osg(v.position); }));
    if (!caster) {
        const auto normal = [](const Vertex& v) { return to_osg(v.normal); };
        geometry->setVertexAttribArray(normal_slot, array_of<osg::Vec3Array>(shape, normal));
    }
    if (!caster || surface.masked()) {
        const auto uv = [](const Vertex& v) { return osg::Vec2(v.uv.x, v.uv.y); };
        geometry->setVertexAttribArray(uv_slot, array_of<osg::Vec2Array>(shape, uv));
    }
    if (!caster && surface.vertex_colors) {
        const auto colors = array_of<osg::Vec4ubArray>(shape, [](const Vertex& v) {
            const glm::u8vec4 bytes = glm::clamp(v.color, 0.0F, 1.0F) * 255.0F + 0.5F;
            return osg::Vec4ub(bytes.r, bytes.g, bytes.b, bytes.a);
        });
        colors->setNormalize(true);
        geometry->setVertexAttribArray(color_slot, colors);
    }
    if (!caster && surface.normal_map != nullptr) {
        const auto tangent = [](const Vertex& v) { return to_osg(v.tangent); };
        geometry->setVertexAttribArray(tangent_slot, array_of<osg::Vec4Array>(shape, tangent));
    }
    if (shape.vertices.size() <= 1 << 16) {
        geometry->addPrimitiveSet(
            new osg::DrawElementsUShort(GL_TRIANGLES, shape.indices.begin(), shape.indices.end()));
    } else {
        geometry->addPrimitiveSet(new osg::DrawElementsUInt(GL_TRIANGLES, shape.indices.begin(), shape.indices.end()));
    }
    return geometry;
}

osg::ref_ptr<osg::Node> levels_of(const Batch& batch, bool caster) {
    const auto node_of = [&](const Shape& shape) {
        return geometry_of(caster ? caster_of(shape, batch.surface.masked()) : shape, batch.surface, caster);
    };
    if (batch.surface.masked()) return node_of(batch.shape);

    const osg::ref_ptr lod = new osg::LOD;
    lod->setRangeMode(osg::LOD::PIXEL_SIZE_ON_SCREEN);
    lod->addChild(node_of(batch.shape), 0, std::numeric_limits<float>::max());
    for (const Level& level : coarser_levels(caster ? caster_of(batch.shape, false) : batch.shape)) {
        const unsigned finer = lod->getNumChildren() - 1;
        const float pixels = 2 * batch.shape.box.radius() * allowed_error / std::max(level.error, 1e-9F);
        lod->setRange(finer, pixels, lod->getMaxRange(finer));
        lod->addChild(node_of(level.shape), 0, pixels);
    }
    return lod;
}

}  // namespace highvane::race
