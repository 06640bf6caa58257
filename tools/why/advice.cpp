#include "why/advice.h"

#include <algorithm>

namespace highvane::tools {

std::string_view advice_on_triangles(const Cost& cost) {
    constexpr double light_mesh = 300;
    if (cost.landscape) return "Give it fewer samples if it is terrain, or less density or distance if it is scatter.";
    const double a_copy = cost.triangles / std::max(cost.copies, 1.0);
    if (a_copy > std::max(light_mesh, (cost.pixels + cost.overdraw) / std::max(cost.copies_seen, 1.0)))
        return "It has more triangles than pixels: simplify it, or give it levels of detail.";
    if (2 * cost.copies_seen < cost.copies) return "Most copies are hardly seen: cull them, or limit their distance.";
    return a_copy < light_mesh ? "Each copy is light: place fewer."
                               : "It is large on screen: remove the faces that never show.";
}

std::string_view advice_on_overdraw(const Cost& cost) {
    if (cost.landscape) return "Thin the scatter, or trim its cards to their leaves.";
    if (cost.blended) return "Each blended layer is shaded: use fewer or smaller ones.";
    if (cost.cut_out) return "Its holes are shaded too: trim the cards to the shape.";
    return "It is shaded and then covered: remove its hidden faces, or split it.";
}

std::string_view advice_on_shadow(const Cost& cost) {
    if (cost.landscape) return "Shorten the shadow distance, or let small scatter cast none.";
    if (cost.moving) return "It moves, so its shadow is drawn in every frame: make it static if it can be.";
    if (cost.cut_out) return "Cut-outs read a texture in each map: cast from a solid stand-in.";
    return "Cast from a simpler stand-in, or not at all if it is small.";
}

std::string_view advice_on_light(const Cost& cost) {
    if (cost.sun) return "Shorten its shadow distance, or let fewer things cast.";
    return cost.shadow_triangles > 0 ? "Shorten its range, make it a spot light, or turn its shadow off."
                                     : "Shorten its range.";
}

}  // namespace highvane::tools
