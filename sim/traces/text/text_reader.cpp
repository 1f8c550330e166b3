#include "sim/traces/text/text_reader.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/ids.h"
#include "model/base/input_error.h"
#include "sim/system/words.h"
#include "sim/traces/events/allocation.h"
#include "sim/traces/events/event_syntax.h"
#include "sim/traces/text/line_parser.h"

namespace gcsim {
namespace {

// A line's numbers are laid out as its event is, so that they are stored as they come.
constexpr std::size_t kSubject = 0, kOperand = 1;  // Wide.
constexpr std::size_t kDetail = 0, kKind = 1;      // Narrow.
static_assert(offsetof(Event, subject) == 0 && offsetof(Event, operand) == 8 && offsetof(Event, detail) == 16 &&
              offsetof(Event, kind) == 20 && sizeof(Event) == sizeof(LineNumbers));

WordCursor words_before_comment(std::string_view line) { return WordCursor{line.substr(0, line.find('#'))}; }

std::string usage(const EventSyntax& syntax) {
  std::string text{syntax.keyword};
  for (const EventField& field : syntax.fields) {
    if (field.member != EventMember::none) text += fmt::format(" {}", field.name);
  }
  return text;
}

EventKind parse_keyword(std::string_view word, TraceVersion version) {
  std::vector<std::string_view> keywords;
  std::string_view hint;
  for (std::size_t index = 0; index < kEventSyntax.size(); ++index) {
    const auto kind = static_cast<EventKind>(index);
    const bool matches = !is_fold(kind) && same_word(word, syntax_of(kind).keyword);
    if (matches && belongs_to(version, kind)) return kind;
    if (matches) hint = version == TraceVersion::sizes ? ", which needs 'gctrace 2'" : ", which only 'gctrace 1' has";
    if (belongs_to(version, kind)) keywords.push_back(syntax_of(kind).keyword);
  }
  throw InputError(
      fmt::format("expected an event ({}), but found {}{}", fmt::join(keywords, ", "), describe_word(word), hint));
}

ReferenceKind parse_reference_kind(std::string_view word) {
  for (const ReferenceKind kind : kReferenceKinds) {
    if (same_word(word, name_of(kind))) return kind;
  }
  throw InputError(fmt::format("expected KIND (soft, weak, final or phantom), but found {}", describe_word(word)));
}

GcRequest parse_gc_request(std::string_view word, TraceVersion version) {
  if (word.empty()) return GcRequest::system;
  for (const GcRequest request : kGcRequests) {
    if (version == TraceVersion::shapes && same_word(word, name_of(request))) return request;
  }
  throw InputError(fmt::format("expected the end of the line or, in 'gctrace 2', metadata or forced; but found {}",
                               describe_word(word)));
}

void parse_fields(const EventSyntax& syntax, TraceVersion version, WordCursor& words, ParsedLine& parsed) {
  for (const auto& [member, name, names_object] : syntax.fields) {
    switch (member) {
      case EventMember::none: break;
      case EventMember::subject: parsed.parse_wide(kSubject, words.next(), name); break;
      case EventMember::operand: parsed.parse_wide(kOperand, words.next(), name); break;
      case EventMember::detail: parsed.parse_narrow(kDetail, words.next(), name); break;
      case EventMember::reference_kind:
        parsed.numbers.narrow[kDetail] = static_cast<std::uint32_t>(parse_reference_kind(words.next()));
        break;
      case EventMember::gc_request:
        parsed.numbers.narrow[kDetail] = static_cast<std::uint32_t>(parse_gc_request(words.next(), version));
        break;
    }
  }
}

// What may follow a `ref` in version 2.
void parse_subclass(WordCursor& words, ParsedLine& parsed) {
  const std::string_view first = words.next();
  if (first.empty()) return;
  std::uint32_t& detail = parsed.numbers.narrow[kDetail];
  const auto pointers = static_cast<std::uint8_t>(parse_number(first, "POINTERS", UINT8_MAX));
  const auto other_bytes = static_cast<std::uint16_t>(parse_number(words.next(), "BYTES", UINT16_MAX));
  detail = ReferenceDetail{static_cast<ReferenceKind>(detail), pointers, other_bytes}.packed();
  parsed.is_irregular = true;
}

void apply_comment(std::string_view line, TraceInfo& info) {
  WordCursor words{line};
  if (words.next() == kInfoMark) apply_entry(words.rest(), info);
}

// A writer that streams may learn only at the end that its trace is partial.
bool says_partial(std::string_view comment, TraceVersion version) {
  TraceInfo info{.version = version};
  apply_comment(comment, info);
  if (info != TraceInfo{.version = version, .partial = info.partial, .notes = info.notes}) {
    throw InputError("expected this entry before the first event");
  }
  return info.partial;
}

ParsedLine parse_line(std::string_view line, TraceInfo& info) {
  ParsedLine parsed;
  WordCursor words = words_before_comment(line);
  const std::string_view keyword = words.next();
  if (keyword.empty()) {
    if (says_partial(line, info.version)) info.partial = true;
    return parsed;
  }
  const EventKind kind = parse_keyword(keyword, info.version);
  parsed.numbers.narrow[kKind] = parsed.meaning = static_cast<std::uint8_t>(kind);
  const bool may_have_subclass = kind == EventKind::ref && info.version == TraceVersion::shapes;
  try {
    parse_fields(syntax_of(kind), info.version, words, parsed);
    if (may_have_subclass) parse_subclass(words, parsed);
    words.expect_end();
  } catch (const InputError& error) {
    throw InputError(fmt::format("in '{}{}': {}", usage(syntax_of(kind)), may_have_subclass ? " [POINTERS BYTES]" : "",
                                 error.what()));
  }
  return parsed;
}

TraceVersion consume_header(LineReader& lines) {
  const std::optional<std::string_view> line = lines.peek_past_comments("#");
  if (!line || !starts_text_trace(*line)) {
    lines.fail(fmt::format("expected '{0} 1' or '{0} 2', but found {1}", kTextMagic,
                           line ? describe_word(WordCursor{*line}.next()) : "the end of the file"));
  }
  WordCursor words = words_before_comment(*line);
  words.next();
  const std::string_view number = words.next();
  if (number.empty() || !std::ranges::all_of(number, is_digit) || !words.next().empty()) {
    lines.fail(fmt::format("expected '{0} 1' or '{0} 2' alone on this line", kTextMagic));
  }
  if (number != "1" && number != "2") {
    lines.fail(fmt::format("this text trace is of version {}; this gcsim reads versions 1 and 2", number));
  }
  const TraceVersion version = number == "1" ? TraceVersion::sizes : TraceVersion::shapes;
  lines.consume(1);
  return version;
}

class TextReader final : public EventSource {
 public:
  TextReader(LineReader lines, TraceInfo info)
      : parser_(std::move(lines), [this](std::string_view line) { return parse_line(line, info_); }),
        info_(std::move(info)) {}

  std::span<const Event> next_batch() override { return {batch_.data(), parser_.parse_some(std::span{batch_})}; }

  [[nodiscard]] std::string locate(std::size_t index_in_batch) const override {
    return keep_locations(index_in_batch + 1)(index_in_batch);
  }
  [[nodiscard]] Locator keep_locations(std::size_t batch_size) const override {
    return parser_.places(parser_.lines_from_first(), batch_size);
  }
  [[nodiscard]] std::optional<double> progress() const override { return parser_.progress(); }
  [[nodiscard]] TraceInfo info() const override { return info_; }
  [[nodiscard]] std::vector<std::string> warnings() const override { return warnings_about(info_, parser_.name()); }

 private:
  LineParser parser_;
  TraceInfo info_;
  std::vector<Event> batch_ = std::vector<Event>(LineParser::kRoom);
};

}  // namespace

bool starts_text_trace(std::string_view line) { return same_word(words_before_comment(line).next(), kTextMagic); }

std::unique_ptr<EventSource> read_text_trace(LineReader lines) {
  TraceInfo info{.version = consume_header(lines)};
  lines.peek_past_comments("#", [&](std::string_view line) { apply_comment(line, info); });
  return std::make_unique<TextReader>(std::move(lines), std::move(info));
}

}  // namespace gcsim
