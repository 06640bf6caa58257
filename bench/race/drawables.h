// Shapes as OpenSceneGraph's nodes. A caster gets only the attributes that a shadow map needs.
#pragma once

#include "scenery.h"

#include <osg/Node>

namespace highvane::race {

osg::ref_ptr<osg::Node> geometry_of(const Shape& shape, const Surface& surface, bool caster);

/// With levels of detail that stray by at most half a pixel or shadow texel, unless it is alpha-tested.
osg::ref_ptr<osg::Node> levels_of(const Batch& batch, bool caster);

}  // namespace highvane::race
