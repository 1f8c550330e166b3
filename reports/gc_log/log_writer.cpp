#include "reports/gc_log/log_writer.h"

#include "reports/gc_log/classic_writer.h"
#include "reports/gc_log/g1_writer.h"
#include "reports/gc_log/unified_writer.h"

namespace gcsim {

std::unique_ptr<Listener> make_log_writer(std::ostream& out, const JvmSetup& setup) {
  if (setup.jdk.log_format < LogFormat::unified_of_11) return std::make_unique<ClassicLogWriter>(out, setup);
  if (setup.geometry.has_regions()) return std::make_unique<G1LogWriter>(out, setup);
  return std::make_unique<UnifiedLogWriter>(out, setup);
}

}  // namespace gcsim
