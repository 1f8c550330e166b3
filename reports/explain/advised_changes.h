#pragma once

// Advice as options that a simulation can try.

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/config/jvm_setup.h"

namespace gcsim {

struct AdvisedChange {
  std::vector<std::string> options{};        // Each replaces any that set its flags.
  std::vector<std::string_view> left_out{};  // Flags that are to have their defaults.
};

// One piece of advice, for the run's JVM: a step, and bolder ones for the case that it is not enough.
using Remedy = std::function<std::vector<AdvisedChange>(const JvmSetup&)>;

// What a remedy is to shorten.
enum class RemedyAim : std::uint8_t { all_pauses, longest_pause };

// Runs the explained program again.
class AdviceTester {
 public:
  virtual ~AdviceTester() = default;

  // Whether it can. This may take a run to find out.
  [[nodiscard]] virtual bool is_able() = 0;
  // The first step that helps, as options. None if no step does.
  [[nodiscard]] virtual std::optional<std::string> helpful_step(const Remedy& remedy, RemedyAim aim) = 0;
  // A table of the steps that have helped, or why nothing could be tried. Empty if there was no advice.
  [[nodiscard]] virtual std::string summary() const = 0;
};

namespace remedy {

// With blanks between them.
Remedy options(std::string options, std::vector<std::string_view> left_out = {});
Remedy with_options(Remedy remedy, std::string option);
// The flag's value times each factor, within its range.
Remedy scaled(std::string_view flag, std::vector<double> factors);
Remedy larger_heap();
Remedy larger_old_generation();
Remedy larger_young_generation();  // And the heap by as much.
Remedy smaller_young_generation();
Remedy young_generation_of(std::string size);
Remedy unsized_young_generation();
Remedy committed_heap();
Remedy sooner_clearing();  // Of soft references.

}  // namespace remedy
}  // namespace gcsim
