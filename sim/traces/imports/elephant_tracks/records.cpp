#include "sim/traces/imports/elephant_tracks/records.h"

#include <algorithm>
#include <charconv>
#include <limits>
#include <span>
#include <utility>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "model/base/input_error.h"
#include "sim/system/words.h"

namespace gcsim::elephant_tracks {
namespace {

using Kind = Record::Kind;
using Shape = Record::Shape;

// A layout names each field by a letter: Object, Thread, Size, tYpe, Length, New target, Previous target, Field,
// ticK, or '-' for a number that the import does not need.
struct Layout {
  std::string_view letters;
  Kind kind;
  std::string_view fields;
};

constexpr std::array<Layout, 12> kEt1Layouts{{
    {"ME", Kind::tick, "---"},
    {"U", Kind::store, "PONFT"},
    {"U", Kind::store, "PONT"},
    {"NAIPV", Kind::allocation, "OSY-LT"},
    {"NAIPV", Kind::allocation, "OSY-T"},
    {"NAIPV", Kind::allocation, "OSYT"},
    {"D", Kind::death, "O-"},
    {"D", Kind::death, "O"},
    {"R", Kind::other, "--"},
    {"XE", Kind::tick, "----"},
    {"TH", Kind::other, "----"},
    {"C", Kind::other, "-----"},
}};

constexpr std::array<Layout, 5> kEt2Layouts{{
    {"W", Kind::other, "---"},
    {"M", Kind::tick, "---"},
    {"E", Kind::tick, "--"},
    {"U", Kind::store, "OFNT"},
    {"NA", Kind::allocation, "OSY-LT"},
}};

constexpr std::array<Layout, 6> kEt3Layouts{{
    kEt2Layouts[0],
    kEt2Layouts[1],
    kEt2Layouts[2],
    {"U", Kind::store, "ONFT"},
    kEt2Layouts[4],
    {"D", Kind::death, "O-K"},
}};

std::span<const Layout> layouts_of(TraceFormat version) {
  if (version == TraceFormat::et1) return kEt1Layouts;
  if (version == TraceFormat::et2) return kEt2Layouts;
  return kEt3Layouts;
}

bool has_letter(const Layout& layout, char letter) { return std::ranges::count(layout.letters, letter) > 0; }

const Layout& layout_of(const Fields& fields, TraceFormat version) {
  for (const Layout& layout : layouts_of(version)) {
    if (layout.fields.size() == fields.count && has_letter(layout, fields.letter)) return layout;
  }
  std::string counts;
  for (const Layout& layout : layouts_of(version)) {
    if (has_letter(layout, fields.letter))
      counts += fmt::format("{}{}", counts.empty() ? "" : " or ", layout.fields.size());
  }
  const std::string_view name = kTraceFormatNames[static_cast<std::size_t>(version)];
  if (counts.empty()) throw InputError(fmt::format("expected the letter of a record of the format {}", name));
  throw InputError(fmt::format("expected {} fields after {}, as the format {} has", counts, fields.letter, name));
}

std::uint64_t parse_hexadecimal(std::string_view word) {
  const std::string_view digits = word.substr(word.starts_with("0x") || word.starts_with("0X") ? 2 : 0);
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, 16);
  if (error != std::errc{} || end != digits.data() + digits.size()) {
    throw InputError(
        fmt::format("expected a hexadecimal number of at most 64 bits, but found {}", describe_word(word)));
  }
  return value;
}

Shape shape_of(std::string_view type, char letter, TraceFormat version) {
  if (version != TraceFormat::et1) return letter == 'A' ? Shape::array_of_either : Shape::object;
  if (!type.starts_with('[')) return Shape::object;
  return type.starts_with("[L") || type.starts_with("[[") ? Shape::array_of_pointers : Shape::array_of_primitives;
}

bool is_blank(char c) { return static_cast<unsigned char>(c) <= ' '; }

}  // namespace

bool take_fields(std::string_view& line, bool decimal, Fields& fields) {
  const char* at = line.data();
  const char* const end = at + line.size();
  const auto skip_blanks = [&] {
    while (at != end && is_blank(*at)) ++at;
    if (at != end && *at == '#') at = end;
    return at != end;
  };
  if (!skip_blanks()) return false;
  fields.letter = absl::ascii_toupper(static_cast<unsigned char>(*at++));
  if (at != end && !is_blank(*at)) fields.letter = '?';
  for (fields.count = 0; fields.count < Fields::kMax && skip_blanks();) {
    const char* const start = at;
    while (at != end && is_digit(*at)) ++at;
    const bool next_record = decimal && at != start && end - at > 1 &&
                             absl::ascii_isalpha(static_cast<unsigned char>(*at)) && is_blank(at[1]);
    while (!next_record && at != end && !is_blank(*at)) ++at;
    fields.words[fields.count++] = {start, at};
    if (next_record) break;
  }
  line = {at, end};
  return true;
}

bool is_record(std::string_view line) {
  Fields fields;
  const auto takes_letter = [&](const Layout& layout) { return has_letter(layout, fields.letter); };
  return take_fields(line, false, fields) && fields.count > 0 &&
         fields.words[0].find_first_not_of("0123456789abcdefABCDEFxX") == std::string_view::npos &&
         (std::ranges::any_of(kEt1Layouts, takes_letter) || std::ranges::any_of(kEt3Layouts, takes_letter));
}

RecordReader::RecordReader(const std::filesystem::path& path, TraceFormat version)
    : lines_(ByteReader{path}), version_(version) {}

bool RecordReader::next(Record& record) {
  while (!take_fields(rest_, version_ != TraceFormat::et1, fields_)) {
    if (!take_line()) return false;
  }
  try {
    record = parse();
  } catch (const InputError& error) {
    fail(error.what());
  }
  return true;
}

bool RecordReader::take_line() {
  if (taken_ == peeked_.count) {
    lines_.consume(std::exchange(taken_, 0));
    peeked_ = lines_.peek();
    rest_ = {};
    if (peeked_.count == 0) return false;
  }
  rest_ = peeked_[taken_++];
  if (has_lone_carriage_return(rest_)) fail(kLoneCarriageReturn);
  return true;
}

Record RecordReader::parse() {
  constexpr std::uint64_t kMaxLength = std::numeric_limits<std::int32_t>::max();
  const Layout& layout = layout_of(fields_, version_);
  Record record{.kind = layout.kind};
  for (std::size_t i = 0; i < fields_.count; ++i) {
    const std::string_view word = fields_.words[i];
    if (layout.fields[i] == 'Y') {
      record.type = word;
      record.shape = shape_of(word, fields_.letter, version_);
      continue;
    }
    const std::uint64_t number = version_ == TraceFormat::et1 && fields_.letter != 'C'
                                     ? parse_hexadecimal(word)
                                     : parse_number(word, "a field", std::numeric_limits<std::uint64_t>::max());
    switch (layout.fields[i]) {
      case 'O': record.object = number; break;
      case 'T': record.thread = number; break;
      case 'S': record.size = number; break;
      case 'N': record.target = number; break;
      case 'P': record.old_target = number; break;
      case 'F': record.field = number; break;
      case 'K':
        if (number < ticks_) record.earlier_tick = number;
        break;
      case 'L':
        if (number > kMaxLength) throw InputError(fmt::format("expected a length of at most {}", kMaxLength));
        record.length = static_cast<std::uint32_t>(number);
        break;
      default: break;
    }
  }
  if (record.kind == Kind::allocation && record.object == 0) throw InputError("expected an object, but 0 is null");
  if (record.kind == Kind::tick) ++ticks_;
  return record;
}

void RecordReader::fail(std::string_view message) const {
  throw InputError(fmt::format("{}:{}: {}", name(), line(), message));
}

}  // namespace gcsim::elephant_tracks
