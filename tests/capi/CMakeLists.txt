# Compiling this file is a test of the headers.
add_library(capi_c99 OBJECT c99.c)
set_target_properties(capi_c99 PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
target_compile_options(capi_c99 PRIVATE
  $<$<NOT:$<C_COMPILER_ID:MSVC>>:-pedantic-errors -Wall -Wextra -Wstrict-prototypes -Werror>)
target_link_libraries(capi_c99 PRIVATE highvane_internal)

highvane_test(capi SHARED ${render_support} descriptions_test.cpp drawing_test.cpp errors_test.cpp loading_test.cpp)
target_link_libraries(capi_tests PRIVATE capi_c99 test_host)

# Lists the functions that return a status, so that a new one is tested too.
file(GLOB c_headers ${PROJECT_SOURCE_DIR}/include/highvane/c/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${c_headers})
foreach(header IN LISTS c_headers)
  file(READ ${header} text)
  string(REGEX MATCHALL "HIGHVANE_API hv_status [a-z0-9_]+" declared "${text}")
  list(TRANSFORM declared REPLACE ".* (.*)" "FUNCTION(\\1)\n")
  string(APPEND functions ${declared})
endforeach()
file(CONFIGURE OUTPUT functions.inc CONTENT "${functions}")
target_include_directories(capi_tests PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  add_test(NAME SharedLibrary.ExportsAllOfTheCApiAndOnlyPublicNames
    COMMAND ${CMAKE_COMMAND} -DLIBRARY=$<TARGET_FILE:highvane_shared> -DNM=${CMAKE_NM} -DCOMPILER=${CMAKE_C_COMPILER}
      -DINCLUDE=${PROJECT_SOURCE_DIR}/include -P ${CMAKE_CURRENT_SOURCE_DIR}/exports_test.cmake)
endif()
