// Joins a target to libFuzzer. `FUZZER --prepare SEEDS` writes the folder `seeds` and the dictionary `words`.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <set>
#include <sstream>
#include <stdexcept>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/mman.h>
#include <unistd.h>

#include "model/base/input_error.h"
#include "tests/fuzz/target.h"

namespace gcsim::fuzz {
namespace {

namespace fs = std::filesystem;

void prepare(const fs::path& seed_folder) {
  std::vector<std::string> seeds;
  for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(seed_folder), {})) {
    seeds.push_back(content_of(file));
  }
  add_seeds(seeds);
  fs::create_directory("seeds");
  for (std::size_t i = 0; i < seeds.size(); ++i) std::ofstream(fmt::format("seeds/{}", i)) << seeds[i];

  std::ofstream dictionary("words");
  for (const std::string& word : words()) {
    dictionary << fmt::format("\"\\x{:02x}\"\n", fmt::join(std::vector<std::uint8_t>(word.begin(), word.end()), "\\x"));
  }
}

}  // namespace

fs::path file_with(std::string_view content) {
  static const int file = memfd_create("input", 0);
  if (ftruncate(file, 0) != 0 || pwrite(file, content.data(), content.size(), 0) != std::ssize(content)) {
    throw std::runtime_error("cannot write a file in memory");
  }
  return fmt::format("/proc/self/fd/{}", file);
}

std::string content_of(const fs::path& file) { return (std::ostringstream() << std::ifstream(file).rdbuf()).str(); }

}  // namespace gcsim::fuzz

extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
  if (*argc != 3 || std::string_view((*argv)[1]) != "--prepare") return 0;
  gcsim::fuzz::prepare((*argv)[2]);
  std::exit(0);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    gcsim::fuzz::try_input({reinterpret_cast<const char*>(data), size});
  } catch (const gcsim::InputError& error) {
    if (*error.what() == '\0') throw;
  }
  return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t room, unsigned seed) {
  std::string input(data, data + size);
  gcsim::fuzz::Mutations mutations(seed, room);
  gcsim::fuzz::mutate(input, mutations);
  return input.copy(reinterpret_cast<char*>(data), room);
}
