// Each target gives any bytes to one reader, and tells whether they loaded. The reader must either throw an Error of
// one line or return data that keeps the promises of its type. Anything else leaves the target as an exception.
#pragma once

#include <highvane/model.h>

#include <string_view>

namespace highvane::fuzz {

/// A world file, in a folder that holds house.glb, block.world.json and red.png, and confined to it.
bool world(std::string_view input);
/// A whole .gltf or .glb file, in that folder.
bool gltf(std::string_view input);
/// Thirteen bytes that give the numbers of an accessor and its buffer view, and then the buffer.
bool accessor(std::string_view input);
bool ktx(std::string_view input);
bool dds(std::string_view input);
/// Any kind of image.
bool image(std::string_view input);

/// @throws std::logic_error if an index is out of range, or a value is not finite.
void check_promises(const ModelData& model);

}  // namespace highvane::fuzz
