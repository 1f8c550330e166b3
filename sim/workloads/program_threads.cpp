#include "sim/workloads/program_threads.h"

#include <string>
#include <string_view>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/traces/events/limits.h"

namespace gcsim {
namespace {

bool names_a_group(const Phase& phase) {
  return std::ranges::any_of(phase.phases, names_a_group) ||
         std::ranges::any_of(phase.threads, [](const ThreadGroup& group) { return !group.name.empty(); });
}

// Goes through the phases as the generator will, without their work.
class ThreadNamer {
 public:
  void walk(const Phase& phase) {
    for (std::uint64_t i = 0; i < phase.repeat && steps_ < kMostSteps; ++i) {
      const std::uint64_t started = threads_.last_started();
      for (const Phase& part : phase.phases) walk(part);
      if (phase.phases.empty()) name_running(phase);
      if (threads_.last_started() == started) return;  // The other repeats have the same threads.
    }
  }

  [[nodiscard]] std::vector<NamedThreads> ranges() const {
    std::vector<NamedThreads> all;
    for (std::uint64_t thread = 0; thread < groups_of_.size(); ++thread) {
      const std::string name = fmt::to_string(fmt::join(groups_of_[thread], "+"));
      if (!all.empty() && all.back().last + 1 == thread && all.back().name == name) {
        all.back().last = thread;
      } else if (!name.empty() && all.size() < limits::kNamedThreadRanges) {
        all.push_back({thread, thread, name});
      }
    }
    return all;
  }

 private:
  static constexpr std::uint64_t kMostSteps = 1'000'000;

  void name_running(const Phase& phase) {
    threads_.begin(phase, [](ThreadId /*ending*/) {});
    groups_of_.resize(threads_.last_started() + 1);
    steps_ += threads_.running().size();
    auto next = threads_.running().begin();
    for (const ThreadGroup& group : phase.threads) {
      for (std::uint32_t i = 0; i < group.count; ++i) {
        std::vector<std::string_view>& names = groups_of_[static_cast<std::size_t>(*next++)];
        if (!group.name.empty() && std::ranges::count(names, group.name) == 0) names.emplace_back(group.name);
      }
    }
  }

  ProgramThreads threads_;
  std::vector<std::vector<std::string_view>> groups_of_;
  std::uint64_t steps_ = 0;
};

}  // namespace

std::vector<NamedThreads> name_threads(const Phase& program) {
  if (!names_a_group(program)) return {};
  ThreadNamer namer;
  namer.walk(program);
  return namer.ranges();
}

}  // namespace gcsim
