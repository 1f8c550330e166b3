#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace gcsim {

// The rules by which a collection or a CMS cycle starts.
enum class Rule : std::uint8_t {
  eden_full,
  system_gc,
  promotion_unsafe,
  to_space_occupied,
  promotion_failed,
  heap_tight,
  pretenured_request,
  request_unsettled,
  old_nearly_full,
  old_grew,
  last_ditch,
  scavenge_skipped,
  average_exceeds_free,
  before_full,
  before_remark,
  bootstrap_occupancy,
  predicted_full,
  initiating_occupancy,
  young_collection_failed,
  grew_for_allocation,
  trigger_interval,
  // Only a real log has these.
  stated_cause,
  concurrent_mode_failure,
  class_metadata_full,
  old_full,
  unstated,
  unjudged,
  unexplained,
};

inline constexpr std::size_t kMaxOperands = 4;
// Stands for a value that a real log does not show.
inline constexpr std::uint64_t kUnknownOperand = ~std::uint64_t{0};

// Why something happened: the rule that fired, and the values that it compared, in the order of `RuleInfo::operands`.
struct Reason {
  Rule rule = Rule::eden_full;
  std::array<std::uint64_t, kMaxOperands> operands{};

  friend bool operator==(const Reason&, const Reason&) = default;
};

struct RuleInfo {
  Rule rule;
  std::string_view name;
  std::string_view meaning;
  std::array<std::string_view, kMaxOperands> operands;  // Those not used are empty.
};

inline constexpr std::array kRules{
    RuleInfo{Rule::eden_full,
             "eden_full",
             "An object did not fit what was left of eden.",
             {"request_bytes", "eden_free_bytes"}},
    RuleInfo{Rule::system_gc, "system_gc", "The program called System.gc().", {}},
    RuleInfo{Rule::promotion_unsafe,
             "promotion_unsafe",
             "A young collection was unsafe: the old generation, grown to its limit, had room neither for the padded "
             "promotion average nor for all that was young.",
             {"old_available_bytes", "padded_avg_promoted_bytes", "young_used_bytes"}},
    RuleInfo{Rule::to_space_occupied,
             "to_space_occupied",
             "A young collection was impossible, because to-space held objects.",
             {"to_used_bytes"}},
    RuleInfo{Rule::promotion_failed,
             "promotion_failed",
             "The young collection before it could not promote an object.",
             {"object_bytes", "old_free_bytes", "largest_block_bytes"}},
    RuleInfo{Rule::heap_tight,
             "heap_tight",
             "The last full collection left objects in eden and a young collection unsafe, so none was tried.",
             {"request_bytes", "old_available_bytes"}},
    RuleInfo{Rule::pretenured_request,
             "pretenured_request",
             "An object at or above PretenureSizeThreshold did not fit the old generation.",
             {"request_bytes", "threshold_bytes", "old_free_bytes"}},
    RuleInfo{Rule::request_unsettled,
             "request_unsettled",
             "The object did not fit eden even after a young collection.",
             {"request_bytes", "eden_free_bytes"}},
    RuleInfo{Rule::old_nearly_full,
             "old_nearly_full",
             "A young collection left next to nothing free in the old generation.",
             {"old_free_bytes", "limit_bytes"}},
    RuleInfo{Rule::old_grew,
             "old_grew",
             "The old generation had to grow for what a young collection promoted.",
             {"old_capacity_before_bytes", "old_capacity_bytes"}},
    RuleInfo{
        Rule::last_ditch,
        "last_ditch",
        "The object fitted nowhere after a full collection, so soft references were cleared and all was compacted.",
        {"request_bytes", "eden_free_bytes", "old_available_bytes"}},
    RuleInfo{
        Rule::scavenge_skipped,
        "scavenge_skipped",
        "Parallel skipped a young collection: the old generation's committed free space exceeded neither the padded "
        "promotion average nor all that was young.",
        {"old_free_bytes", "padded_avg_promoted_bytes", "young_used_bytes"}},
    RuleInfo{
        Rule::average_exceeds_free,
        "average_exceeds_free",
        "After a young collection, the padded promotion average exceeded the old generation's committed free space.",
        {"old_free_bytes", "padded_avg_promoted_bytes"}},
    RuleInfo{Rule::before_full, "before_full", "ScavengeBeforeFullGC puts a young collection before a full one.", {}},
    RuleInfo{
        Rule::before_remark, "before_remark", "CMSScavengeBeforeRemark puts a young collection before remark.", {}},
    RuleInfo{Rule::bootstrap_occupancy,
             "bootstrap_occupancy",
             "CMS had no statistics yet, and the old generation reached CMSBootstrapOccupancy.",
             {"old_used_bytes", "old_capacity_bytes", "threshold_bytes"}},
    RuleInfo{Rule::predicted_full,
             "predicted_full",
             "CMS expected the old generation to fill before a cycle and one more young period had passed.",
             {"cycle_duration_ns", "young_period_ns", "time_until_full_ns", "padded_avg_promoted_bytes"}},
    RuleInfo{Rule::initiating_occupancy,
             "initiating_occupancy",
             "The old generation passed CMSInitiatingOccupancyFraction, or what stands in for it.",
             {"old_used_bytes", "old_capacity_bytes", "threshold_bytes"}},
    RuleInfo{Rule::young_collection_failed,
             "young_collection_failed",
             "A young collection had failed or been refused, and no collection had made room since.",
             {"old_available_bytes"}},
    RuleInfo{Rule::grew_for_allocation,
             "grew_for_allocation",
             "The old generation had grown for an object that the program allocated in it.",
             {"old_capacity_bytes"}},
    RuleInfo{Rule::trigger_interval,
             "trigger_interval",
             "CMSTriggerInterval had passed since the last cycle began.",
             {"since_last_cycle_ns", "interval_ns"}},
    RuleInfo{Rule::stated_cause, "stated_cause", "A real log names the cause, which is in the column `cause`.", {}},
    RuleInfo{Rule::concurrent_mode_failure,
             "concurrent_mode_failure",
             "A real log says that a CMS cycle did not end in time, but not what needed the room.",
             {}},
    RuleInfo{Rule::class_metadata_full,
             "class_metadata_full",
             "A real log says or shows that class metadata, in the permanent generation or Metaspace, needed room.",
             {"metadata_before_bytes", "metadata_after_bytes", "metadata_capacity_bytes"}},
    RuleInfo{Rule::old_full,
             "old_full",
             "A real log shows an old generation so full that hardly any young collection would have been safe.",
             {"old_used_bytes", "old_limit_bytes"}},
    RuleInfo{Rule::unstated, "unstated", "A real log does not say why this young collection or CMS cycle started.", {}},
    RuleInfo{Rule::unjudged,
             "unjudged",
             "A real log lacks the sizes, or gcsim that JDK's rules, to tell why this full collection happened.",
             {}},
    RuleInfo{
        Rule::unexplained,
        "unexplained",
        "Neither the replayed promotion average nor anything else in a real log accounts for this full collection.",
        {"old_room_bytes", "padded_avg_promoted_bytes", "young_used_bytes"}},
};

constexpr const RuleInfo& info_of(Rule rule) { return kRules[static_cast<std::size_t>(rule)]; }

constexpr bool is_forced_by_average(Rule rule) {
  return rule == Rule::promotion_unsafe || rule == Rule::heap_tight || rule == Rule::scavenge_skipped ||
         rule == Rule::average_exceeds_free;
}

static_assert(
    [] {
      for (const RuleInfo& info : kRules) {
        if (&info_of(info.rule) != &info) return false;
      }
      return kRules.back().rule == Rule::unexplained;
    }(),
    "kRules lists every rule, in the order of the enumeration");

}  // namespace gcsim
