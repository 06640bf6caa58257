# Its header holds all of it, so nothing more is linked.
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

highvane_layer(core SOURCES background.cpp camera.cpp group_tree.cpp image.cpp math.cpp polygon.cpp
  ranges.cpp settings.cpp spelling.cpp statistics.cpp cache/store.cpp)
target_include_directories(highvane_core SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
# The macros of windows.h must stay out of the other files.
set_source_files_properties(background.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
