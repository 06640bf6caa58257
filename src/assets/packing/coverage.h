// Keeps the share of a cut-out that passes its alpha test the same at every mip level.
#pragma once

#include <highvane/math.h>

#include <glm/glm.hpp>

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

namespace highvane::assets {

/// Coverage is measured as a device sees it, through the filter, at a fixed set of probes. Counting texels would not
/// do: filtering shrinks a lone texel to little more than half.
class CoverageKeeper {
public:
    /// `alpha` gives that of a texel of the finest level.
    CoverageKeeper(Size size, float cutoff, const std::function<float(std::size_t)>& alpha);

    /// Makes the texels with the most alpha pass the test, and the rest fail. Takes the levels in turn, finest first.
    void adjust(std::span<glm::vec4> texels, Size size);

private:
    float cutoff_;
    std::size_t passing_ = 0;
    std::vector<float> finer_;  ///< What each probe reads in the level before.
};

}  // namespace highvane::assets
