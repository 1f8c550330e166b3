# A project that links gcsim's model: the installed one or, with -DGCSIM_URL=URL, one fetched with git.
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(GCSIM_URL)
  include(FetchContent)
  FetchContent_Declare(gcsim GIT_REPOSITORY ${GCSIM_URL} GIT_TAG main)
  FetchContent_MakeAvailable(gcsim)
else()
  find_package(gcsim 0.1 REQUIRED)
endif()

add_executable(count_collections count_collections.cpp)
target_link_libraries(count_collections PRIVATE gcsim::model)

if(TARGET gcsim::gcsim)
  add_custom_target(comparison COMMAND gcsim::gcsim compare burst-lock-in -o comparison)
endif()
