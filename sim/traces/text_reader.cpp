#include "sim/traces/text_reader.h"

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <string>
#include <utility>

#include <fmt/core.h>

#include "model/input_error.h"
#include "model/program.h"
#include "sim/traces/event_syntax.h"
#include "sim/traces/line_source.h"
#include "sim/traces/words.h"

namespace gcsim {
namespace {

// A line's numbers are laid out as its event is, so that they are stored as they come.
constexpr std::size_t kSubject = 0, kOperand = 1;  // Wide.
constexpr std::size_t kDetail = 0, kKind = 1;      // Narrow.
static_assert(offsetof(Event, subject) == 0 && offsetof(Event, operand) == 8 && offsetof(Event, detail) == 16 &&
              offsetof(Event, kind) == 20 && sizeof(Event) == sizeof(LineNumbers));

// Any other meaning is an EventKind.
constexpr std::uint8_t kPartialMark = kEventSyntax.size();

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
ParsedLine parse_comment_among_events(std::string_view line) {
  TraceInfo info;
  apply_comment(line, info);
  if (info.lifetimes_only || info.death_granularity != Bytes{}) {
    throw InputError("expected this entry before the first event");
  }
  return {.meaning = info.partial ? kPartialMark : ParsedLine::kNothing};
}

ParsedLine parse_event(std::string_view line) {
  ParsedLine parsed;
  WordCursor words = words_before_comment(line);
  const std::string_view keyword = words.next();
  if (keyword.empty()) return parse_comment_among_events(line);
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

class TextReader final : public LineSource {
 public:
  TextReader(LineReader lines, TraceInfo info) : LineSource(std::move(lines), parse_event, 1), info_(std::move(info)) {}

  std::span<const Event> next_batch() override {
    return translate_lines([this](std::uint8_t meaning, const LineNumbers& numbers, Output& output) {
      if (meaning == kPartialMark) [[unlikely]] {
        info_.partial = true;
      } else {
        std::memcpy(static_cast<void*>(&output.next()), &numbers, sizeof numbers);
      }
    });
  }

  [[nodiscard]] TraceInfo info() const override { return info_; }
  [[nodiscard]] std::vector<std::string> warnings() const override { return warnings_about(info_, name()); }

 private:
  TraceInfo info_;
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
