#pragma once

// Which fields each kind of event has, and how the text format spells them.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "sim/traces/events/event.h"

namespace gcsim {

// The member of Event that a field goes to. The last two are a `detail` that is spelled as a word. For
// `System.gc()` the word is left out.
enum class EventMember : std::uint8_t { none, subject, operand, detail, reference_kind, gc_request };

struct EventField {
  EventMember member = EventMember::none;
  std::string_view name;
  bool names_object = false;
};

struct EventSyntax {
  std::string_view keyword;
  std::array<EventField, 3> fields{};
};

inline constexpr EventField kIdField{EventMember::subject, "ID", true};

// In the order of EventKind. Folds are never spelled.
inline constexpr std::array<EventSyntax, kEventKinds> kEventSyntax{{
    {"alloc", {{kIdField, {EventMember::operand, "BYTES"}, {EventMember::detail, "SLOTS"}}}},
    {"drop", {{kIdField}}},
    {"store", {{kIdField, {EventMember::detail, "SLOT"}, {EventMember::operand, "TARGET", true}}}},
    {"hold", {{kIdField}}},
    {"ref", {{kIdField, {EventMember::reference_kind, "KIND"}, {EventMember::operand, "REFERENT", true}}}},
    {"get", {{kIdField}}},
    {"clear", {{kIdField}}},
    {"jniweak", {{kIdField}}},
    {"thread", {{{EventMember::subject, "T"}}}},
    {"exit"},
    {"work", {{{EventMember::subject, "NS"}}}},
    {"gc", {{{EventMember::gc_request, "[CAUSE]"}}}},
    {"instance", {{kIdField, {EventMember::detail, "POINTERS"}, {EventMember::operand, "BYTES"}}}},
    {"array", {{kIdField, {EventMember::detail, "POINTERS"}, {EventMember::operand, "BYTES"}}}},
    {"classes", {{{EventMember::subject, "N"}}}},
    {"gap"},
    {"stretch"},
    {"keep", {{kIdField, {EventMember::operand, "REFERENCE", true}}}},
}};
static_assert(!kEventSyntax.back().keyword.empty());

constexpr const EventSyntax& syntax_of(EventKind kind) { return kEventSyntax[static_cast<std::size_t>(kind)]; }

// Masks that clear the members which a kind does not use, and which of the others name objects.
struct MemberUse {
  std::uint64_t subject = 0;
  std::uint64_t operand = 0;
  std::uint32_t detail = 0;
  bool subject_is_id = false;
  bool operand_is_id = false;
};

inline constexpr auto kMemberUse = [] {
  std::array<MemberUse, kEventKinds> uses{};
  for (std::size_t kind = 0; kind < kEventKinds; ++kind) {
    MemberUse& use = uses[kind];
    if (is_fold(static_cast<EventKind>(kind))) use = {~std::uint64_t{0}, ~std::uint64_t{0}, ~std::uint32_t{0}, true};
    for (const EventField& field : kEventSyntax[kind].fields) {
      if (field.member == EventMember::subject) {
        use.subject = ~std::uint64_t{0};
        use.subject_is_id = field.names_object;
      } else if (field.member == EventMember::operand) {
        use.operand = ~std::uint64_t{0};
        use.operand_is_id = field.names_object;
      } else if (field.member != EventMember::none) {
        use.detail = ~std::uint32_t{0};
      }
    }
  }
  return uses;
}();

constexpr const MemberUse& member_use_of(EventKind kind) { return kMemberUse[static_cast<std::size_t>(kind)]; }

// A text trace starts with this and its version.
inline constexpr std::string_view kTextMagic = "gctrace";
// A comment that starts so holds an entry of the TraceInfo.
inline constexpr std::string_view kInfoMark = "#@";

}  // namespace gcsim
