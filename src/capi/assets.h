// What the C API's assets hold.
#pragma once

#include "capi/links.h"

#include <variant>

struct hv_model_asset {
    std::variant<highvane::ModelData, highvane::PreparedModel> held;
};

struct hv_world_asset {
    std::variant<highvane::World, highvane::PreparedWorld> held;

    [[nodiscard]] const highvane::World& data() const {
        const auto* prepared = std::get_if<highvane::PreparedWorld>(&held);
        return prepared != nullptr ? prepared->world() : std::get<highvane::World>(held);
    }
};

struct hv_image_asset {
    highvane::Image held;
};
