find_package(absl REQUIRED)
find_package(CLI11 REQUIRED)
find_package(Iconv REQUIRED)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(NLOPT REQUIRED IMPORTED_TARGET nlopt)
pkg_check_modules(RE2 REQUIRED IMPORTED_TARGET re2)
pkg_check_modules(ZSTD REQUIRED IMPORTED_TARGET libzstd)
find_path(SIMDE_INCLUDE_DIR simde/x86/sse2.h REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

set(cold "/(cli|options|scenario|system/json)/" "/studies/(calibrate|compare|excerpt|minheap|results|sweep)/"
         "/studies/tune/(advice|answer|confirm|flag_space|goal|option_lists|search|trade|tried|tun)"
         "/inspection/(graph_report|graphviz|stats_)"
         "/workloads/(amounts|description|vocabulary)")
list(JOIN cold "|" cold)
gcsim_layer(sim WITHOUT "/main\\.cpp$|/recorder/agent/" APART "/vectorized/|/scenario/examples|/system/version|/on_machine"
            COLD ${cold})
target_link_libraries(gcsim_sim PUBLIC gcsim_reports nlohmann_json::nlohmann_json Threads::Threads
                                PRIVATE absl::strings CLI11::CLI11 Iconv::Iconv LibArchive::LibArchive
                                        OpenSSL::Crypto PkgConfig::NLOPT PkgConfig::RE2 PkgConfig::ZSTD ZLIB::ZLIB)
target_include_directories(gcsim_sim SYSTEM PRIVATE ${SIMDE_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
target_precompile_headers(gcsim_sim PRIVATE ${gcsim_common_headers} <nlohmann/json.hpp>)
set_source_files_properties(system/version.cpp PROPERTIES COMPILE_DEFINITIONS GCSIM_VERSION="${PROJECT_VERSION}")
include(system/source_digest.cmake)

add_executable(gcsim cli/main.cpp)
target_link_libraries(gcsim PRIVATE gcsim_sim)
gcsim_link_optimised_first(gcsim)
set_target_properties(gcsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_executable(gcsim::gcsim ALIAS gcsim)
add_subdirectory(recorder/agent)

# GCC warns, wrongly, about the optional in Boost.Graph's edge iterator.
get_target_property(graph_sources gcsim_sim SOURCES)
list(FILTER graph_sources INCLUDE REGEX "/sim/inspection[./]")
set_property(SOURCE ${graph_sources} APPEND PROPERTY COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

# The innermost loops of the trace readers are compiled a second time, for processors with AVX2. Always optimised: the
# linker could give the whole program a library's function that was not inlined there.
file(GLOB vectorized CONFIGURE_DEPENDS system/vectorized/*.cpp traces/*/vectorized/*.cpp)
set_source_files_properties(${vectorized} PROPERTIES COMPILE_OPTIONS -Wno-psabi SKIP_PRECOMPILE_HEADERS ON)
include(CheckCXXSymbolExists)
check_cxx_symbol_exists(__x86_64__ "" GCSIM_IS_X86_64)
if(GCSIM_IS_X86_64)
  add_library(gcsim_avx2 OBJECT ${vectorized})
  target_compile_definitions(gcsim_avx2 PRIVATE GCSIM_FOR_AVX2)
  target_compile_options(gcsim_avx2 PRIVATE -O2 -mavx2 -mbmi -mbmi2)
  target_include_directories(gcsim_avx2 PRIVATE $<TARGET_PROPERTY:gcsim_sim,INCLUDE_DIRECTORIES>)
  target_include_directories(gcsim_avx2 SYSTEM PRIVATE ${SIMDE_INCLUDE_DIR})
  target_sources(gcsim_sim PRIVATE $<TARGET_OBJECTS:gcsim_avx2>)
endif()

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
# So is the program that `calibrate` times.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS studies/calibrate/Probe.java)
file(READ studies/calibrate/Probe.java probe_source)
file(CONFIGURE OUTPUT generated/probe_source.inc CONTENT "R\"java(@probe_source@)java\"" @ONLY)
set_source_files_properties(studies/calibrate/on_machine.cpp PROPERTIES INCLUDE_DIRECTORIES ${CMAKE_CURRENT_BINARY_DIR}/generated)
# And so are the recordings, as the table that recorder/bundled_trace.cpp reads.
file(GLOB recordings CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scenarios/recordings/*.xz)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${recordings})
set(rows "")
foreach(recording ${recordings})
  cmake_path(GET recording STEM name)
  file(SHA256 ${recording} digest)  # So that a changed recording is assembled again.
  string(APPEND rows ".pushsection .rodata\n1: .asciz \"bundled:${name}\"\n2: .incbin \"${recording}\"\n3: .popsection\n"
                     ".quad 1b, 2b, 3b - 2b /* ${digest} */\n")
endforeach()
file(CONFIGURE OUTPUT generated/recordings.cpp @ONLY CONTENT [[
asm(R"table(.pushsection .data.rel.ro, "aw"
.balign 8
.globl gcsim_bundled_traces
gcsim_bundled_traces:
@rows@.quad 0, 0, 0
.popsection)table");
]])
add_library(gcsim_recordings STATIC ${CMAKE_CURRENT_BINARY_DIR}/generated/recordings.cpp)
# Link-time optimisation does not see the symbols of assembly, and there is nothing for a linter in it.
target_compile_options(gcsim_recordings PRIVATE -fno-lto)
set_target_properties(gcsim_recordings PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(gcsim_sim PRIVATE gcsim_recordings)
