# Writes a hash of the compiled library, which is part of each key of the cache. Any change to code, shaders, compiler or
# flags so gives new keys, and nobody has a version to remember: cmake -DINPUTS=list.txt -DOUTPUT=stamp.cxx -P stamp.cmake
cmake_minimum_required(VERSION 3.25)

file(READ ${INPUTS} files)
list(FILTER files EXCLUDE REGEX "\\.[gp]ch$")  # Precompiled headers differ from one build to the next.
set(hashes "")
foreach(file IN LISTS files)
  if(EXISTS ${file})  # A build that only checks the syntax has no objects.
    file(SHA1 ${file} hash)
    string(APPEND hashes ${hash})
  endif()
endforeach()
string(SHA1 stamp "${hashes}")
file(WRITE ${OUTPUT} "namespace highvane::caching {\nextern const char* const build_stamp = \"${stamp}\";\n}\n")
