# Installs BUILD, moves the installation, and runs its program and a separate project that links its library.
cmake_minimum_required(VERSION 3.25)

function(run)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${SCRATCH} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

file(REMOVE_RECURSE ${SCRATCH})
file(COPY ${CMAKE_CURRENT_LIST_DIR}/consumer DESTINATION ${SCRATCH})
run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${SCRATCH}/first)
file(RENAME ${SCRATCH}/first ${SCRATCH}/moved)

run(${SCRATCH}/moved/bin/highvane --version)
run(${CMAKE_COMMAND} -S consumer -B build -G ${GENERATOR} -DCMAKE_PREFIX_PATH=${SCRATCH}/moved
  -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_FLAGS=${FLAGS})
run(${CMAKE_COMMAND} --build build)
run(${SCRATCH}/build/consumer)
