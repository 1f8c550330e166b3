#pragma once

// The reasons that only the records of a real log have.

#include <array>

#include "model/events/reason.h"

namespace gcsim {

namespace operand {

inline constexpr Operand kMetadataBefore{"metadata_before_bytes"};
inline constexpr Operand kMetadataAfter{"metadata_after_bytes"};
inline constexpr Operand kMetadataCapacity{"metadata_capacity_bytes"};
inline constexpr Operand kOldLimit{"old_limit_bytes"};
inline constexpr Operand kOldRoom{"old_room_bytes"};

}  // namespace operand

namespace rule {

inline constexpr RuleInfo kConcurrentModeFailure{
    "concurrent_mode_failure",
    "A real log says that a CMS cycle did not end in time, but not what needed the room.",
    {}};
inline constexpr RuleInfo kClassMetadataFull{
    "class_metadata_full",
    "A real log says or shows that class metadata, in the permanent generation or Metaspace, needed room.",
    {operand::kMetadataBefore, operand::kMetadataAfter, operand::kMetadataCapacity}};
inline constexpr RuleInfo kOldFull{
    "old_full",
    "A real log shows an old generation so full that hardly any young collection would have been safe.",
    {operand::kOldUsed, operand::kOldLimit}};
inline constexpr RuleInfo kUnstated{
    "unstated", "A real log does not say why this young collection or CMS cycle started.", {}};
inline constexpr RuleInfo kUnjudged{
    "unjudged", "A real log lacks the sizes to tell why this full collection happened.", {}};
inline constexpr RuleInfo kUnexplained{
    "unexplained",
    "Neither the replayed promotion average nor anything else in a real log accounts for this full collection.",
    {operand::kOldRoom, operand::kPaddedAvgPromoted, operand::kYoungUsed}};

}  // namespace rule

inline constexpr auto kLoggedRules =
    std::to_array<Rule>({rule::kConcurrentModeFailure, rule::kClassMetadataFull, rule::kOldFull, rule::kUnstated,
                         rule::kUnjudged, rule::kUnexplained});

}  // namespace gcsim
