# What `cmake --install` installs, in two components: `program` and `model`. docs/install.md lists the files.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/gcsim)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME model)
set(header_dir ${CMAKE_INSTALL_INCLUDEDIR}/gcsim)
set_target_properties(gcsim_model PROPERTIES EXPORT_NAME model)
install(TARGETS gcsim_model EXPORT gcsim-model INCLUDES DESTINATION ${header_dir})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/model DESTINATION ${header_dir} FILES_MATCHING PATTERN *.h)
install(EXPORT gcsim-model NAMESPACE gcsim:: DESTINATION ${package_dir})
configure_package_config_file(gcsim-config.cmake.in gcsim-config.cmake INSTALL_DESTINATION ${package_dir})
write_basic_package_version_file(gcsim-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/gcsim-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/gcsim-config-version.cmake
        DESTINATION ${package_dir})

if(NOT GCSIM_PROGRAM)
  return()
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
# Libraries outside the system's folders, such as a cluster's modules, are found where they were at build time.
set_target_properties(gcsim PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS gcsim EXPORT gcsim-program)
install(EXPORT gcsim-program NAMESPACE gcsim:: DESTINATION ${package_dir})
if(TARGET gcsim_agent)
  # find_agent looks here.
  cmake_path(SET agent_dir NORMALIZE ${CMAKE_INSTALL_BINDIR}/../lib/gcsim)
  install(TARGETS gcsim_agent DESTINATION ${agent_dir})
endif()

set(doc_dir ${CMAKE_INSTALL_DATAROOTDIR}/doc/gcsim)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/CITATION.cff
              ${PROJECT_SOURCE_DIR}/CONTRIBUTING.md DESTINATION ${doc_dir})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${doc_dir})

install(FILES completion/gcsim.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME gcsim)
install(FILES completion/gcsim.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions RENAME _gcsim)
install(FILES completion/gcsim.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)

# The program writes its own manual page. The last one may be root's, so it is removed first.
if(NOT CMAKE_CROSSCOMPILING)
  set(manual ${CMAKE_CURRENT_BINARY_DIR}/gcsim.1)
  install(CODE "file(REMOVE [[${manual}]])
                execute_process(COMMAND [[$<TARGET_FILE:gcsim>]] manual OUTPUT_FILE [[${manual}]]
                                COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(PROJECT_IS_TOP_LEVEL)
  include(debian.cmake)
endif()
