#pragma once

// Which fields each kind of event has, and how the text format spells them.

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "sim/traces/events/event.h"

namespace gcsim {

// The member of Event that a field goes to. A reference kind is a `detail` that is spelled as a word.
enum class EventMember : std::uint8_t { none, subject, operand, detail, reference_kind };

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

// In the order of EventKind.
inline constexpr std::array<EventSyntax, 15> kEventSyntax{{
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
    {"gc"},
    {"instance", {{kIdField, {EventMember::detail, "POINTERS"}, {EventMember::operand, "BYTES"}}}},
    {"array", {{kIdField, {EventMember::detail, "POINTERS"}, {EventMember::operand, "BYTES"}}}},
    {"classes", {{{EventMember::subject, "N"}}}},
}};
static_assert(kEventSyntax.size() == static_cast<std::size_t>(EventKind::classes) + 1);

constexpr const EventSyntax& syntax_of(EventKind kind) { return kEventSyntax[static_cast<std::size_t>(kind)]; }

// A text trace starts with this and its version.
inline constexpr std::string_view kTextMagic = "gctrace";
// A comment that starts so holds an entry of the TraceInfo.
inline constexpr std::string_view kInfoMark = "#@";

}  // namespace gcsim
