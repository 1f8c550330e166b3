// Runs a small program on a simulated JVM, whose options are the arguments, and counts its collections.

#include <cstdint>
#include <exception>
#include <iostream>
#include <string>
#include <vector>

#include "model/config/resolve.h"
#include "model/jvm/jvm.h"

namespace {

struct Counter final : gcsim::Listener {
  void on_collection(const gcsim::CollectionRecord& collection) override {
    ++(collection.kind == gcsim::CollectionKind::young ? young : full);
  }

  int young = 0;
  int full = 0;
};

// Makes 100,000 objects of 1 KiB, and holds the latest 4,000.
void run_program(gcsim::Jvm& jvm) {
  for (std::uint64_t id = 1; id <= 100'000; ++id) {
    jvm.allocate(gcsim::ObjectId{id}, gcsim::kKiB, 0);
    if (id > 4'000) jvm.drop(gcsim::ObjectId{id - 4'000});
  }
}

}  // namespace

int main(int argc, char** argv) {
  try {
    const std::vector<std::string> options(argv + 1, argv + argc);
    Counter counter;
    gcsim::Jvm jvm({gcsim::resolve_jvm(options).setup}, counter);
    run_program(jvm);
    jvm.finish();
    std::cout << counter.young << " young, " << counter.full << " full\n";
    return 0;
  } catch (const gcsim::OutOfMemoryError&) {
    std::cout << "out of memory\n";
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
