#include "tests/sim/traces/trace_testing.h"

#include <fmt/format.h>

#include "model/base/ids.h"
#include "model/base/input_error.h"
#include "sim/traces/events/allocation.h"
#include "sim/traces/events/event_syntax.h"
#include "tests/support/workspace.h"

namespace gcsim {

std::vector<Event> read_all(EventSource& source) {
  std::vector<Event> events;
  for (auto batch = source.next_batch(); !batch.empty(); batch = source.next_batch()) {
    events.insert(events.end(), batch.begin(), batch.end());
  }
  return events;
}

std::string spell(const std::vector<Event>& events) {
  std::string text;
  for (const Event& event : events) {
    text += syntax_of(event.kind).keyword;
    for (const EventField& field : syntax_of(event.kind).fields) {
      switch (field.member) {
        case EventMember::none: break;
        case EventMember::subject: text.append(" ").append(std::to_string(event.subject)); break;
        case EventMember::operand: text.append(" ").append(std::to_string(event.operand)); break;
        case EventMember::detail: text.append(" ").append(std::to_string(event.detail)); break;
        case EventMember::gc_request:
          if (event.detail != 0) text.append(" ").append(name_of(static_cast<GcRequest>(event.detail)));
          break;
        case EventMember::reference_kind: text.append(" ").append(name_of(ReferenceDetail::of(event).kind));
      }
    }
    if (const ReferenceDetail added = ReferenceDetail::of(event); event.kind == EventKind::ref && added.adds_fields()) {
      text += fmt::format(" {} {}", added.pointers, added.other_bytes);
    }
    text += "; ";
  }
  return text;
}

std::string events_of(std::string_view content, std::optional<TraceFormat> format) {
  write_file("t", content);
  return spell(read_all(*open_trace("t", format)));
}

std::vector<std::string> warnings_of(std::string_view content) {
  write_file("t", content);
  const auto source = open_trace("t");
  read_all(*source);
  return source->warnings();
}

std::string error_of(std::string_view content, std::optional<TraceFormat> format) {
  try {
    events_of(content, format);
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

std::filesystem::path samples_of(std::string_view format) { return source_path("../shared/formats/samples") / format; }

}  // namespace gcsim
