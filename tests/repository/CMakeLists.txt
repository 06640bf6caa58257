# Tests of the repository itself: its layers, its set-up script and its installed package.
set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(scratch ${CMAKE_CURRENT_BINARY_DIR})

add_test(NAME Layering.EachLayerUsesOnlyThoseBeforeIt
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${here}/layering.cmake)
add_test(NAME Layering.CatchesPlantedViolations
  COMMAND ${CMAKE_COMMAND} -DSCRATCH=${scratch}/planted -P ${here}/layering_test.cmake)

find_program(HIGHVANE_DPKG_PROGRAM dpkg)
if(HIGHVANE_DPKG_PROGRAM)
  add_test(NAME Setup.InstallsOnlyWhatIsMissing COMMAND bash ${here}/setup_test.sh)
endif()

if(TARGET highvane_program)
  add_test(NAME Install.AnotherProjectDrawsWithThePackage
    COMMAND ${CMAKE_COMMAND} -DBUILD=${PROJECT_BINARY_DIR} -DSCRATCH=${scratch}/installed -DGENERATOR=${CMAKE_GENERATOR}
      -DCOMPILER=${CMAKE_CXX_COMPILER} -DFLAGS=${CMAKE_CXX_FLAGS} -P ${here}/install_test.cmake)
endif()
