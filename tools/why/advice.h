// What an artist can do about each kind of cost.
#pragma once

#include "why/costs.h"

#include <string_view>

namespace highvane::tools {

std::string_view advice_on_triangles(const Cost& cost);
std::string_view advice_on_overdraw(const Cost& cost);
std::string_view advice_on_shadow(const Cost& cost);
std::string_view advice_on_light(const Cost& cost);

}  // namespace highvane::tools
