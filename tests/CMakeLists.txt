find_package(GTest REQUIRED)
include(GoogleTest)

add_library(test_support OBJECT support/workspace.cpp)
target_link_libraries(test_support PUBLIC GTest::gmock GTest::gtest_main)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC GCSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
# The time goes into compiling tests, not into running their own code.
target_compile_options(test_support PUBLIC -O0)

# One program for each layer, from the folder of that name.
function(gcsim_layer_tests name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE gcsim_${name} test_support)
  target_precompile_headers(${name}_tests PRIVATE <gmock/gmock.h> <gtest/gtest.h>)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endfunction()

gcsim_layer_tests(model)
gcsim_layer_tests(reports)
gcsim_layer_tests(sim)
