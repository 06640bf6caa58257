find_package(draco REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
# These install no CMake package on every system that we build on.
find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_path(TURBOJPEG_INCLUDE_DIR turbojpeg.h REQUIRED)
find_library(TURBOJPEG_LIBRARY turbojpeg REQUIRED)
find_path(WEBP_INCLUDE_DIR webp/decode.h REQUIRED)
find_library(WEBP_LIBRARY NAMES webp libwebp REQUIRED)
find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)

highvane_layer(files
  SOURCES
    files.cpp
    gltf/accessor.cpp gltf/clip.cpp gltf/compression.cpp gltf/document.cpp gltf/material.cpp gltf/model.cpp
    gltf/nodes.cpp gltf/primitive.cpp gltf/punctual.cpp gltf/rig.cpp gltf/uri.cpp
    image/dds.cpp image/decode.cpp image/jpeg.cpp image/ktx.cpp image/stb.cpp image/texels.cpp
    io/disk.cpp io/json.cpp io/json_parser.cpp io/loader.cpp io/parallel.cpp io/transforms.cpp
    world/cells.cpp world/hierarchy.cpp world/landscape.cpp world/lights.cpp world/nesting.cpp world/outline.cpp
    world/overrides.cpp world/sprites.cpp world/streamed.cpp world/studio.cpp world/values.cpp world/world.cpp
  LIBRARIES draco::draco meshoptimizer::meshoptimizer ${TURBOJPEG_LIBRARY} ${WEBP_LIBRARY} ${ZSTD_LIBRARY})
target_include_directories(highvane_files SYSTEM PRIVATE
  ${STB_INCLUDE_DIR} ${TURBOJPEG_INCLUDE_DIR} ${WEBP_INCLUDE_DIR} ${ZSTD_INCLUDE_DIR})
target_link_libraries(highvane_files PRIVATE nlohmann_json::nlohmann_json)
# Most of each file's compile time would go on these.
target_precompile_headers(highvane_files PRIVATE
  <algorithm> <deque> <filesystem> <functional> <map> <mutex> <set> <fmt/format.h> <glm/glm.hpp>)
