#include "sim/traces/imports/garcosim_reader.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "model/base/input_error.h"
#include "sim/system/words.h"
#include "sim/traces/imports/imported_sizes.h"
#include "sim/traces/imports/tally.h"
#include "sim/traces/text/line_parser.h"

namespace gcsim {
namespace {

enum class Operation : std::uint8_t { allocate, add_root, remove_root, write, write_static, other };

// Which attributes an operation needs, by the place that each gets among the line's numbers.
struct OperationSyntax {
  char letter;
  Operation operation;
  char object = 0;  // wide[0]
  char wide = 0;    // wide[1]
  char narrow = 0;  // narrow[0]; narrow[1] is the thread.
};

constexpr std::array<OperationSyntax, 8> kOperations{{
    {'a', Operation::allocate, 'O', 'S', 'N'},
    {'+', Operation::add_root, 'O'},
    {'-', Operation::remove_root, 'O'},
    {'w', Operation::write, 'O', 'P', '#'},
    {'c', Operation::write_static, 'O', 'F', 'C'},
    {'r', Operation::other},
    {'s', Operation::other},
    {'x', Operation::other},
}};

constexpr std::string_view kTags = "TOP#NSCFIVL";
constexpr std::uint32_t kSameThread = std::numeric_limits<std::uint32_t>::max();

const OperationSyntax* find_operation(std::string_view word) {
  const auto* const found = std::ranges::find_if(kOperations, [word](const OperationSyntax& syntax) {
    return same_word(word, {&syntax.letter, 1});
  });
  return found == kOperations.end() ? nullptr : found;
}

char tag_of(std::string_view attribute) { return absl::ascii_toupper(static_cast<unsigned char>(attribute.front())); }

bool is_attribute(std::string_view word) {
  return word.size() > 1 && kTags.find(tag_of(word)) != std::string_view::npos &&
         std::ranges::all_of(word.substr(1), is_digit);
}

// The digits of a line's attributes.
class Attributes {
 public:
  explicit Attributes(WordCursor words) {
    for (std::string_view word = words.next(); !word.empty() && !word.starts_with('%'); word = words.next()) {
      if (tag_of(word) == 'R') {
        throw InputError("root slots (R) belong to TraceFileGen's oldest layout; expected trace format 3");
      }
      if (!is_attribute(word)) {
        throw InputError(
            fmt::format("expected one of the tags {} and a number, but found {}", kTags, describe_word(word)));
      }
      const std::size_t tag = kTags.find(tag_of(word));
      if (!digits_[tag].empty()) throw InputError(fmt::format("expected {} only once", kTags[tag]));
      digits_.at(tag) = word.substr(1);
    }
  }

  [[nodiscard]] bool has(char tag) const { return !digits_.at(kTags.find(tag)).empty(); }

  [[nodiscard]] std::string_view needed(char tag, char letter) const {
    if (!has(tag)) throw InputError(fmt::format("expected the attribute {} in an '{}' line", tag, letter));
    return digits_.at(kTags.find(tag));
  }

 private:
  std::array<std::string_view, kTags.size()> digits_;
};

ParsedLine parse_operation(std::string_view line) {
  WordCursor words{line};
  const std::string_view first = words.next();
  if (first.empty() || first.starts_with('%') || first.starts_with('#')) return {};
  const OperationSyntax* const syntax = find_operation(first);
  if (syntax == nullptr) {
    throw InputError(fmt::format("expected an operation (a + - w c r s x), but found {}", describe_word(first)));
  }
  const auto& [letter, operation, object, wide, narrow] = *syntax;
  const Attributes attributes{words};
  if (operation == Operation::allocate && attributes.has('P')) {
    throw InputError("allocation into a slot (P) belongs to TraceFileGen's oldest layout; expected trace format 3");
  }
  ParsedLine parsed{.meaning = static_cast<std::uint8_t>(operation)};
  if (object != 0) parsed.parse_wide(0, attributes.needed(object, letter), {&object, 1});
  if (wide != 0) parsed.parse_wide(1, attributes.needed(wide, letter), {&wide, 1});
  if (narrow != 0) parsed.parse_narrow(0, attributes.needed(narrow, letter), {&narrow, 1});
  parsed.numbers.narrow[1] = kSameThread;
  if (attributes.has('T')) parsed.parse_narrow(1, attributes.needed('T', letter), "T");
  return parsed;
}

// How many times one thread has each object among its roots. Most roots are given up soon, so the newest are kept
// apart, where they are found without a hash.
class Roots {
 public:
  void add(std::uint64_t object) {
    if (const std::uint64_t older = std::exchange(newest_[object % newest_.size()], object); older != 0)
      ++older_[older];
  }

  // Returns false if there is no such root.
  bool remove(std::uint64_t object) {
    if (std::uint64_t& newest = newest_[object % newest_.size()]; newest == object)
      return std::exchange(newest, 0) != 0;
    const auto entry = older_.find(object);
    if (entry == older_.end()) return false;
    if (--entry->second == 0) older_.erase(entry);
    return true;
  }

 private:
  std::array<std::uint64_t, 32> newest_{};
  absl::flat_hash_map<std::uint64_t, std::uint64_t> older_;
};

class GarCoSimReader final : public EventSource {
 public:
  explicit GarCoSimReader(LineReader lines) : parser_(std::move(lines), parse_operation) {}

  std::span<const Event> next_batch() override {
    for (batch_size_ = 0; batch_size_ == 0;) {
      const std::size_t count = parser_.parse_some(std::span{records_});
      if (count == 0) {
        drop_birth_holds();
        break;
      }
      for (std::size_t i = 0; i < count; ++i) {
        line_from_first_ = parser_.lines_from_first()[i];
        translate(static_cast<Operation>(parser_.meanings()[i]), records_[i]);
      }
    }
    return {batch_.data(), batch_size_};
  }

  [[nodiscard]] std::string locate(std::size_t index_in_batch) const override {
    return keep_locations(index_in_batch + 1)(index_in_batch);
  }
  [[nodiscard]] Locator keep_locations(std::size_t batch_size) const override {
    return parser_.places(batch_lines_.data(), batch_size);
  }
  [[nodiscard]] std::optional<double> progress() const override { return parser_.progress(); }

  [[nodiscard]] std::vector<std::string> warnings() const override {
    std::vector<std::string> warnings;
    const std::string& name = parser_.name();
    sizes_.report(name, warnings);
    missing_roots_.report(name, "removals of a root that the thread does not have, ignored", warnings);
    others_.report(name, "reads, locks and stores of primitives, which change no pointer, left out", warnings);
    return warnings;
  }

 private:
  static constexpr std::size_t kMaxBatchSize = 3 * LineReader::kMaxLines;

  // An allocation roots nothing here, but `alloc` holds its object. That hold lasts until the thread makes it a root
  // or allocates again.
  struct Thread {
    std::uint32_t id = 0;
    std::uint64_t birth_hold = 0;
    Roots roots;
  };

  void translate(Operation operation, const LineNumbers& numbers) {
    const auto [object, wide] = numbers.wide;
    const auto [narrow, thread_id] = numbers.narrow;
    if (thread_id != kSameThread) line_thread_ = thread_id;
    if (operation == Operation::other) return others_.add(line());
    if (line_thread_ != thread_->id) switch_thread();
    switch (operation) {
      case Operation::allocate:
        drop(std::exchange(thread_->birth_hold, object));
        return emit({object, sizes_.fit(Bytes{wide}, narrow, line()), narrow, EventKind::alloc});
      case Operation::add_root:
        thread_->roots.add(object);
        if (object != thread_->birth_hold) return hold(object);
        thread_->birth_hold = 0;
        return;
      case Operation::remove_root: return thread_->roots.remove(object) ? drop(object) : missing_roots_.add(line());
      case Operation::write: return emit({wide, object, narrow, EventKind::store});
      case Operation::write_static: hold(object); return drop(std::exchange(static_fields_[{narrow, wide}], object));
      case Operation::other: break;
    }
  }

  void switch_thread() {
    const auto [entry, is_new] = thread_indices_.try_emplace(line_thread_, threads_.size());
    if (is_new) threads_.push_back({line_thread_});
    thread_ = &threads_[entry->second];
    emit({.subject = line_thread_, .kind = EventKind::thread});
  }

  void drop_birth_holds() {
    line_from_first_ = 0;
    while (threads_ended_ < threads_.size() && batch_size_ < kMaxBatchSize) drop(threads_[threads_ended_++].birth_hold);
  }

  void hold(std::uint64_t object) {
    if (object != 0) emit({.subject = object, .kind = EventKind::hold});
  }

  void drop(std::uint64_t object) {
    if (object != 0) emit({.subject = object, .kind = EventKind::drop});
  }

  void emit(const Event& event) {
    batch_lines_[batch_size_] = line_from_first_;
    batch_[batch_size_++] = event;
  }

  [[nodiscard]] std::uint64_t line() const { return parser_.first_line() + line_from_first_; }

  LineParser parser_;
  std::vector<LineNumbers> records_ = std::vector<LineNumbers>(LineParser::kRoom);
  std::uint16_t line_from_first_ = 0;
  std::array<Event, kMaxBatchSize> batch_;
  std::array<std::uint16_t, kMaxBatchSize> batch_lines_{};
  std::size_t batch_size_ = 0;

  std::vector<Thread> threads_{1};  // In the order in which they came.
  absl::flat_hash_map<std::uint32_t, std::size_t> thread_indices_{{0, 0}};
  Thread* thread_ = threads_.data();  // That of the latest event.
  std::uint32_t line_thread_ = 0;
  std::size_t threads_ended_ = 0;
  absl::flat_hash_map<std::pair<std::uint32_t, std::uint64_t>, std::uint64_t> static_fields_;  // By class and offset.
  ImportedSizes sizes_;
  Tally missing_roots_;
  Tally others_;
};

}  // namespace

// Elephant Tracks' records start with a letter too, but go on with a hexadecimal number.
bool starts_garcosim_trace(std::string_view line) {
  WordCursor words{line};
  if (find_operation(words.next()) == nullptr) return false;
  for (std::string_view word = words.next(); is_attribute(word); word = words.next()) {
    if (std::string_view{"TOL"}.find(tag_of(word)) != std::string_view::npos) return true;
  }
  return false;
}

std::unique_ptr<EventSource> read_garcosim_trace(LineReader lines) {
  return std::make_unique<GarCoSimReader>(std::move(lines));
}

}  // namespace gcsim
