# gcsim_folder_units(RESULT DIR [WITHOUT regex] [APART regex] [COLD regex]) lists what to compile for DIR and all below.
#
# Most of a small file's compile time goes into the library templates that its neighbours use too. So the sources of one
# folder are compiled as one unit, and the names that they keep to themselves must differ within the folder.
# Each regex is matched against a source's path in the project.
#   WITHOUT  leaves sources out.
#   APART    names sources that stay units of their own.
#   COLD     names sources that run once, on little data, and are not worth the time that -O2 takes. They make a second
#            unit of their folder, which gets GCSIM_COLD_OPTIONS.
function(gcsim_folder_units result dir)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "WITHOUT;APART;COLD" "")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${dir}/*.cpp)
  set(compiled "")
  set(units "")
  foreach(source ${sources})
    if(arg_WITHOUT AND source MATCHES "${arg_WITHOUT}")
      continue()
    elseif(NOT GCSIM_UNITY OR (arg_APART AND source MATCHES "${arg_APART}"))
      list(APPEND compiled ${PROJECT_SOURCE_DIR}/${source})
    else()
      cmake_path(GET source PARENT_PATH unit)
      if(arg_COLD AND source MATCHES "${arg_COLD}")
        string(APPEND unit .cold)
      endif()
      list(APPEND units ${unit})
      string(APPEND text_of_${unit} "#include \"${PROJECT_SOURCE_DIR}/${source}\"\n")
    endif()
  endforeach()

  list(REMOVE_DUPLICATES units)
  foreach(unit ${units})
    set(file ${PROJECT_BINARY_DIR}/units/${unit}.cpp)
    set(text "${text_of_${unit}}")
    file(CONFIGURE OUTPUT ${file} CONTENT "@text@" @ONLY)
    list(APPEND compiled ${file})
    if(unit MATCHES "\\.cold$")
      set_property(SOURCE ${file} PROPERTY COMPILE_OPTIONS ${GCSIM_COLD_OPTIONS})
      # A header that was precompiled with optimisation does not serve without it.
      if(GCSIM_COLD_OPTIONS MATCHES "-O0")
        set_property(SOURCE ${file} PROPERTY SKIP_PRECOMPILE_HEADERS ON)
      endif()
    endif()
  endforeach()
  set(${result} ${compiled} PARENT_SCOPE)
endfunction()

# The linker keeps the first copy that it meets of an inline function or a template. This gives it the units that are not
# cold before any others, so that they call their own copies and not those of a cold unit or a test.
function(gcsim_link_optimised_first program)
  foreach(layer model reports sim)
    target_sources(${program} PRIVATE "$<FILTER:$<TARGET_OBJECTS:gcsim_${layer}>,EXCLUDE,\\.cold\\.cpp>")
  endforeach()
endfunction()

# What most units include, and so is worth precompiling.
set(gcsim_common_headers
    <algorithm> <array> <chrono> <cmath> <deque> <filesystem> <functional> <map> <memory> <numeric> <optional> <set>
    <span> <sstream> <string> <variant> <vector> <absl/container/flat_hash_map.h> <absl/strings/ascii.h> <fmt/format.h>
    <fmt/ranges.h>)
