// glTF materials, and the images that they name.
#pragma once

#include "assets/gltf/primitive.h"

#include <highvane/model.h>

namespace highvane::files {

/// A material whose images are not loaded yet.
struct MaterialPlan {
    Material material{};
    std::map<MapSlot, std::size_t> images{};  ///< Into the file's images.
    UvSets uv_sets{0, 1};
};

/// An absent `json` gives glTF's default material.
MaterialPlan read_material(const Json& json, Document& document);

/// Warns and returns nothing if the image is missing or broken.
SharedImage read_image(const Json& json, Document& document);

/// `images` has an entry for each of the file's. A map whose image is null is left out.
MaterialData finish_material(const MaterialPlan& plan, std::span<const SharedImage> images);

}  // namespace highvane::files
