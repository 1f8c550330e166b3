// A file of JVM options, through the ergonomics and into a short run of the JVM that they describe.

#include <array>

#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/config/flag_table.h"
#include "model/config/resolve.h"
#include "sim/options/option_files.h"
#include "tests/fuzz/bounded_run.h"
#include "tests/fuzz/target.h"

namespace gcsim::fuzz {
namespace {

constexpr std::array kMachines{Machine{.processors = 4}, Machine{.processors = 1, .memory = 16 * kMiB},
                               Machine{.processors = 64, .memory = 1024 * kGiB}};

std::string random_option(Mutations& mutations) {
  const FlagSpec& flag = mutations.one_of(flag_table());
  if (flag.type() == FlagType::boolean) return flag.option(mutations.below(2) == 0 ? "true" : "false");
  return flag.option(mutations.one_of(std::array{fmt::to_string(flag.range.min), fmt::to_string(flag.range.max),
                                                 mutations.number(), mutations.number()}));
}

}  // namespace

// The input's length chooses the JDK and the machine.
void try_input(std::string_view input) {
  const Jdk& jdk = input.size() % 2 == 0 ? kJdk8 : kJdk7;
  const Machine& machine = kMachines[input.size() % kMachines.size()];
  std::vector<std::string> options;
  try {
    options = OptionFiles({{file_with(input)}}).options_for(jdk.version).texts();
  } catch (const InputError&) {
    // A command line can hold what the search of a file passes over.
    options = absl::StrSplit(std::string(input), absl::ByAnyChar({" \n\0", 3}), absl::SkipEmpty());
  }
  const JvmSetup setup = resolve_jvm(options, jdk, machine).setup;
  if (BoundedRun::can_run(setup)) run_short_program(setup);
}

void mutate(std::string& input, Mutations& mutations) {
  if (mutations.below(3) != 0) return mutations.change_text(input);
  input += '\n' + random_option(mutations);
}

void add_seeds(std::vector<std::string>& seeds) {
  for (const char* const collector : {"Serial", "ParNew", "Parallel", "ConcMarkSweep"}) {
    for (const char* const heap : {"-Xms8m\n-Xmx8m\n-Xmn2m\n", "-Xms6m\n-Xmx16m\n-XX:+VerifyAfterGC\n"}) {
      for (const char* const end : {"", "\n"}) seeds.push_back(fmt::format("-XX:+Use{}GC\n{}{}", collector, heap, end));
    }
  }
}

std::vector<std::string> words() {
  std::vector<std::string> all{"-Xms", "-Xmx", "-Xmn", "-Xminf0.", "-Xmaxf0.", "${", "$(", "{{", "<!--", "-->"};
  for (const FlagSpec& flag : flag_table()) all.emplace_back(flag.name);
  return all;
}

}  // namespace gcsim::fuzz
