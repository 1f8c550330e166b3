# These hand the build to others as docs/install.md says, and say so if a program that they need is missing.
function(gcsim_packaging_test name script)
  add_test(NAME Packaging.${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script} $<TARGET_FILE:gcsim> ${ARGN})
  # Installing writes in the build folder.
  set_tests_properties(Packaging.${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900 RESOURCE_LOCK build_folder
                                                    ENVIRONMENT CXX=${CMAKE_CXX_COMPILER})
endfunction()

gcsim_packaging_test(TheInstalledProgramComparesAndRecords install_test.sh ${GCSIM_JDK})
gcsim_packaging_test(TheManualPageIsWellFormed manual_test.sh)
gcsim_packaging_test(BashCompletes completion_test.sh bash)
gcsim_packaging_test(ZshCompletes completion_test.sh zsh)
gcsim_packaging_test(FishCompletes completion_test.sh fish)
gcsim_packaging_test(AProjectFindsTheInstalledModel consumer_test.sh installed)
gcsim_packaging_test(AProjectFetchesTheModelAlone consumer_test.sh fetched)
# It compiles the model and is the longest of all tests, so it starts first.
set_tests_properties(Packaging.AProjectFetchesTheModelAlone PROPERTIES COST 100)
gcsim_packaging_test(TheDebianPackagesAreWhole debian_test.sh)
if(TARGET gcsim_avx2)
  gcsim_packaging_test(AProcessorWithoutAvx2GivesTheSameBytes old_processor_test.sh "$<TARGET_OBJECTS:gcsim_avx2>")
endif()
