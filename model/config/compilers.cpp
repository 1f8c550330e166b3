#include "model/config/compilers.h"

namespace gcsim {

void Compilers::read(std::string_view option) {
  if (option == "-Xint" || option == "-Xmixed" || option == "-Xcomp") only_interprets_ = option == "-Xint";
  if (option == "-XX:+TieredCompilation") is_tiered_ = true;
  if (option == "-XX:-TieredCompilation") is_tiered_ = false;
  if (option.starts_with("-XX:CompilationMode=")) is_quick_only_ = option.ends_with("=quick-only");
  if (option.substr(0, option.size() - 1) == "-XX:TieredStopAtLevel=") last_tier_ = option.back();
}

// Models CompilerConfig::is_c2_enabled.
bool Compilers::may_use_c2() const {
  return !only_interprets_ && !is_quick_only_ && last_tier_ != '0' && (!is_tiered_ || last_tier_ >= '4');
}

}  // namespace gcsim
