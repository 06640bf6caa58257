highvane_test(examples examples_test.cpp)
set_target_properties(examples_tests PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)
target_compile_definitions(examples_tests PRIVATE
  HIGHVANE_EXAMPLES="${PROJECT_SOURCE_DIR}/examples" HIGHVANE_EXAMPLES_BUILD="${PROJECT_BINARY_DIR}/examples"
  HIGHVANE_LAYER_SETTINGS="${CMAKE_CURRENT_SOURCE_DIR}/vk_layer_settings.txt"
  HIGHVANE_LIBRARY_FOLDER="$<TARGET_FILE_DIR:highvane_shared>"
  HIGHVANE_HAS_CSHARP=$<TARGET_EXISTS:example_csharp> HIGHVANE_HAS_RUST=$<TARGET_EXISTS:example_rust>)
add_dependencies(examples_tests examples)
