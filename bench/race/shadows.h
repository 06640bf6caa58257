// The peer's sun shadows: cascades that are fitted tightly to their slices of the view, and drawn anew in each frame.
#pragma once

#include "conditions.h"
#include "graph.h"

#include <osg/Polytope>

namespace highvane::race {

struct Lens {
    float fov = 0;  ///< Vertical, in degrees.
    float aspect = 0;
    float near_plane = 0;
    float far_plane = 0;
};

class Shadows {
public:
    /// Adds its cameras to `root`, and what the shaders need of it to `receivers`.
    Shadows(const Scenery& scenery, States& states, const Sun& sun, const Lens& lens, osg::Group& root,
            osg::StateSet& receivers);

    void update(const mat4& view_to_world, double time);

private:
    /// Keeps only the casters that can shade a cascade's slice.
    struct SliceCull : osg::NodeCallback {
        osg::Polytope volume;  ///< In the space of the cascade's camera.
        void operator()(osg::Node* node, osg::NodeVisitor* visitor) override;
    };
    struct Cascade {
        osg::ref_ptr<osg::Camera> camera = new osg::Camera;
        osg::ref_ptr<SliceCull> cull = new SliceCull;
    };

    Graph casters_;
    Lens lens_;
    mat4 world_to_sun_;
    Box world_;  ///< As the sun sees it.
    std::array<float, cascade_count + 1> splits_{};
    std::array<Cascade, cascade_count> cascades_;
    osg::ref_ptr<osg::Uniform> eye_to_sun_ = new osg::Uniform("eye_to_sun", osg::Matrixf());
    osg::ref_ptr<osg::Uniform> fits_ = new osg::Uniform(osg::Uniform::FLOAT_VEC4, "cascades", cascade_count);
    osg::ref_ptr<osg::Uniform> texels_ = new osg::Uniform("texels", osg::Vec4());
};

}  // namespace highvane::race
