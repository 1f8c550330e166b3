# gcsim as a reader of docs/new-estimator.md has it: with the page's file, and the page's line in the registry. Only
# those two are compiled. The linker takes them in place of the library's own.
set(page ${PROJECT_SOURCE_DIR}/docs/new-estimator.md)
set(registry ${PROJECT_SOURCE_DIR}/model/stats/estimators/registry.cpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page} ${registry})
file(READ ${page} page_text)
file(READ ${registry} registry_text)

if(NOT page_text MATCHES "```cpp\n([^`]*)```[^`]*`model/stats/estimators/registry.cpp`[^`]*```cpp\n([^`]*)```")
  message(FATAL_ERROR "${page}: expected the estimator's file, the registry's path and the registry's line")
endif()
set(estimator_text "${CMAKE_MATCH_1}")
string(STRIP "${CMAKE_MATCH_2}" line)
# A reader's checkout has the line already.
string(REPLACE "${line}" "" registry_text "${registry_text}")
string(REGEX REPLACE "(kRegistered{[^}]*)" "\\1${line}\n" registry_text "${registry_text}")
file(CONFIGURE OUTPUT new_estimator/window_max.cpp CONTENT "@estimator_text@" @ONLY)
file(CONFIGURE OUTPUT new_estimator/registry.cpp CONTENT "@registry_text@" @ONLY)

set(folder ${CMAKE_CURRENT_BINARY_DIR}/new_estimator)
add_executable(gcsim_for_new-estimator ${PROJECT_SOURCE_DIR}/sim/cli/main.cpp ${folder}/window_max.cpp ${folder}/registry.cpp)
target_link_libraries(gcsim_for_new-estimator PRIVATE gcsim_sim)
