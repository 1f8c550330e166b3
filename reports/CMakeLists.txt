find_package(absl REQUIRED)

gcsim_layer(reports)
target_link_libraries(gcsim_reports PUBLIC gcsim_model PRIVATE absl::strings)
