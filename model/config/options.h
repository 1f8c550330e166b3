#pragma once

#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/base/input_error.h"
#include "model/config/compilers.h"
#include "model/config/flag_table.h"
#include "model/config/jdks/flag_lives.h"

namespace gcsim {

// Unless a later option turns this off, a flag that the JDK lacks gets a warning in place of an error.
inline constexpr std::string_view kIgnoreUnknownOption = "-XX:+IgnoreUnrecognizedVMOptions";
bool ignores_unknown_flags(std::span<const std::string> options, bool so_far = false);

// The JVM would start, but with a collector that gcsim lacks. The message has the next step.
class UnmodelledCollectorError : public InputError {
 public:
  using InputError::InputError;
};

// A collector that a command line asks for, and the flag by which it does.
struct CollectorChoice {
  CollectorKind collector;
  std::string_view flag;
};

// What a command line asks of a JDK, before ergonomics.
struct Request {
  Jdk jdk = kDefaultJdk;
  Flags flags;
  bool ignores_unknown = false;  // Under kIgnoreUnknownOption.
  Compilers compilers;
  bool shares_classes = true;
  std::vector<std::string> log_options;
  std::set<std::string_view> given_flags;
  // By name, the last setting of each such flag, if not the assumed one.
  std::map<std::string, std::string> unmodelled;
  std::vector<std::string> warnings;
  // Why `java` would not start where a simulation does: harmless options that this JDK lacks,
  std::vector<std::string> left_out;
  std::vector<std::string> formalities;  // and a missing -XX:+Unlock… option or decimal point.
  std::set<FlagLock> open_locks;

  // Giving a flag its default value is not the same as leaving it out.
  [[nodiscard]] bool gives(FlagField field) const { return given_flags.contains(flag_of(field).name); }
  // In the registry's order. A JVM takes one at most.
  [[nodiscard]] std::vector<CollectorChoice> collector_choices() const;
};

// Reads options as `java` spells them. A later one overrides an earlier one. Throws InputError.
Request parse_options(std::span<const std::string> options, const Jdk& jdk);

// Reads further options into a request, as if they came at the end of its command line.
void add_options(Request& request, std::span<const std::string> options);

// For options whose JDK is still open: `preferred`, unless it refuses them and another does not.
const Jdk& jdk_that_reads(std::span<const std::string> options, const Jdk& preferred);

// The names of the modelled flags that one option sets: none for a harmless option, two for -Xmn. Throws InputError.
std::set<std::string_view> flags_set_by(const std::string& option, const Jdk& jdk);

}  // namespace gcsim
