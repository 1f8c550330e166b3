cmake_minimum_required(VERSION 3.22)
project(gcsim VERSION 0.1.0 DESCRIPTION "A deterministic simulator of HotSpot's garbage collectors" LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, RelWithDebInfo or Debug" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(GTest QUIET)
option(GCSIM_TESTS "Build the tests" ${GTest_FOUND})
option(GCSIM_WERROR "Treat compiler warnings as errors" OFF)
set(GCSIM_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

# A fused multiply-add rounds once where HotSpot's averages round twice.
add_compile_options(-ffp-contract=off -Wall -Wextra -Wshadow -Wno-missing-field-initializers
                    $<$<BOOL:${GCSIM_WERROR}>:-Werror>)
if(GCSIM_SANITIZE)
  add_compile_options(-fsanitize=${GCSIM_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${GCSIM_SANITIZE})
endif()

# Makes the library gcsim_NAME from the folder NAME. A layer's include path shows its own folder alone, so a layer
# can include only the layers that it links: sim -> reports -> model.
function(gcsim_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${name}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$|/recorder/agent/[^/]*$")
  add_library(gcsim_${name} STATIC ${sources})
  set(view ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${name} ${view}/${name} SYMBOLIC)
  target_include_directories(gcsim_${name} PUBLIC ${view})
endfunction()

add_subdirectory(model)
add_subdirectory(reports)
add_subdirectory(sim)

if(GCSIM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
