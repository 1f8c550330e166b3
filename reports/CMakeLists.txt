gcsim_layer(reports)
target_link_libraries(gcsim_reports PUBLIC gcsim_model)
