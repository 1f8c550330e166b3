cmake_minimum_required(VERSION 3.22)
# Boost has its own package file, and newer CMake has no other.
if(POLICY CMP0167)
  cmake_policy(SET CMP0167 NEW)
endif()
# Before project(), so that it takes the place of CMake's -O3 but not of a user's flags.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "The compiler's flags in a Release build")
endif()
project(gcsim VERSION 0.1.0 DESCRIPTION "A deterministic simulator of HotSpot's garbage collectors" LANGUAGES CXX)

# Inside another project, gcsim is the model alone unless more is asked for, and is built as that project is.
if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, RelWithDebInfo or Debug" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  find_package(GTest QUIET)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

include(CMakeDependentOption)
option(GCSIM_PROGRAM "Build the program as well as the model" ${PROJECT_IS_TOP_LEVEL})
option(GCSIM_INSTALL "Let `cmake --install` install gcsim" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(GCSIM_TESTS "Build the tests" "${GTest_FOUND}" "PROJECT_IS_TOP_LEVEL;GCSIM_PROGRAM" OFF)
option(GCSIM_UNITY "Compile each folder as one unit, which is quicker" ON)
# Newer g++ turns these on with -O2, and would not use the precompiled headers in a unit that has them off.
set(cold_options -O1)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13
   AND CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  list(APPEND cold_options -munroll-only-small-loops -mvzeroupper)
endif()
list(TRANSFORM cold_options REPLACE ".+" "$<$<CONFIG:Release>:\\0>")
set(GCSIM_COLD_OPTIONS ${cold_options} CACHE STRING "Further compiler options for the units that need no speed")
option(GCSIM_WERROR "Treat compiler warnings as errors" OFF)
set(GCSIM_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

# A fused multiply-add rounds once where HotSpot's averages round twice.
set(exact_arithmetic -ffp-contract=off)
add_compile_options(${exact_arithmetic} -Wall -Wextra -Wshadow -Wno-missing-field-initializers
                    $<$<BOOL:${GCSIM_WERROR}>:-Werror>)
# g++ otherwise spends a tenth of a large unit's time on collecting its own garbage.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=393216>)
if(GCSIM_SANITIZE)
  add_compile_options(-fsanitize=${GCSIM_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${GCSIM_SANITIZE})
endif()

include(scripts/cmake/folder_units.cmake)

# Makes the library gcsim_NAME from the folder NAME; other arguments are those of `gcsim_folder_units`. A layer's
# include path shows its own folder alone, so a layer can include only the layers that it links.
function(gcsim_layer name)
  gcsim_folder_units(sources ${PROJECT_SOURCE_DIR}/${name} ${ARGN})
  add_library(gcsim_${name} STATIC ${sources})
  set(view ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${view})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${name} ${view}/${name} SYMBOLIC)
  target_include_directories(gcsim_${name} PUBLIC $<BUILD_INTERFACE:${view}>)
endfunction()

add_subdirectory(model)
if(GCSIM_PROGRAM)
  add_subdirectory(reports)
  add_subdirectory(sim)
endif()
if(GCSIM_INSTALL)
  add_subdirectory(scripts/packaging)
endif()
if(GCSIM_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
