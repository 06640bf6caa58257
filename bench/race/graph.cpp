#include "graph.h"

#include "drawables.h"
#include "to_osg.h"

#include <osg/OcclusionQueryNode>

namespace highvane::race {
namespace {

constexpr std::size_t leaves_in_a_group = 8, leaves_in_a_query = 32;
constexpr float tile_side = 12;
constexpr std::size_t lamps_on_a_tile = 4;

}  // namespace

Graph::Graph(const Scenery& scenery, States& states, Role role) : states_(&states), role_(role) {
    const bool caster = role == Role::caster;
    std::map<const Batch*, osg::ref_ptr<osg::Node>> models;
    std::vector<Leaf> leaves;
    for (const Prop& prop : scenery.props) {
        if (caster && prop.ground) continue;
        for (const Batch& batch : scenery.models[prop.model]) {
            if (prop.ground && !states.lamps().empty()) {
                Shape whole;
                append(whole, batch.shape, prop.matrix);
                add_tiles(leaves, whole, batch.surface, prop.instance->tint);
            } else {
                auto& model = models[&batch];
                if (!model) model = levels_of(batch, caster);
                leaves.push_back(place(prop, batch, model));
            }
        }
    }
    if (!leaves.empty()) root_->addChild(quadtree(leaves, !caster));
}

void Graph::move(double time) {
    const bool relight = role_ != Role::caster && !states_->lamps().empty();
    for (const auto& [prop, batch, node] : movers_) {
        const mat4 matrix = prop->matrix_at(time);
        node->setMatrix(to_osg(matrix));
        if (relight)
            node->setStateSet(
                states_->state(batch->surface, prop->instance->tint, role_, batch->shape.box.moved(matrix)));
    }
}

Graph::Leaf Graph::place(const Prop& prop, const Batch& batch, osg::Node* model) {
    const osg::ref_ptr node = new osg::MatrixTransform(to_osg(prop.matrix));
    Box box = batch.shape.box.moved(prop.matrix);
    node->addChild(model);
    node->setStateSet(states_->state(batch.surface, prop.instance->tint, prop.ground ? Role::ground : role_, box));
    if (!prop.instance->keys.empty()) movers_.push_back({&prop, &batch, node});
    // A mover is filed under the middle of its path.
    for (const TransformKey& key : prop.instance->keys) box.add(tools::vector_of(key.position));
    return {node, box.middle()};
}

/// Ground under many lamps is cut up, so that each tile has a short list of them.
void Graph::add_tiles(std::vector<Leaf>& leaves, const Shape& shape, const Surface& surface, const Vec3& tint) {
    const vec3 size = shape.box.size();
    const int axis = size.x > size.z ? 0 : 2;
    if (size[axis] < tile_side * 1.01F || states_->lamps().reaching(shape.box).size() <= lamps_on_a_tile) {
        const osg::ref_ptr tile = geometry_of(shape, surface, false);
        tile->setStateSet(states_->state(surface, tint, Role::ground, shape.box));
        leaves.push_back({tile, shape.box.middle()});
        return;
    }
    for (const Shape& half : cut(shape, axis, shape.box.middle()[axis])) {
        if (!half.indices.empty()) add_tiles(leaves, half, surface, tint);
    }
}

osg::ref_ptr<osg::Group> Graph::quadtree(const std::vector<Leaf>& leaves, bool wants_query) {
    osg::ref_ptr group = new osg::Group;
    if (wants_query && leaves.size() <= leaves_in_a_query) {
        const osg::ref_ptr query = new osg::OcclusionQueryNode;
        query->setVisibilityThreshold(0);
        query->setQueryFrameCount(1);
        group = query;
        wants_query = false;
    }
    Box middles;
    for (const Leaf& leaf : leaves) middles.add(leaf.middle);
    if (leaves.size() <= leaves_in_a_group || std::max(middles.size().x, middles.size().z) < 0.01F) {
        for (const Leaf& leaf : leaves) group->addChild(leaf.node);
        return group;
    }
    const vec3 split = middles.middle();
    std::array<std::vector<Leaf>, 4> quarters;
    for (const Leaf& leaf : leaves)
        quarters[(leaf.middle.x > split.x ? 1 : 0) + (leaf.middle.z > split.z ? 2 : 0)].push_back(leaf);
    for (const std::vector<Leaf>& quarter : quarters) {
        if (!quarter.empty()) group->addChild(quadtree(quarter, wants_query));
    }
    return group;
}

void set_culling(osg::Camera& camera, float pixels) {
    camera.setComputeNearFarMode(osg::Camera::DO_NOT_COMPUTE_NEAR_FAR);
    camera.setCullingMode(osg::Camera::VIEW_FRUSTUM_CULLING | osg::Camera::SMALL_FEATURE_CULLING);
    camera.setSmallFeatureCullingPixelSize(pixels);
}

}  // namespace highvane::race
