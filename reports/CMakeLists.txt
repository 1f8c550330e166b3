find_package(absl REQUIRED)

gcsim_layer(reports COLD "/(explain|figures|findings|page|study|suite)/")
target_link_libraries(gcsim_reports PUBLIC gcsim_model PRIVATE absl::strings)
target_precompile_headers(gcsim_reports REUSE_FROM gcsim_model)
