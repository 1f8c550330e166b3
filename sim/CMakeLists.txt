find_package(absl REQUIRED)
find_package(CLI11 REQUIRED)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(NLOPT REQUIRED IMPORTED_TARGET nlopt)
pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET re2)
find_path(SIMDE_INCLUDE_DIR simde/x86/sse2.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

gcsim_layer(sim)
target_link_libraries(gcsim_sim PUBLIC gcsim_reports nlohmann_json::nlohmann_json Threads::Threads
                                PRIVATE absl::strings CLI11::CLI11 LibArchive::LibArchive OpenSSL::Crypto
                                        PkgConfig::NLOPT PkgConfig::RE2 ZLIB::ZLIB)
target_include_directories(gcsim_sim SYSTEM PRIVATE ${SIMDE_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS GCSIM_VERSION="${PROJECT_VERSION}")

add_executable(gcsim cli/main.cpp)
target_link_libraries(gcsim PRIVATE gcsim_sim)
set_target_properties(gcsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS gcsim)
add_subdirectory(recorder/agent)

# These run once, on a few words, and are slow to compile. Not -O0: the linker may give their copies of a library's
# templates to the rest of the program.
set_source_files_properties(cli/command_line.cpp cli/flags_command.cpp inspection/graphviz.cpp
                            inspection/stats_report.cpp scenario/scenario.cpp scenario/schema.cpp
                            PROPERTIES COMPILE_OPTIONS -O1)
# GCC warns, wrongly, about the optional in Boost.Graph's edge iterator.
set_property(SOURCE inspection/graphviz.cpp APPEND PROPERTY COMPILE_OPTIONS
             $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

# The innermost loops of the trace readers are a fifth faster with AVX2. Their results are the same without it.
include(CheckCXXSourceRuns)
check_cxx_source_runs([[int main() { return !__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2"); }]]
                      GCSIM_HOST_HAS_AVX2)
option(GCSIM_AVX2 "Read traces with AVX2; switch off for a program that also runs on older x86-64 processors"
       ${GCSIM_HOST_HAS_AVX2})
set_source_files_properties(traces/block_decoder.cpp traces/line_reader.cpp traces/line_shapes.cpp PROPERTIES
                            COMPILE_OPTIONS "$<IF:$<BOOL:${GCSIM_AVX2}>,-mavx2;-mbmi;-mbmi2,-Wno-psabi>")

# The bundled scenarios are part of the program, so that it needs nothing from the checkout.
file(GLOB examples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenarios/*.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${examples})
set(example_rows "")
foreach(example ${examples})
  cmake_path(GET example STEM LAST_ONLY example_name)
  file(READ ${example} example_text)
  string(APPEND example_rows "Example{\"${example_name}\", R\"scenario(${example_text})scenario\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/example_rows.inc CONTENT "@example_rows@" @ONLY)
set_source_files_properties(scenario/examples.cpp PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(bundled_trace ${CMAKE_CURRENT_SOURCE_DIR}/recorder/example/carts.gctb.xz)
set_source_files_properties(recorder/bundled_trace.cpp PROPERTIES
                            OBJECT_DEPENDS ${bundled_trace} COMPILE_DEFINITIONS GCSIM_BUNDLED_TRACE="${bundled_trace}")
