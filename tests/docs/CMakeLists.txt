include(new_estimator.cmake)

# A test for each page of the manual; run_page.py says how they are read.
file(GLOB_RECURSE pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
foreach(page ${PROJECT_SOURCE_DIR}/README.md ${pages})
  cmake_path(GET page STEM name)
  set(program gcsim)
  if(TARGET gcsim_for_${name})
    set(program gcsim_for_${name})
  endif()
  add_test(NAME Docs.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run_page.py $<TARGET_FILE:${program}> ${page})
  set_tests_properties(Docs.${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
endforeach()
add_test(NAME Docs.Links COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_links.py)
