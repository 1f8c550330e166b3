#include "sim/traces/imports/elephant_tracks/version.h"

#include <charconv>
#include <vector>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "sim/system/words.h"
#include "sim/traces/imports/elephant_tracks/records.h"

namespace gcsim::elephant_tracks {
namespace {

std::uint64_t leading_number(std::string_view word) {
  std::uint64_t value = 0;
  std::from_chars(word.data(), word.data() + word.size(), value);
  return value;
}

bool only_et1_has(const Fields& fields) {
  if (fields.count > 0 && same_word(fields.words[0].substr(0, 2), "0x")) return true;
  switch (fields.letter) {
    case 'N':
    case 'A': return fields.count >= 4 && (fields.count < 6 || !is_digit(fields.words[2].front()));
    case 'U': return fields.count == 5;
    case 'E': return fields.count == 3;
    case 'D': return fields.count < 3;
    default: return std::string_view{"IPVRXTHC"}.find(fields.letter) != std::string_view::npos;
  }
}

bool et1_lacks(const Fields& fields) {
  return fields.letter == 'W' || fields.letter == 'N' || fields.letter == 'A' ||
         (fields.letter == 'E' && fields.count == 2);
}

// A store of ET2 has the field before the target, and one of ET3 after it. Object ids are hash codes, and so nearly
// always far above any field id.
class StoreOrder {
 public:
  void see_allocation(std::uint64_t object) {
    if (object < small_objects_.size()) small_objects_[object] = true;
  }

  void see_store(std::uint64_t second, std::uint64_t third) {
    matters_ = matters_ || second != third;
    if (is_object(second) != is_object(third)) ++(is_object(second) ? for_et3_ : for_et2_);
  }

  [[nodiscard]] bool has_seen_enough() const { return for_et2_ + for_et3_ >= 1000 && verdict(); }

  [[nodiscard]] std::optional<TraceFormat> verdict() const {
    if (for_et3_ > 10 * for_et2_) return TraceFormat::et3;
    if (for_et2_ > 10 * for_et3_ || !matters_) return TraceFormat::et2;
    return std::nullopt;
  }

 private:
  [[nodiscard]] bool is_object(std::uint64_t number) const {
    return number >= small_objects_.size() || small_objects_[number];
  }

  std::vector<bool> small_objects_ = std::vector<bool>(std::size_t{1} << 20);
  bool matters_ = false;
  std::uint64_t for_et2_ = 0;
  std::uint64_t for_et3_ = 0;
};

}  // namespace

TraceFormat tell_version(LineReader lines) {
  bool rewritten = false;  // ET2 or ET3.
  StoreOrder order;
  for (Lines some = lines.peek(); some.count > 0 && !(rewritten && order.has_seen_enough()); some = lines.peek()) {
    for (std::size_t i = 0; i < some.count; ++i) {
      Fields fields;
      for (std::string_view line = some[i]; take_fields(line, rewritten, fields);) {
        if (!rewritten && only_et1_has(fields)) return TraceFormat::et1;
        if (fields.letter == 'D') return TraceFormat::et3;
        rewritten = rewritten || et1_lacks(fields);
        if (fields.letter == 'N' || fields.letter == 'A') order.see_allocation(leading_number(fields.words[0]));
        if (fields.letter == 'U' && fields.count == 4) {
          order.see_store(leading_number(fields.words[1]), leading_number(fields.words[2]));
        }
      }
    }
    lines.consume(some.count);
  }
  if (!rewritten) return TraceFormat::et1;  // It allocates nothing, so any version would do.
  if (const std::optional<TraceFormat> version = order.verdict()) return *version;
  throw InputError(fmt::format(
      "{}: its stores could be those of Elephant Tracks 2 (U holder field target) or 3 (U holder target field); choose "
      "with --format et2 or --format et3",
      lines.name()));
}

}  // namespace gcsim::elephant_tracks
