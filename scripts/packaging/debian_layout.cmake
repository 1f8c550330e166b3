# CPack runs this on the installed files before it packs them, to lay them out as Debian wants.
set(share ${CPACK_TEMPORARY_DIRECTORY}/program${CPACK_PACKAGING_INSTALL_PREFIX}/share)
execute_process(COMMAND gzip --best --no-name ${share}/man/man1/gcsim.1 COMMAND_ERROR_IS_FATAL ANY)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
