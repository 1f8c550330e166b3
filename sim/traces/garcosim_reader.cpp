#include "sim/traces/garcosim_reader.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <fmt/core.h>

#include "model/input_error.h"
#include "sim/traces/imported_sizes.h"
#include "sim/traces/line_source.h"
#include "sim/traces/tally.h"
#include "sim/traces/words.h"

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

class GarCoSimReader final : public LineSource {
 public:
  explicit GarCoSimReader(LineReader lines) : LineSource(std::move(lines), parse_operation, 3) {}

  std::span<const Event> next_batch() override {
    const std::span<const Event> batch =
        translate_lines([this](std::uint8_t meaning, const LineNumbers& numbers, Output& output) {
          translate(static_cast<Operation>(meaning), numbers, output);
        });
    return batch.empty() ? drop_birth_holds() : batch;
  }

  [[nodiscard]] std::vector<std::string> warnings() const override {
    std::vector<std::string> warnings;
    sizes_.report(name(), warnings);
    missing_roots_.report(name(), "removals of a root that the thread does not have, ignored", warnings);
    others_.report(name(), "reads, locks and stores of primitives, which change no pointer, left out", warnings);
    return warnings;
  }

 private:
  // An allocation roots nothing here, but `alloc` holds its object. That hold lasts until the thread makes it a root
  // or allocates again.
  struct Thread {
    std::uint32_t id = 0;
    std::uint64_t birth_hold = 0;
    absl::flat_hash_map<std::uint64_t, std::uint64_t> root_counts;
  };

  void translate(Operation operation, const LineNumbers& numbers, Output& output) {
    const auto [object, wide] = numbers.wide;
    const auto [narrow, thread_id] = numbers.narrow;
    if (thread_id != kSameThread) line_thread_ = thread_id;
    if (operation == Operation::other) return others_.add(line_of(output));
    if (line_thread_ != thread_->id) switch_thread(output);
    switch (operation) {
      case Operation::allocate:
        drop(std::exchange(thread_->birth_hold, object), output);
        return output.add({object, sizes_.fit(Bytes{wide}, narrow, line_of(output)), narrow, EventKind::alloc});
      case Operation::add_root: return add_root(object, output);
      case Operation::remove_root: return remove_root(object, output);
      case Operation::write: return output.add({wide, object, narrow, EventKind::store});
      case Operation::write_static:
        if (object != 0) output.add({.subject = object, .kind = EventKind::hold});
        return drop(std::exchange(static_fields_[{narrow, wide}], object), output);
      case Operation::other: break;
    }
  }

  void switch_thread(Output& output) {
    const auto [entry, is_new] = thread_indices_.try_emplace(line_thread_, threads_.size());
    if (is_new) threads_.push_back({line_thread_});
    thread_ = &threads_[entry->second];
    output.add({.subject = line_thread_, .kind = EventKind::thread});
  }

  void add_root(std::uint64_t object, Output& output) {
    ++thread_->root_counts[object];
    if (object == thread_->birth_hold && object != 0) {
      thread_->birth_hold = 0;
    } else {
      output.add({.subject = object, .kind = EventKind::hold});
    }
  }

  void remove_root(std::uint64_t object, Output& output) {
    const auto entry = thread_->root_counts.find(object);
    if (entry == thread_->root_counts.end()) return missing_roots_.add(line_of(output));
    if (--entry->second == 0) thread_->root_counts.erase(entry);
    drop(object, output);
  }

  static void drop(std::uint64_t object, Output& output) {
    if (object != 0) output.add({.subject = object, .kind = EventKind::drop});
  }

  std::span<const Event> drop_birth_holds() {
    Output output = output_after_last_line();
    for (; threads_ended_ < threads_.size() && batch_of(output).size() < LineReader::kMaxLines; ++threads_ended_) {
      drop(threads_[threads_ended_].birth_hold, output);
    }
    return batch_of(output);
  }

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
