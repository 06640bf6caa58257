// The peer's scene graph for the view, or the one for the shadow maps: a quadtree with a leaf for each batch of a prop.
#pragma once

#include "scenery.h"
#include "states.h"

#include <osg/Camera>
#include <osg/MatrixTransform>

namespace highvane::race {

class Graph {
public:
    /// `role` is `caster` or `object`. Both `scenery` and `states` must outlive it.
    Graph(const Scenery& scenery, States& states, Role role);

    [[nodiscard]] osg::Group* root() const { return root_; }
    /// Puts what has keys where it is at `time`.
    void move(double time);

private:
    struct Leaf {
        osg::ref_ptr<osg::Node> node;
        vec3 middle;
    };
    struct Mover {
        const Prop* prop;
        const Batch* batch;
        osg::MatrixTransform* node;
    };

    Leaf place(const Prop& prop, const Batch& batch, osg::Node* model);
    void add_tiles(std::vector<Leaf>& leaves, const Shape& shape, const Surface& surface, const Vec3& tint);
    static osg::ref_ptr<osg::Group> quadtree(const std::vector<Leaf>& leaves, bool wants_query);

    States* states_;
    Role role_;
    osg::ref_ptr<osg::Group> root_ = new osg::Group;
    std::vector<Mover> movers_;
};

/// Has `camera` skip what is outside its view, and what is fewer than `pixels` across.
void set_culling(osg::Camera& camera, float pixels);

}  // namespace highvane::race
