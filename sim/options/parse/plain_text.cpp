#include "sim/options/parse/plain_text.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "sim/options/base/limits.h"
#include "sim/options/base/pattern.h"
#include "sim/system/line_reader.h"
#include "sim/system/words.h"

namespace gcsim {
namespace {

// Windows-1252 has its dashes, quotes and no-break space in single bytes. In UTF-8, those never follow ASCII.
std::string with_punctuation_as_utf8(std::string_view line) {
  constexpr unsigned char kLeadByte = 0xc2;
  std::string text;
  bool in_sequence = false;
  for (const char c : line) {
    const auto byte = static_cast<unsigned char>(c);
    in_sequence = byte >= kLeadByte || (in_sequence && byte >= 0x80);
    switch (in_sequence ? 0 : byte) {
      case 0x91:
      case 0x92: text += "\u2019"; break;
      case 0x93:
      case 0x94: text += "\u201d"; break;
      case 0x96:
      case 0x97: text += "\u2013"; break;
      case 0xa0: text += "\u00a0"; break;
      default: text += c;
    }
  }
  return text;
}

std::string with_plain_dashes(const std::string& line) {
  return absl::StrReplaceAll(line, {{"\u2010", "-"},
                                    {"\u2011", "-"},
                                    {"\u2012", "-"},
                                    {"\u2013", "-"},
                                    {"\u2014", "-"},
                                    {"\u2015", "-"},
                                    {"\u2212", "-"},
                                    {"\ufe63", "-"},
                                    {"\uff0d", "-"}});
}

std::string with_plain_punctuation(const std::string& line) {
  return absl::StrReplaceAll(line, {{"\u00a0", " "},
                                    {"\u2009", " "},
                                    {"\u202f", " "},
                                    {"\u3000", " "},
                                    {"\v", " "},
                                    {"\f", " "},
                                    {"\u200b", ""},
                                    {"\ufeff", ""},
                                    {"\u2018", "'"},
                                    {"\u2019", "'"},
                                    {"\u201c", "\""},
                                    {"\u201d", "\""},
                                    {"\u201e", "\""},
                                    {"&quot;", "\""},
                                    {"&nbsp;", " "},
                                    {"\\:", ":"},
                                    {"\\=", "="},
                                    {"\\u003d", "="}});
}

// In /proc, zeros end the words of a command line.
std::string with_quotes_for_zeros(const std::string& line) {
  if (line.find('\0') == std::string::npos) return line;
  return '\'' + absl::StrReplaceAll(line, {{"'", ""}, {{"\0", 1}, "' '"}}) + '\'';
}

class TextBuilder {
 public:
  explicit TextBuilder(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  void add(std::string_view line, const Place& place) {
    for (bool is_first = true; !line.empty(); is_first = false) {
      if (!is_first) text_ += '\r';
      add_part(take_until_carriage_return(line), place);
    }
    text_ += '\n';
    if (!is_log_ && Bytes{text_.size()} > limits::kOptionsFile) {
      place.fail(fmt::format("expected a file of options of at most {} MiB", limits::kOptionsFile / kMiB));
    }
  }

  std::string take() { return std::move(text_); }

 private:
  void add_part(std::string_view part, const Place& place) {
    static const Pattern header("CommandLine flags: (.*)");
    if (const auto flags = header.find(part)) {
      // A header is not quoted, though a value may have blanks.
      is_log_ = true;
      std::string options = absl::StrReplaceAll(std::string(flags->back()), {{"'", ""}});
      absl::StripAsciiWhitespace(&options);
      text_ += "java '" + absl::StrReplaceAll(options, {{" -XX:", "' '-XX:"}}) + '\'';
    } else if (!is_log_ && !part.starts_with("```")) {
      const std::string typed = with_plain_punctuation(with_punctuation_as_utf8(part));
      std::string plain = with_plain_dashes(typed);
      if (plain != typed && options_seen_in(plain) != options_seen_in(typed)) {
        diagnostics_.warnings.push_back(place.brief() + ": a typographic dash is read as \"-\"; java would refuse it");
      }
      absl::StripTrailingAsciiWhitespace(&plain);
      text_ += with_quotes_for_zeros(plain);
    }
  }

  Diagnostics& diagnostics_;
  std::string text_;
  bool is_log_ = false;
};

}  // namespace

std::string read_plain_text(const std::string& path, Diagnostics& diagnostics) {
  TextBuilder text(diagnostics);
  LineReader reader{ByteReader(path)};
  Place place{path};
  for (Lines lines = reader.peek(); lines.count > 0; lines = reader.peek()) {
    for (std::size_t i = 0; i < lines.count; ++i) {
      ++place.line;
      text.add(lines[i], place);
    }
    reader.consume(lines.count);
  }
  return text.take();
}

}  // namespace gcsim
