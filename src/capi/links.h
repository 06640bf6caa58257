// The members of each description, and the C++ members that they stand for. `io` is a Reader or a Writer.
#pragma once

#include "capi/convert.h"
#include "capi/landscape_links.h"
#include "capi/look_links.h"
#include "capi/model_links.h"
#include "capi/query_links.h"
#include "capi/renderer_links.h"
#include "capi/sprite_links.h"
#include "capi/world_links.h"

struct hv_cache : highvane::Cache {};
struct hv_scene : highvane::Scene {};
struct hv_renderer : highvane::Renderer {};
struct hv_window : highvane::Window {};
struct hv_view : highvane::View {
    highvane::Image pixels{};
};

namespace highvane::capi {

inline Cache cache_of(const hv_cache* cache) {
    return cache != nullptr ? static_cast<const Cache&>(*cache) : Cache();
}

inline std::filesystem::path path_of(std::string_view text) {
    return std::u8string(text.begin(), text.end());
}

/// C lists by slot what C++ holds in an array or a map.

}  // namespace highvane::capi
