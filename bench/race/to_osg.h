// From glm's values, and the API's, to OpenSceneGraph's.
#pragma once

#include <highvane/math.h>

#include <glm/gtc/type_ptr.hpp>
#include <osg/Matrixf>

namespace highvane::race {

inline osg::Vec3 to_osg(const Vec3& v) {
    return {v.x, v.y, v.z};
}

inline osg::Vec3 to_osg(const glm::vec3& v) {
    return {v.x, v.y, v.z};
}

inline osg::Vec4 to_osg(const glm::vec4& v) {
    return {v.x, v.y, v.z, v.w};
}

inline osg::Matrixf to_osg(const glm::mat4& matrix) {
    return osg::Matrixf(glm::value_ptr(matrix));
}

}  // namespace highvane::race
