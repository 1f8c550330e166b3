#pragma once

#include <string_view>

namespace gcsim {

// The options that choose a JVM's compilers. They matter to the heap only in whether C2, the optimising one, may run.
class Compilers {
 public:
  // Any other option changes nothing.
  void read(std::string_view option);

  [[nodiscard]] bool may_use_c2() const;

 private:
  bool only_interprets_ = false;
  bool is_tiered_ = true;
  bool is_quick_only_ = false;
  char last_tier_ = '4';
};

}  // namespace gcsim
