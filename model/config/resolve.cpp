#include "model/config/resolve.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/config/ergonomics.h"
#include "model/config/flag_readers.h"
#include "model/config/unmodelled_flags.h"

namespace gcsim {
namespace {

bool is_promotion_weight(const FlagSpec& flag) {
  return std::ranges::any_of(collectors(),
                             [&](CollectorKind each) { return flag.field == FlagField{each->promotion_weight}; });
}

void add_caveats(const Request& request, ResolvedJvm& jvm) {
  const auto add = [&](bool changes_counts, const std::string& what) {
    jvm.caveats.push_back(what + (changes_counts ? ", so a real JVM would have other counts and sizes."
                                                 : ", so a real JVM may collect somewhat differently."));
    if (changes_counts) jvm.changing_counts.push_back(jvm.caveats.back());
  };
  if (!jvm.setup.collector->is_checked_against_hotspot) {
    jvm.caveats.push_back(
        fmt::format("The {} collector has been checked against no real JVM.", jvm.setup.collector->title));
  }
  if (const unsigned rules = jvm.setup.collector->earliest_rules; request.jdk.version < rules) {
    jvm.caveats.push_back(
        fmt::format("The {} of JDK {} is simulated by the rules of JDK {}, whose counts and sizes may differ.",
                    jvm.setup.collector->title, request.jdk.version, rules));
  }
  for (const auto& [name, setting] : request.unmodelled) {
    for (const UnmodelledFlag& flag : unmodelled_flags()) {
      if (flag.name != name || !flag.jdks.has(request.jdk.version) || !jvm.setup.has_part(flag.readers)) continue;
      add(flag.changes_counts, fmt::format("The flag -XX:{:.200} is not modelled", setting));
    }
  }
}

}  // namespace

ResolvedJvm resolve_jvm(const Request& request, const Machine& machine) {
  ResolvedJvm jvm{.setup = {.jdk = request.jdk,
                            .machine = machine,
                            .flags = request.flags,
                            .may_use_c2 = !request.jdk.startup.asks_for_c2 || request.compilers.may_use_c2(),
                            .log_options = request.log_options},
                  .warnings = request.warnings};
  for (const std::string& each : request.left_out) jvm.warnings.push_back(each + ". It is left out");
  Ergonomics(request, jvm.setup, jvm.warnings).apply();
  // No JDK comes with an archive for wide class pointers.
  jvm.setup.shares_classes = request.shares_classes && jvm.setup.flags.use_compressed_class_pointers;
  add_caveats(request, jvm);
  for (const FlagSpec& flag : flag_table()) {
    if (!is_modelled_on(flag, request.jdk.version)) continue;
    const bool changed = flag.value_in(jvm.setup.flags) != flag.value_in(request.flags);
    jvm.origins[flag.name] = changed                                   ? FlagOrigin::ergonomics
                             : request.given_flags.contains(flag.name) ? FlagOrigin::user
                                                                       : FlagOrigin::by_default;
    // It is easy to give a parameter and forget to choose its estimator, or to give another collector's weight.
    if ((flag.is_for_estimators() || is_promotion_weight(flag)) && request.gives(flag.field)) {
      if (const auto notice = ignored_flag_notice(jvm.setup, flag)) jvm.warnings.push_back(*notice);
    }
  }
  return jvm;
}

}  // namespace gcsim
