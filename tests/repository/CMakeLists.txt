# Tests of the repository itself: its layers, its set-up script, its packages, and that it compiles for Windows.
set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(scratch ${CMAKE_CURRENT_BINARY_DIR})

add_test(NAME Layering.EachLayerUsesOnlyThoseBeforeIt
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${here}/layering.cmake)
add_test(NAME Layering.CatchesPlantedViolations
  COMMAND ${CMAKE_COMMAND} -DSCRATCH=${scratch}/planted -P ${here}/layering_test.cmake)

add_test(NAME CacheStamp.FollowsTheCompiledCode
  COMMAND ${CMAKE_COMMAND} -DSCRATCH=${scratch}/stamp -DINPUTS=${PROJECT_BINARY_DIR}/src/stamp$<CONFIG>.txt
    -DLIBRARY=$<TARGET_FILE:highvane_shared> -P ${here}/stamp_test.cmake)
add_test(NAME Schema.HasTheKeysThatTheReaderKnows
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -P ${here}/schema.cmake)

find_program(HIGHVANE_DPKG_PROGRAM dpkg)
if(HIGHVANE_DPKG_PROGRAM)
  add_test(NAME Setup.InstallsOnlyWhatIsMissing COMMAND bash ${here}/setup_test.sh)
endif()

function(package_test name case)
  add_test(NAME Packages.${name} COMMAND ${CMAKE_COMMAND} -E env "CMAKE_GENERATOR=${CMAKE_GENERATOR}"
    "CXX=${CMAKE_CXX_COMPILER}" "CXXFLAGS=${CMAKE_CXX_FLAGS}" "CC=${CMAKE_C_COMPILER}" "CFLAGS=${CMAKE_CXX_FLAGS}"
    bash ${here}/packages_test.sh ${case} ${PROJECT_BINARY_DIR})
  set_tests_properties(Packages.${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()
if(HIGHVANE_INSTALL)
  package_test(AnotherProjectDrawsWithTheInstalledPackage installed)
  package_test(TheSharedLibraryNeedsNoOtherPackage shared_alone)
  package_test(AProgramInCDrawsThroughPkgConfig pkg_config)
  package_test(AnotherProjectDrawsWithTheUnpackedArchive archive)
  package_test(TheInstalledProgramNeedsNothingFromTheCheckout program_alone)
endif()
package_test(AnotherProjectFetchesTheCoreAndDraws fetched)
set_tests_properties(Packages.AnotherProjectFetchesTheCoreAndDraws PROPERTIES PROCESSORS 2)

find_program(HIGHVANE_MINGW x86_64-w64-mingw32-g++-posix)
add_test(NAME MinGW.TheCoreCompilesForWindows
  COMMAND ${CMAKE_CTEST_COMMAND} --build-and-test ${here}/mingw ${scratch}/mingw --build-generator ${CMAKE_GENERATOR}
    --build-noclean --build-target objects
    --build-options -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_CXX_COMPILER=${HIGHVANE_MINGW})
set_tests_properties(MinGW.TheCoreCompilesForWindows PROPERTIES PROCESSORS 2)
if(NOT HIGHVANE_MINGW)
  set_tests_properties(MinGW.TheCoreCompilesForWindows PROPERTIES DISABLED ON)
endif()
