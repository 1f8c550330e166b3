#include "sim/logs/replay/stated_reasons.h"

#include "model/collectors/cms/rules.h"
#include "model/collectors/generational/rules.h"
#include "model/events/logged_rules.h"

namespace gcsim {
namespace {

// For an object that one collection has not made room for, Parallel scavenges again and then collects fully.
bool is_second_for_one_object(const LoggedRun& run, std::size_t index) {
  if (index == 0 || index + 1 == run.collections.size()) return false;
  const LoggedCollection& young = run.collections[index];
  const LoggedCollection& next = run.collections[index + 1];
  return !young.promotion_failed && !next.is_young() && next.cause == GcCause::allocation_failure &&
         back_to_back(&run.collections[index - 1], &young) && back_to_back(&young, &next);
}

Reason stated_young_reason(const LoggedRun& run, std::size_t index, const LogDialect& dialect) {
  const LoggedCollection& young = run.collections[index];
  if (young.cause == GcCause::allocation_failure) {
    const bool before_full = dialect.scavenges_before_requested_full && is_second_for_one_object(run, index);
    return before_full ? Reason{rule::kBeforeFull} : unmeasured(rule::kEdenFull);
  }
  if (young.cause == GcCause::cms_final_remark) return {rule::kBeforeRemark};
  if (dialect.scavenges_before_requested_full && index + 1 < run.collections.size()) {
    const LoggedCollection& next = run.collections[index + 1];
    const bool at_once = young.has_sizes() ? back_to_back(&young, &next) : young.cause == next.cause;
    if (at_once && next.is_requested()) return {rule::kBeforeFull};
  }
  return {young.cause == GcCause::unstated ? rule::kUnstated : rule::kStatedCause};
}

}  // namespace

Reason unmeasured(Rule rule) {
  Reason reason{rule};
  reason.operands.fill(kUnknownOperand);
  return reason;
}

std::optional<Reason> stated_reason(const LoggedRun& run, std::size_t index, const LogDialect& dialect) {
  if (run.collections[index].is_young()) return stated_young_reason(run, index, dialect);
  const LoggedCollection& full = run.collections[index];
  if (full.is_requested()) return Reason{full.cause == GcCause::system_gc ? rule::kSystemGc : rule::kStatedCause};
  if (index > 0 && !full.follows_gap && run.collections[index - 1].promotion_failed) {
    return unmeasured(rule::kPromotionFailed);
  }
  if (full.concurrent_mode_failure && !full.has_sizes()) return Reason{rule::kConcurrentModeFailure};
  return std::nullopt;
}

}  // namespace gcsim
