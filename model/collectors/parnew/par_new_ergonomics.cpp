#include "model/collectors/parnew/par_new_ergonomics.h"

namespace gcsim {

void turn_off_size_policy(Ergonomics& jvm) {
  if (jvm.flags.use_adaptive_size_policy && jvm.request.gives(&Flags::use_adaptive_size_policy)) {
    jvm.warnings.emplace_back("-XX:+UseAdaptiveSizePolicy: a JVM turns it off under ParNew and CMS");
  }
  jvm.flags.use_adaptive_size_policy = false;
}

void apply_par_new_ergonomics(Ergonomics& jvm) {
  if (!jvm.flags.use_par_new_gc) return;
  turn_off_size_policy(jvm);
  jvm.count_workers();
  jvm.unless_given(&Flags::young_plab_size, Words{1024});
  if (jvm.flags.always_tenure) jvm.flags.max_tenuring_threshold = 0;
}

}  // namespace gcsim
