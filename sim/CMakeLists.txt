find_package(CLI11 REQUIRED)
find_package(LibArchive REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(Threads REQUIRED)

gcsim_layer(sim)
target_link_libraries(gcsim_sim PUBLIC gcsim_reports nlohmann_json::nlohmann_json Threads::Threads
                                PRIVATE CLI11::CLI11 LibArchive::LibArchive OpenSSL::Crypto)

add_executable(gcsim cli/main.cpp)
target_link_libraries(gcsim PRIVATE gcsim_sim)
set_target_properties(gcsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
install(TARGETS gcsim)
