#pragma once

// What `log` tells of one run on the terminal, beyond its row of runs.csv.

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "model/events/listener.h"
#include "reports/measures/run_measures.h"
#include "sim/logs/replay/logged_setup.h"

namespace gcsim {

// Listens to the replay of `run`.
class LogSummary final : public Listener {
 public:
  LogSummary(const LoggedRun& run, const LoggedSetup& jvm) : run_(run), jvm_(jvm) {}

  void on_collection(const CollectionRecord& record) override;

  // The generations, as the log names them.
  [[nodiscard]] std::string pairing() const;
  [[nodiscard]] std::string text(const RunMeasures& measures) const {
    return assumptions() + counts(measures) + reasons();
  }

 private:
  struct Count {
    std::uint64_t first_gc = 0;
    std::uint64_t count = 0;
  };

  void compare_with_printed(const LoggedCollection& logged, const CollectionRecord& record);
  // What the replay had to take on trust.
  [[nodiscard]] std::string assumptions() const;
  [[nodiscard]] std::string counts(const RunMeasures& measures) const;
  [[nodiscard]] std::string reasons() const;

  const LoggedRun& run_;
  const LoggedSetup& jvm_;
  std::uint64_t refused_ = 0;
  std::uint64_t printed_averages_ = 0;
  std::uint64_t equal_averages_ = 0;
  std::optional<Bytes> average_before_;
  bool has_sizes_ = false;
  std::map<std::pair<std::string_view, std::string_view>, Count, std::greater<>> fulls_;
};

}  // namespace gcsim
