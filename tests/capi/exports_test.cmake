# Fails unless LIBRARY exports exactly the C functions that the headers in INCLUDE declare, and no other name but those
# of the classes and functions that they mark with HIGHVANE_API.
cmake_minimum_required(VERSION 3.25)

execute_process(COMMAND ${COMPILER} -E -P -x c -I ${INCLUDE} -include highvane/c/vulkan.h ${INCLUDE}/highvane/highvane.h
  OUTPUT_VARIABLE c_headers COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "hv_[a-z0-9_]+\\(" c_functions "${c_headers}")
list(TRANSFORM c_functions REPLACE "\\(" "")
if(NOT "hv_scene_create" IN_LIST c_functions OR NOT "hv_mesh_init" IN_LIST c_functions)
  message(FATAL_ERROR "The C headers were not understood")
endif()

file(GLOB headers ${INCLUDE}/highvane/*.h)
foreach(header IN LISTS headers)
  file(READ ${header} text)
  string(REGEX MATCHALL "(class|struct) HIGHVANE_API [A-Za-z]+|\nHIGHVANE_API [^(\n]+" marked "${text}")
  list(TRANSFORM marked REPLACE ".* " "")
  list(APPEND cpp_names ${marked})
endforeach()

execute_process(COMMAND ${NM} --dynamic --defined-only --demangle --format=just-symbols ${LIBRARY}
  OUTPUT_VARIABLE symbols OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
string(REPLACE "\n" ";" symbols "${symbols}")
set(unexported ${c_functions} ${cpp_names})
foreach(symbol IN LISTS symbols)
  string(REGEX REPLACE "^([a-z ]+ for )?highvane::(vulkan::)?([A-Za-z_]+).*" "\\3" name "${symbol}")
  if(NOT name IN_LIST c_functions AND NOT name IN_LIST cpp_names)
    message(SEND_ERROR "${symbol} is exported, and is not public")
  endif()
  list(REMOVE_ITEM unexported ${name})
endforeach()
if(unexported)
  message(SEND_ERROR "These are declared, and not exported: ${unexported}")
endif()
