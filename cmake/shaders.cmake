# Compiles GLSL at build time and embeds the SPIR-V.
find_program(HIGHVANE_GLSLC glslc REQUIRED)

# highvane_shaders(TARGET "name file [MACRO...]"...) gives TARGET the header render/shaders.h, which declares a
# gpu::Shader for each entry.
function(highvane_shaders target)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/generated)
  foreach(entry IN LISTS ARGN)
    separate_arguments(macros UNIX_COMMAND ${entry})
    list(POP_FRONT macros name source)
    list(TRANSFORM macros PREPEND -D)
    set(words ${folder}/${name}.inc)
    add_custom_command(OUTPUT ${words} DEPENDS ${source} DEPFILE ${words}.d COMMENT "Compiling shader ${name}"
      COMMAND ${HIGHVANE_GLSLC} --target-env=vulkan1.3 -std=460 -O -Werror -mfmt=num -I ${PROJECT_SOURCE_DIR}/src
              ${macros} -MD -MF ${words}.d -o ${words} ${CMAKE_CURRENT_SOURCE_DIR}/${source})
    target_sources(${target} PRIVATE ${words})
    string(APPEND declarations "extern const gpu::Shader ${name};\n")
    string(APPEND definitions "constexpr std::uint32_t ${name}_code[]{\n#include \"${name}.inc\"\n};\n"
                              "constinit const gpu::Shader ${name}{\"${name}\", ${name}_code};\n")
    string(APPEND addresses "&${name}, ")
  endforeach()

  file(CONFIGURE OUTPUT ${folder}/render/shaders.h CONTENT [[
#pragma once
#include "gpu/pipelines.h"
namespace highvane::render::shaders {
@declarations@extern const std::span<const gpu::Shader* const> all;
}
]] @ONLY)
  file(CONFIGURE OUTPUT ${folder}/shaders.cpp CONTENT [[
#include "render/shaders.h"
namespace highvane::render::shaders {
@definitions@constexpr std::array addresses{@addresses@};
constinit const std::span<const gpu::Shader* const> all = addresses;
}
]] @ONLY)
  target_sources(${target} PRIVATE ${folder}/shaders.cpp)
  target_include_directories(highvane_internal INTERFACE ${folder})
endfunction()
