find_package(absl REQUIRED)

# A libFuzzer program for each kind of input. Without libFuzzer nothing here is built, but the linter needs the targets.
function(gcsim_fuzz_objects name)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${ARGN})
  target_link_libraries(${name} PUBLIC gcsim_sim PRIVATE absl::strings)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:Clang>:-fno-sanitize=fuzzer-no-link>)
endfunction()
gcsim_fuzz_objects(fuzz_support bounded_run.cpp driver.cpp mutations.cpp)

# Watching comparisons helps to guess a parser's words. Elsewhere it would only take half of the time.
if(GCSIM_SANITIZE MATCHES "fuzzer-no-link")
  target_compile_options(gcsim_model PRIVATE -fno-sanitize-coverage=trace-cmp)
  target_compile_options(gcsim_reports PRIVATE -fno-sanitize-coverage=trace-cmp)
  target_compile_options(test_support PUBLIC -fno-sanitize=fuzzer-no-link)
endif()

# Its test tries `runs` inputs, which takes a few seconds.
function(gcsim_fuzzer name runs)
  gcsim_fuzz_objects(fuzz_${name}_objects ${name}.cpp)
  if(NOT GCSIM_SANITIZE MATCHES "fuzzer-no-link")
    return()
  endif()
  add_executable(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE fuzz_${name}_objects fuzz_support)
  target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  add_test(NAME Fuzz.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh $<TARGET_FILE:fuzz_${name}> -seed=1 -runs=${runs})
endfunction()
gcsim_fuzzer(traces 1500)
gcsim_fuzzer(options 600)
gcsim_fuzzer(logs 500)
gcsim_fuzzer(scenario 500)

# A sanitizer reserves terabytes of address space, so it cannot run under a cap.
if(NOT GCSIM_SANITIZE)
  foreach(kind traces logs options scenarios)
    add_test(NAME Limits.${kind} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/limits_test.sh $<TARGET_FILE:gcsim> ${kind})
  endforeach()
endif()
