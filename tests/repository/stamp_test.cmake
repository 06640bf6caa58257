# Fails unless the cache's stamp is that of the library as it is now, and would change with any file that INPUTS lists.
cmake_minimum_required(VERSION 3.25)

function(stamp_of files result)
  file(WRITE ${SCRATCH}/inputs.txt "${files}")
  execute_process(COMMAND ${CMAKE_COMMAND} -DINPUTS=${SCRATCH}/inputs.txt -DOUTPUT=${SCRATCH}/stamp.cxx
    -P ${CMAKE_CURRENT_LIST_DIR}/../../cmake/stamp.cmake COMMAND_ERROR_IS_FATAL ANY)
  file(READ ${SCRATCH}/stamp.cxx text)
  string(REGEX MATCH "\"([0-9a-f]+)\"" found "${text}")
  set(${result} ${CMAKE_MATCH_1} PARENT_SCOPE)
endfunction()

file(READ ${INPUTS} files)
foreach(part IN ITEMS highvane_core highvane_files highvane_mesh highvane_packing highvane_render meshoptimizer webp)
  if(NOT files MATCHES ${part})
    message(SEND_ERROR "${part} is not hashed")
  endif()
endforeach()

stamp_of("${files}" now)
file(STRINGS ${LIBRARY} built_in REGEX ${now})
if(NOT built_in)
  message(SEND_ERROR "${LIBRARY} does not hold the stamp of its objects, ${now}")
endif()

file(WRITE ${SCRATCH}/edited.o before)
stamp_of("${SCRATCH}/edited.o;${INPUTS}" before)
file(WRITE ${SCRATCH}/edited.o after)
stamp_of("${SCRATCH}/edited.o;${INPUTS}" after)
if(before STREQUAL after)
  message(SEND_ERROR "An object changed, and the stamp did not")
endif()
