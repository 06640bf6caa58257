// Changes to materials by name, as world files and sidecars write them.
#pragma once

#include "assets/io/loader.h"

#include <highvane/model.h>

namespace highvane::files {

/// Changes each of `materials` that the object `overrides` names. What an override leaves out stays as it is.
void apply_overrides(const Json& overrides, std::span<MaterialData> materials, Loader& loader, Warnings& warnings);

/// Refuses overrides that are malformed, or name a material that is not among `names`.
void check_overrides(const Json& overrides, const std::set<std::string_view>& names, Loader& loader,
                     Warnings& warnings);

/// Applies `house.materials.json` to the materials of `house.glb`, if there is such a file.
void apply_sidecar(const Path& model, std::span<MaterialData> materials, Loader& loader, Warnings& warnings);

void read_flipbook(const Json& json, Flipbook& flipbook);

/// A linear colour, which no negative number can be part of. Leaves `out` alone if `json` is absent.
void read_color(const Json& json, Vec3& out);

}  // namespace highvane::files
