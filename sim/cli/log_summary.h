#pragma once

// What `log` tells of one run on the terminal, beyond its row of runs.csv.

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "model/events/listener.h"
#include "reports/measures/run_measures.h"
#include "sim/logs/replay/logged_setup.h"

namespace gcsim {

// Listens to the replay of `run`.
class LogSummary final : public Listener {
 public:
  LogSummary(const LoggedRun& run, const LoggedSetup& jvm) : run_(run), jvm_(jvm) {}

  void on_collection(const CollectionRecord& record) override;

  // Each is a paragraph with an empty line after it, or nothing.
  [[nodiscard]] std::string reasons(std::uint64_t number) const;
  // What the replay had to take on trust, if that mattered or was asked for.
  [[nodiscard]] std::string on_average(std::uint64_t number, const RunMeasures& measures, bool is_asked_for) const;

 private:
  struct Count {
    std::uint64_t first_gc = 0;
    std::uint64_t count = 0;
  };

  void compare_with_printed(const LoggedCollection& logged, const CollectionRecord& record);

  const LoggedRun& run_;
  const LoggedSetup& jvm_;
  std::uint64_t refused_ = 0;
  std::uint64_t printed_averages_ = 0;
  std::uint64_t equal_averages_ = 0;
  std::optional<Bytes> average_before_;
  bool has_sizes_ = false;
  bool average_matters_ = false;
  std::map<std::string, Count> fulls_;  // By reason.
};

}  // namespace gcsim
