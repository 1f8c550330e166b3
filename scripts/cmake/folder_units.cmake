# gcsim_folder_units(RESULT DIR [WITHOUT regex] [APART regex] [COLD regex]) lists what to compile for DIR and all below.
#
# Most of a small file's compile time goes into the library headers that its neighbours include too. So the sources of
# one folder are compiled as one unit, and the names that they keep to themselves must differ within the folder.
#   WITHOUT  leaves sources out.
#   APART    names sources that stay units of their own.
#   COLD     names folders whose code runs once, on little data, and is not worth the time that -O2 takes.
function(gcsim_folder_units result dir)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "WITHOUT;APART;COLD" "")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${dir}/*.cpp)
  set(units "")
  set(folders "")
  foreach(source ${sources})
    cmake_path(GET source PARENT_PATH folder)
    if(arg_WITHOUT AND source MATCHES "${arg_WITHOUT}")
      continue()
    elseif(NOT GCSIM_UNITY OR (arg_APART AND source MATCHES "${arg_APART}"))
      list(APPEND units ${PROJECT_SOURCE_DIR}/${source})
    else()
      list(APPEND folders ${folder})
      string(APPEND text_of_${folder} "#include \"${PROJECT_SOURCE_DIR}/${source}\"  // NOLINT(bugprone-suspicious-include)\n")
    endif()
  endforeach()

  list(REMOVE_DUPLICATES folders)
  foreach(folder ${folders})
    set(unit ${PROJECT_BINARY_DIR}/units/${folder}.cpp)
    set(text "${text_of_${folder}}")
    file(CONFIGURE OUTPUT ${unit} CONTENT "@text@" @ONLY)
    list(APPEND units ${unit})
    if(arg_COLD AND folder MATCHES "${arg_COLD}")
      # Not -O0: the linker may give a cold unit's copies of a library's templates to the rest of the program.
      set_property(SOURCE ${unit} PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
    endif()
  endforeach()
  set(${result} ${units} PARENT_SCOPE)
endfunction()
