# Compiles through ccache where it is installed.
find_program(HIGHVANE_CCACHE_PROGRAM ccache)
if(HIGHVANE_CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # ccache skips whatever uses a precompiled header unless it is given this sloppiness.
  set(CMAKE_CXX_COMPILER_LAUNCHER
    ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros ${HIGHVANE_CCACHE_PROGRAM})
endif()
