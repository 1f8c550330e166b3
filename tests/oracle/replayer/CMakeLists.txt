# Only scripts/validate builds this. Any JDK's headers will do, whichever JVM it loads.
if(NOT EXISTS "${GCSIM_JDK}/include/jvmti.h")
  return()
endif()
add_executable(replayer EXCLUDE_FROM_ALL class_file.cpp heap_view.cpp java_library.cpp libjvm.cpp main.cpp
                                         marking_gate.cpp probe.cpp probed_jvm.cpp replayer.cpp script.cpp)
target_include_directories(replayer PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(replayer SYSTEM PRIVATE ${GCSIM_JDK}/include ${GCSIM_JDK}/include/linux)
target_link_libraries(replayer PRIVATE gcsim_sim ${CMAKE_DL_LIBS})
set_target_properties(replayer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
