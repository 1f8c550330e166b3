# gcsim as the readers of two tutorials have it: with the page's source file, and the page's line in a registry. Only
# those two are compiled. The linker takes them in place of the library's own.

# Sets `result` to a copy of the registry that has the line which the page gives after the registry's path.
function(gcsim_registry_of_page result page registry)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page} ${PROJECT_SOURCE_DIR}/${registry})
  file(READ ${page} page_text)
  file(READ ${PROJECT_SOURCE_DIR}/${registry} text)
  if(NOT page_text MATCHES "`${registry}`[^`]*```cpp\n([^`]*)```")
    message(FATAL_ERROR "${page}: expected `${registry}`, and then the line to add to it")
  endif()
  string(STRIP "${CMAKE_MATCH_1}" line)
  # A reader's checkout has the line already.
  string(REPLACE "${line}" "" text "${text}")
  string(REGEX REPLACE "(kRegistered[A-Za-z]*{[^}]*)" "\\1${line}\n" text "${text}")
  set(copy ${CMAKE_CURRENT_BINARY_DIR}/${registry})
  file(CONFIGURE OUTPUT ${copy} CONTENT "@text@" @ONLY)
  set(${result} ${copy} PARENT_SCOPE)
endfunction()

set(page ${PROJECT_SOURCE_DIR}/docs/new-estimator.md)
gcsim_registry_of_page(registry ${page} model/stats/estimators/registry.cpp)
file(READ ${page} page_text)
if(NOT page_text MATCHES "```cpp\n([^`]*)```")
  message(FATAL_ERROR "${page}: expected the estimator's file")
endif()
file(CONFIGURE OUTPUT window_max.cpp CONTENT "@CMAKE_MATCH_1@" @ONLY)
add_executable(gcsim_for_new-estimator ${PROJECT_SOURCE_DIR}/sim/cli/main.cpp ${CMAKE_CURRENT_BINARY_DIR}/window_max.cpp
                                       ${registry})
target_link_libraries(gcsim_for_new-estimator PRIVATE gcsim_sim)

gcsim_registry_of_page(registry ${PROJECT_SOURCE_DIR}/docs/new-collector.md model/jvm/registry.cpp)
add_library(region_collector OBJECT ${PROJECT_SOURCE_DIR}/docs/examples/regions/region_collector.cpp ${registry})
target_link_libraries(region_collector PUBLIC gcsim_model)
add_executable(gcsim_for_new-collector ${PROJECT_SOURCE_DIR}/sim/cli/main.cpp)
target_link_libraries(gcsim_for_new-collector PRIVATE region_collector gcsim_sim)

# The tests of the model, among whose registered collectors is then the tutorial's.
add_executable(model_tests_for_new-collector "$<FILTER:$<TARGET_OBJECTS:model_tests>,INCLUDE,/support|/properties_test|/model/collectors\\.cpp>")
target_link_libraries(model_tests_for_new-collector PRIVATE region_collector test_support)
gtest_discover_tests(model_tests_for_new-collector TEST_FILTER "*/UseRegionGC" TEST_PREFIX Docs.
                     DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
