// What the C API's assets hold.
#pragma once

#include "capi/links.h"

#include <variant>

struct hv_model_asset {
    std::variant<highvane::ModelData, highvane::PreparedModel> held;
};

struct hv_world_asset {
    std::variant<highvane::World, highvane::PreparedWorld> held;
};

struct hv_image_asset {
    highvane::Image held;
};
