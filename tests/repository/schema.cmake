# Checks that the world file's JSON Schema and its reader know the same keys: cmake -DROOT=. -P schema.cmake
file(READ ${ROOT}/docs/world.schema.json schema)
string(JSON version GET "${schema}" properties highvane const)  # It must parse.
string(REGEX MATCHALL "\"[a-z_]+\": " described "${schema}")
list(TRANSFORM described REPLACE ": $" "")

file(GLOB sources ${ROOT}/src/assets/world/*.cpp)
foreach(source IN LISTS sources)
  file(READ ${source} text)
  string(REGEX MATCHALL "allow_keys\\([^)]*" calls "${text}")
  string(REGEX MATCHALL "\"[a-z_]+\"" keys "${calls}")
  list(APPEND read ${keys})
endforeach()

set(undescribed ${read})
list(REMOVE_ITEM undescribed ${described})
set(unread ${described})
list(REMOVE_ITEM unread ${read})
# The schema's own words, and the names of its definitions.
list(FILTER unread EXCLUDE REGEX
  "^\"(title|description|properties|required|items|minimum|maximum|enum|const|vec.|point|rgba|unit|instance|light|cell|portal|layer|sprite|emitter|camera|map)\"$")
if(undescribed OR unread OR NOT read)
  message(FATAL_ERROR "The schema lacks: ${undescribed}. The reader lacks: ${unread}.")
endif()
