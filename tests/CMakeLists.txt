find_package(GTest REQUIRED)
include(GoogleTest)

add_library(test_support OBJECT support/workspace.cpp)
target_link_libraries(test_support PUBLIC gcsim_model GTest::gmock GTest::gtest_main)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR})
set_source_files_properties(support/workspace.cpp PROPERTIES COMPILE_DEFINITIONS GCSIM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_precompile_headers(test_support PRIVATE ${gcsim_common_headers} <gmock/gmock.h> <gtest/gtest.h>)
# The time goes into compiling tests, not into running their own code.
target_compile_options(test_support PUBLIC -O0)

# One program for each layer, from the folder of that name.
function(gcsim_layer_tests name)
  gcsim_folder_units(sources ${CMAKE_CURRENT_SOURCE_DIR}/${name})
  add_executable(${name}_tests ${sources})
  target_link_libraries(${name}_tests PRIVATE gcsim_${name} test_support)
  target_precompile_headers(${name}_tests REUSE_FROM test_support)
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES)
endfunction()

gcsim_layer_tests(model)
gcsim_layer_tests(reports)
gcsim_layer_tests(sim)
gcsim_link_optimised_first(sim_tests)

add_test(NAME Layout.FoldersKeepTheirOrder COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layout/folders_test.py)
add_test(NAME Layout.NoTwoClassesShareAName COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layout/names_test.py)
add_test(NAME Layout.TheLinterReachesEverySource COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layout/tidy_test.py)
set_tests_properties(Layout.TheLinterReachesEverySource PROPERTIES SKIP_RETURN_CODE 77)

# These run the built program with others, and say so if one of those is missing.
function(gcsim_interop_test name script)
  add_test(NAME Interop.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/interop/${script} $<TARGET_FILE:gcsim> ${ARGN})
  set_tests_properties(Interop.${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 400)
endfunction()
# These make system calls fail, and the sanitizers' runtime dies if one of its own is among them.
if(NOT GCSIM_SANITIZE)
  foreach(job study overwrite report conversion tune calibration)
    gcsim_interop_test(AKillLosesNothing.${job} kill_test.sh ${job})
  endforeach()
  gcsim_interop_test(AFailingFileSystemLosesNothing file_system_test.sh)
endif()
gcsim_interop_test(AFullDiskLosesNothing full_disk_test.sh)
gcsim_interop_test(StudiesOnOneFolderKeepApart crowd_test.sh)
gcsim_interop_test(TheSchemaFitsTheBundledScenarios schema_test.sh)
gcsim_interop_test(SlurmGivesTheSameTables slurm_test.sh)
gcsim_interop_test(SlurmOrphansNothing sbatch_test.sh)
gcsim_interop_test(TablesLoadInPandas tables_test.sh pandas)
gcsim_interop_test(TablesLoadInR tables_test.sh r)
gcsim_interop_test(GeometricMeansAndTheirIntervalsEqualRs suite_test.sh)
gcsim_interop_test(TablesLoadInPgfplotstable tables_test.sh pgfplotstable)

# The recorder's tests run the built program on a JVM, if there is one.
set(probe_classes ${CMAKE_CURRENT_BINARY_DIR}/probe)
set(probe_jdk "")
if(TARGET gcsim_agent)
  set(probe_jdk ${GCSIM_JDK})
  set(probe_sources ${CMAKE_CURRENT_SOURCE_DIR}/sim/recorder/Probe.java ${CMAKE_CURRENT_SOURCE_DIR}/sim/recorder/Awkward.java
                    ${PROJECT_SOURCE_DIR}/docs/examples/Archive.java)
  add_custom_command(OUTPUT ${probe_classes}/Probe.class DEPENDS ${probe_sources}
                     COMMAND ${GCSIM_JDK}/bin/javac --release 11 -d ${probe_classes} ${probe_sources})
  target_sources(sim_tests PRIVATE ${probe_classes}/Probe.class)
  add_dependencies(sim_tests gcsim)
endif()
target_compile_definitions(sim_tests PRIVATE GCSIM_JDK="${probe_jdk}" GCSIM_PROBE_CLASSES="${probe_classes}"
                                             GCSIM_PROGRAM="$<TARGET_FILE:gcsim>")

# The manual's commands are too slow under sanitizers, and other tests reach the same code.
if(NOT GCSIM_SANITIZE)
  add_subdirectory(docs)
endif()
add_subdirectory(fuzz)
add_subdirectory(oracle/replayer)
# A sanitized library cannot be linked without the sanitizers, and is not what anyone installs.
if(GCSIM_INSTALL AND NOT GCSIM_SANITIZE)
  add_subdirectory(packaging)
endif()
