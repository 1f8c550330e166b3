# Defines source_digest(), so that results of edited code are never taken for those of the code before the edit.
# The build runs this same file as a script whenever a source has changed.
set(root ${CMAKE_CURRENT_LIST_DIR}/../..)
set(patterns ${root}/model/*.cpp ${root}/model/*.h ${root}/reports/*.cpp ${root}/reports/*.h ${root}/sim/*.cpp ${root}/sim/*.h
             ${root}/scenarios/recordings/*.xz)

if(CMAKE_SCRIPT_MODE_FILE)
  file(GLOB_RECURSE sources ${patterns})
  set(digests "")
  foreach(source ${sources})
    file(SHA256 ${source} digest)
    string(APPEND digests ${digest})
  endforeach()
  string(SHA256 digest "${digests}")
  file(WRITE ${output} "#include \"sim/system/version.h\"\nstd::string_view gcsim::source_digest() { return \"${digest}\"; }\n")
else()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
  set(output ${CMAKE_CURRENT_BINARY_DIR}/generated/source_digest.cpp)
  add_custom_command(OUTPUT ${output} DEPENDS ${sources} VERBATIM
                     COMMAND ${CMAKE_COMMAND} -Doutput=${output} -P ${CMAKE_CURRENT_LIST_FILE})
  # A target of its own, as one with a generated source compiles nothing until the libraries that it links are done.
  add_library(gcsim_digest OBJECT ${output})
  target_include_directories(gcsim_digest PRIVATE ${PROJECT_BINARY_DIR}/include/sim)
  target_sources(gcsim_sim PRIVATE $<TARGET_OBJECTS:gcsim_digest>)
endif()
