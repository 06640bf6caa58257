#include "why/advice.h"

namespace highvane::tools {

std::string_view advice_on_triangles(const Cost& cost) {
    constexpr double light_mesh = 300;
    if (cost.landscape) return "Lower its density or its distance, or simplify it.";
    if (cost.triangles < light_mesh * cost.copies) return "Each copy is light: place fewer, or hide the far ones.";
    if (cost.triangles > cost.pixels + cost.overdraw) return "It has more triangles than pixels: simplify it.";
    return "It is large on screen: remove the faces that never show.";
}

std::string_view advice_on_overdraw(const Cost& cost) {
    if (cost.landscape) return "Thin the scatter, or trim its cards to their leaves.";
    if (cost.blended) return "Each blended layer is shaded: use fewer or smaller ones.";
    if (cost.cut_out) return "Its holes are shaded too: trim the cards to the shape.";
    return "It is shaded and then covered: remove its hidden faces, or split it.";
}

std::string_view advice_on_shadow(const Cost& cost) {
    if (cost.moving) return "It moves, so its shadow is drawn in every frame: make it static if it can be.";
    if (cost.cut_out) return "Cut-outs read a texture in each map: cast from a solid stand-in.";
    return "Cast from a simpler stand-in, or not at all if it is small.";
}

std::string_view advice_on_light(const Cost& cost) {
    if (cost.shadow_triangles == 0) return "Shorten its range.";
    return cost.pixels > 0 ? "Shorten its range, make it a spot light, or turn its shadow off."
                           : "Shorten its shadows' reach, or let fewer things cast.";
}

}  // namespace highvane::tools
