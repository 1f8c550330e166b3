#include "sim/traces/text/text_reader.h"

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <string>
#include <utility>

#include <fmt/format.h>

#include "model/base/ids.h"
#include "model/base/input_error.h"
#include "sim/system/words.h"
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

EventKind parse_keyword(std::string_view word) {
  for (std::size_t kind = 0; kind < kEventSyntax.size(); ++kind) {
    if (same_word(word, kEventSyntax[kind].keyword)) return static_cast<EventKind>(kind);
  }
  std::string keywords;
  for (const EventSyntax& syntax : kEventSyntax)
    keywords += fmt::format("{}{}", keywords.empty() ? "" : ", ", syntax.keyword);
  throw InputError(fmt::format("expected an event ({}), but found {}", keywords, describe_word(word)));
}

ReferenceKind parse_reference_kind(std::string_view word) {
  for (const ReferenceKind kind : kReferenceKinds) {
    if (same_word(word, name_of(kind))) return kind;
  }
  throw InputError(fmt::format("expected KIND (soft, weak, final or phantom), but found {}", describe_word(word)));
}

void parse_fields(const EventSyntax& syntax, WordCursor& words, ParsedLine& parsed) {
  for (const auto& [member, name, names_object] : syntax.fields) {
    switch (member) {
      case EventMember::none: break;
      case EventMember::subject: parsed.parse_wide(kSubject, words.next(), name); break;
      case EventMember::operand: parsed.parse_wide(kOperand, words.next(), name); break;
      case EventMember::detail: parsed.parse_narrow(kDetail, words.next(), name); break;
      case EventMember::reference_kind:
        parsed.numbers.narrow[kDetail] = static_cast<std::uint32_t>(parse_reference_kind(words.next()));
        break;
    }
  }
  words.expect_end();
}

void apply_comment(std::string_view line, TraceInfo& info) {
  WordCursor words{line};
  if (words.next() == kInfoMark) apply_entry(words.rest(), info);
}

// A writer that streams may learn only at the end that its trace is partial.
bool says_partial(std::string_view comment) {
  TraceInfo info;
  apply_comment(comment, info);
  if (info.lifetimes_only || info.death_granularity != Bytes{}) {
    throw InputError("expected this entry before the first event");
  }
  return info.partial;
}

ParsedLine parse_line(std::string_view line, TraceInfo& info) {
  ParsedLine parsed;
  WordCursor words = words_before_comment(line);
  const std::string_view keyword = words.next();
  if (keyword.empty()) {
    if (says_partial(line)) info.partial = true;
    return parsed;
  }
  const EventKind kind = parse_keyword(keyword);
  parsed.numbers.narrow[kKind] = parsed.meaning = static_cast<std::uint8_t>(kind);
  try {
    parse_fields(syntax_of(kind), words, parsed);
  } catch (const InputError& error) {
    throw InputError(fmt::format("in '{}': {}", usage(syntax_of(kind)), error.what()));
  }
  return parsed;
}

void consume_header(LineReader& lines) {
  const std::optional<std::string_view> line = lines.peek_past_comments("#");
  if (!line || !starts_text_trace(*line)) {
    lines.fail(fmt::format("expected '{} {}', but found {}", kTextMagic, kTextVersion,
                           line ? describe_word(WordCursor{*line}.next()) : "the end of the file"));
  }
  WordCursor words = words_before_comment(*line);
  words.next();
  const std::string_view version = words.next();
  if (version.empty() || !std::ranges::all_of(version, is_digit) || !words.next().empty()) {
    lines.fail(fmt::format("expected '{} {}' alone on this line", kTextMagic, kTextVersion));
  }
  if (version != std::to_string(kTextVersion)) {
    lines.fail(fmt::format("this text trace is of version {}; this gcsim reads version {}", version, kTextVersion));
  }
  lines.consume(1);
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
  consume_header(lines);
  TraceInfo info;
  lines.peek_past_comments("#", [&](std::string_view line) { apply_comment(line, info); });
  return std::make_unique<TextReader>(std::move(lines), std::move(info));
}

}  // namespace gcsim
