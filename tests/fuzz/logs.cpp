// A GC log of any format, read and replayed into the tables.

#include <stdexcept>

#include <fmt/format.h>

#include "model/config/resolve.h"
#include "sim/logs/infer_setup.h"
#include "sim/logs/read_logs.h"
#include "sim/logs/replay/log_replay.h"
#include "tests/fuzz/bounded_run.h"
#include "tests/fuzz/target.h"
#include "tests/sim/cli/run_gcsim.h"

namespace gcsim::fuzz {
namespace {

void expect_success(const std::vector<std::string>& arguments) {
  if (const CommandResult result = run_gcsim(arguments); result.status != 0) throw std::logic_error(result.err);
}

// The derived tables, the findings and the explanations are made from files.
void run_commands(const std::string& file, const LoggedRun& first) {
  const std::string folder = "fuzz-results";
  std::filesystem::remove_all(folder);
  expect_success({"log", file, "--no-report", "-o", folder});
  if (!first.collections.empty()) expect_success({"explain", folder, "--gc", fmt::to_string(first.collections.size())});
  if (!first.cycles.empty()) expect_success({"explain", folder, "--cycle", "1"});
  std::filesystem::remove_all(folder);
}

}  // namespace

void try_input(std::string_view input) {
  const std::string file = file_with(input);
  const Logs logs = read_logs({&file, 1});
  for (const LoggedRun& run : logs.runs) {
    const LoggedSetup jvm = setup_of(run, {});
    TablesInMemory tables(jvm.setup);
    tables.recorder().finish(replay_log(run, jvm, tables.recorder().listener()));
  }
  // That is slow, so the input's length chooses a few.
  if (input.size() % 16 == 0) run_commands(file, logs.runs.front());
}

void mutate(std::string& input, Mutations& mutations) { mutations.change_text(input); }

void add_seeds(std::vector<std::string>& seeds) {
  for (const char* const collector : {"Serial", "ParNew", "Parallel", "ConcMarkSweep"}) {
    std::vector<std::string> options{fmt::format("-XX:+Use{}GC", collector), "-Xms8m", "-Xmx8m", "-Xmn3m"};
    seeds.push_back(run_short_program(resolve_jvm(options, kJdk7).setup));
    options.insert(options.end(), {"-XX:+PrintTenuringDistribution", "-XX:+PrintAdaptiveSizePolicy"});
    seeds.push_back(run_short_program(resolve_jvm(options, kJdk8).setup));
  }
  seeds.push_back(run_short_program(
      resolve_jvm(std::vector<std::string>{"-XX:+UseG1GC", "-Xms8m", "-Xmx8m"}, nearest_jdk(21)).setup));
  for (std::string& seed : seeds) seed.resize(seed.size() / 16 * 16 + 16, '\n');
}

std::vector<std::string> words() {
  std::vector<std::string> all;
  for (const GenerationName& generation : generation_names()) all.emplace_back(generation.name);
  for (int cause = 0; cause < static_cast<int>(GcCause::other); ++cause) {
    all.push_back(fmt::format("({})", name_of(static_cast<GcCause>(cause))));
  }
  return all;
}

}  // namespace gcsim::fuzz
