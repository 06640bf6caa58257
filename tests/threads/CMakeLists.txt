highvane_test(threads ../render/support/pictures.cpp ../render/support/shapes.cpp threads_test.cpp)

if(CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
  # oneTBB takes a library of this name that is already loaded.
  add_library(plain_allocator SHARED plain_allocator.cpp)
  set_target_properties(plain_allocator PROPERTIES OUTPUT_NAME tbbmalloc SOVERSION 2)
  target_link_options(threads_tests PRIVATE LINKER:--no-as-needed)
  target_link_libraries(threads_tests PRIVATE plain_allocator)
endif()
