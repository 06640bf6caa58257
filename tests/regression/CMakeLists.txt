# The built-in worlds, held to their budgets and approved pictures. docs/regressions.md says how to change those.
add_test(NAME BuiltInWorlds.KeepTheirBudgets COMMAND highvane_program gate ${CMAKE_CURRENT_SOURCE_DIR}/budgets.json)
add_test(NAME BuiltInWorlds.LookAsApproved COMMAND highvane_program corpus ${CMAKE_CURRENT_SOURCE_DIR}/corpus.json)
set_tests_properties(BuiltInWorlds.KeepTheirBudgets BuiltInWorlds.LookAsApproved
  PROPERTIES ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
