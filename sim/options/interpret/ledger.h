#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <utility>

#include "sim/options/base/diagnostics.h"
#include "sim/options/parse/script.h"

namespace gcsim {

// Holds all that looks like an option in a script, so that none can be dropped in silence.
class Ledger {
 public:
  // Throws InputError if there are too many.
  explicit Ledger(const Script& script);

  // The word's options have gone to the JVM, or have been reported.
  void settle(const Word& word);
  // Says why the words' options are left out, unless they are settled after all.
  void explain(std::span<const Word> words, const std::string& reason, Notice notice);
  // Reports those that are not settled. `reason` is for the ones that nothing explains.
  void close(const std::string& reason, Diagnostics& diagnostics) const;

 private:
  struct Entry {
    std::size_t order;
    LeftOutOption left_out;
    bool is_settled = false;
  };

  Entry* find(std::uint64_t line, std::string_view option);

  // By line, and by the text before any variable.
  std::map<std::pair<std::uint64_t, std::string>, Entry> entries_;
};

}  // namespace gcsim
