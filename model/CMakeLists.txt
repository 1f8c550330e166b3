find_package(absl REQUIRED)
find_package(Boost 1.74 REQUIRED)
find_package(fmt REQUIRED)

gcsim_layer(model)
target_link_libraries(gcsim_model PUBLIC absl::flat_hash_map Boost::headers fmt::fmt)
