#include "sim/traces/text/text_writer.h"

#include <algorithm>
#include <utility>

#include <fmt/compile.h>

#include "model/base/ids.h"
#include "sim/traces/events/allocation.h"
#include "sim/traces/events/event_syntax.h"

namespace gcsim {
namespace {

constexpr std::size_t kBufferSize = std::size_t{128} << 10;
constexpr std::size_t kMaxLineSize = 128;

template <EventMember Member>
char* print_field(const Event& event, char* out) {
  switch (Member) {
    case EventMember::none: break;
    case EventMember::subject: return fmt::format_to(out, FMT_COMPILE(" {}"), event.subject);
    case EventMember::operand: return fmt::format_to(out, FMT_COMPILE(" {}"), event.operand);
    case EventMember::detail: return fmt::format_to(out, FMT_COMPILE(" {}"), event.detail);
    case EventMember::reference_kind:
      return fmt::format_to(out, FMT_COMPILE(" {}"), name_of(ReferenceDetail::of(event).kind));
    case EventMember::gc_request:
      if (event.detail == 0) break;
      return fmt::format_to(out, FMT_COMPILE(" {}"), name_of(static_cast<GcRequest>(event.detail)));
  }
  return out;
}

template <std::size_t Kind>
char* print_line(const Event& event, char* out) {
  constexpr EventSyntax kSyntax = kEventSyntax[Kind];
  out = std::ranges::copy(kSyntax.keyword, out).out;
  out = print_field<kSyntax.fields[0].member>(event, out);
  out = print_field<kSyntax.fields[1].member>(event, out);
  out = print_field<kSyntax.fields[2].member>(event, out);
  if constexpr (static_cast<EventKind>(Kind) == EventKind::ref) {
    const ReferenceDetail reference = ReferenceDetail::of(event);
    if (reference.adds_fields())
      out = fmt::format_to(out, FMT_COMPILE(" {} {}"), reference.pointers, reference.other_bytes);
  }
  *out = '\n';
  return out + 1;
}

template <std::size_t... Kind>
constexpr auto line_printers(std::index_sequence<Kind...> /*kinds*/) {
  return std::array{&print_line<Kind>...};
}
constexpr auto kLinePrinters = line_printers(std::make_index_sequence<kEventSyntax.size()>{});

}  // namespace

TextWriter::TextWriter(const std::filesystem::path& path, Compression compression, const TraceInfo& info)
    : file_(path, compression, OutputFile::Appears::when_complete),
      buffer_(kBufferSize + kMaxLineSize),
      said_partial_(info.partial) {
  file_.write(fmt::format("{} {}\n", kTextMagic, static_cast<unsigned>(info.version)));
  write_info(info);
}

void TextWriter::write(std::span<const Event> events) {
  for (const Event& event : events) {
    const char* const end = kLinePrinters[static_cast<std::size_t>(event.kind)](event, &buffer_[used_]);
    used_ = static_cast<std::size_t>(end - buffer_.data());
    if (used_ >= kBufferSize) flush();
  }
}

void TextWriter::flush() { file_.write({buffer_.data(), std::exchange(used_, 0)}); }

void TextWriter::finish(bool partial) {
  flush();
  write_info({.partial = partial && !said_partial_});
  file_.complete();
}

void TextWriter::write_info(const TraceInfo& info) {
  for (const std::string& entry : to_entries(info)) file_.write(fmt::format("{} {}\n", kInfoMark, entry));
}

}  // namespace gcsim
