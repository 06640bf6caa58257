# Adds the viewer to highvane_tools. No Vulkan library is linked: GLFW and highvane each load it when they need it.
find_package(glfw3 3.3 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
find_package(VulkanHeaders REQUIRED)

set(viewer_sources
  controls.cpp display.cpp file_watch.cpp loading.cpp notices.cpp outlines.cpp pilot.cpp recorder.cpp selection.cpp
  session.cpp setting_values.cpp shortcuts.cpp source.cpp viewer.cpp
  hud/control_panel.cpp hud/device.cpp hud/frame_panel.cpp hud/hud.cpp hud/painter.cpp hud/playback_panels.cpp
  hud/status_panels.cpp hud/widgets.cpp)
list(TRANSFORM viewer_sources PREPEND viewer/)
target_sources(highvane_tools PRIVATE cli/view.cpp ${viewer_sources})
target_link_libraries(highvane_tools PRIVATE glfw PkgConfig::imgui Vulkan::Headers)
set_source_files_properties(cli/view.cpp ${viewer_sources} PROPERTIES UNITY_GROUP viewer)

foreach(shader IN ITEMS hud.vert hud.frag)
  set(source ${CMAKE_CURRENT_LIST_DIR}/hud/${shader})
  set(words ${CMAKE_CURRENT_BINARY_DIR}/${shader}.inc)
  add_custom_command(OUTPUT ${words} DEPENDS ${source} COMMENT "Compiling shader ${shader}"
    COMMAND ${HIGHVANE_GLSLC} --target-env=vulkan1.3 -std=460 -O -Werror -mfmt=num -o ${words} ${source})
  list(APPEND hud_words ${words})
endforeach()
# As sources of the tools they would wait for the whole library, which lint would then have to build.
add_custom_target(hud_shaders DEPENDS ${hud_words})
add_dependencies(highvane_tools hud_shaders)
target_include_directories(highvane_tools PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
