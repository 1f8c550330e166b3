# `cpack` makes a Debian package of each component.
set(CPACK_GENERATOR DEB)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_PACKAGE_CONTACT "The gcsim maintainers" CACHE STRING "The Debian packages' maintainer: Name <address>")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian_layout.cmake)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "deterministic simulator of HotSpot's garbage collectors")
set(about "gcsim replays a program's allocations under the Serial, Parallel and CMS\ncollectors of JDK 7 to 25.")

set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME gcsim)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION "${about}\n\nIt writes what the JVM would do, and why, as tables, figures and a GC log.")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_DEPENDS "fonts-liberation, gnuplot-nox | gnuplot")
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SUGGESTS "bash-completion, default-jre-headless | java11-runtime-headless")

set(CPACK_DEBIAN_MODEL_PACKAGE_NAME libgcsim-dev)
set(CPACK_DEBIAN_MODEL_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_MODEL_DESCRIPTION "${about}\n\nThis is its model of the JVM as a static C++ library, with a CMake package.")
set(CPACK_DEBIAN_MODEL_PACKAGE_DEPENDS "libabsl-dev, libboost-dev (>= 1.74), libfmt-dev")

include(CPack)
