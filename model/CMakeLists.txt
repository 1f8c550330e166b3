# scripts/packaging/gcsim-config.cmake.in finds the same for those who link the installed model.
find_package(absl REQUIRED)
find_package(Boost 1.74 REQUIRED)
find_package(fmt REQUIRED)

# The registries are compiled apart, so that the tests of the manual can replace them.
gcsim_layer(model APART "/registry\\.cpp$" COLD "/config/")
target_link_libraries(gcsim_model PUBLIC absl::flat_hash_map Boost::headers fmt::fmt PRIVATE absl::strings)
target_precompile_headers(gcsim_model PRIVATE ${gcsim_common_headers})
add_library(gcsim::model ALIAS gcsim_model)
# The headers are compiled into whatever includes them.
target_compile_features(gcsim_model INTERFACE cxx_std_20)
target_compile_options(gcsim_model INTERFACE $<$<COMPILE_LANGUAGE:CXX>:${exact_arithmetic}>)
