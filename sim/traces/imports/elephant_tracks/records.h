#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

#include "sim/system/line_reader.h"
#include "sim/traces/events/trace_format.h"

namespace gcsim::elephant_tracks {

// A record of any version and layout, with what the import needs of it.
struct Record {
  enum class Kind : std::uint8_t { allocation, store, death, tick, other };
  enum class Shape : std::uint8_t { object, array_of_pointers, array_of_primitives, array_of_either };

  Kind kind = Kind::other;
  std::uint64_t object = 0;  // Allocated, written to or dead.
  std::uint64_t thread = 0;

  // An allocation.
  std::uint64_t size = 0;
  std::string_view type;  // Valid until the next record.
  Shape shape = Shape::object;
  std::optional<std::uint32_t> length;

  // A store.
  std::uint64_t target = 0;
  std::uint64_t old_target = 0;
  std::optional<std::uint64_t> field;  // In an array, the index.

  // A death that belongs at this earlier tick.
  std::optional<std::uint64_t> earlier_tick;
};

// A record's letter, in upper case, and its fields.
struct Fields {
  static constexpr std::size_t kMax = 7;  // One more than any record has.

  char letter = 0;
  std::size_t count = 0;
  std::array<std::string_view, kMax> words;
};

// Takes the first record off `line`. With `decimal`, a letter that follows a digit starts another. Returns false if
// only blanks or a comment are left.
bool take_fields(std::string_view& line, bool decimal, Fields& fields);

// Whether a file's first line that is not a comment looks like a record.
bool is_record(std::string_view line);

// Streams the records of a file whose version is known.
class RecordReader {
 public:
  RecordReader(const std::filesystem::path& path, TraceFormat version);

  // Returns false at the end.
  bool next(Record& record);

  // Of the latest record. Time ticks at each entry to a method and each exit.
  [[nodiscard]] std::uint64_t line() const { return lines_.first_unconsumed_line() + taken_ - 1; }
  [[nodiscard]] std::uint64_t ticks() const { return ticks_; }
  [[nodiscard]] bool shares_its_line() const { return !rest_.empty(); }
  [[noreturn]] void fail(std::string_view message) const;

  [[nodiscard]] const std::string& name() const { return lines_.name(); }
  [[nodiscard]] std::optional<double> progress() const { return lines_.progress(); }

 private:
  bool take_line();
  Record parse();

  LineReader lines_;
  TraceFormat version_;
  Lines peeked_;
  std::size_t taken_ = 0;
  std::string_view rest_;  // Of the latest line.
  Fields fields_;
  std::uint64_t ticks_ = 0;
};

}  // namespace gcsim::elephant_tracks
