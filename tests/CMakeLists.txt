find_package(GTest REQUIRED)
include(GoogleTest)

# One program for each layer, from the folder of that name.
function(gcsim_layer_tests name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE gcsim_${name} GTest::gmock GTest::gtest_main)
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${name}_tests PRIVATE GCSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # The time goes into compiling tests, not into running their own code.
  target_compile_options(${name}_tests PRIVATE -O0)
  target_precompile_headers(${name}_tests PRIVATE <gmock/gmock.h> <gtest/gtest.h>)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endfunction()

gcsim_layer_tests(model)
