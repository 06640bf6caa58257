set(sources assets.cpp renderer.cpp scene.cpp values.cpp vulkan.cpp)
if(HIGHVANE_FILES)
  list(APPEND sources files.cpp)
endif()
highvane_layer(capi SOURCES ${sources})
target_compile_definitions(highvane_capi PRIVATE HIGHVANE_VERSION="${PROJECT_VERSION}")
# Its files share most of their templates.
set_target_properties(highvane_capi PROPERTIES UNITY_BUILD ON)
