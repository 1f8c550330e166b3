#pragma once

// What the agent inside a JVM tells `gcsim record`, once for each collection. Both ends are built together and run on
// one host, so a report crosses the pipe as it lies in memory, and is never stored.

#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "model/base/ids.h"
#include "model/base/layout.h"

namespace gcsim {

// Something that one thread of the program did.
struct Activity {
  enum class Kind : std::uint8_t { allocation, work, thread_start, thread_end, classes };

  Kind kind = Kind::allocation;
  std::optional<ReferenceKind> reference;  // Of an allocated reference object, whose first pointer is its referent.
  std::uint32_t thread = 0;
  std::uint32_t pointers = 0;  // How many of an allocated object's are reported.
  Shape shape;
  std::uint64_t amount = 0;  // Bytes allocated in this JVM's layout, nanoseconds worked, or classes loaded.
};

// A report covers the objects that survived the one before, and then those allocated since, all in order of
// allocation. They are numbered from 1 in that order, afresh in each report.
using ObjectNumber = std::uint32_t;
inline constexpr ObjectNumber kNoObject = 0;

struct HeapReport {
  enum class Occasion : std::uint8_t {
    routine,
    system_gc,
    exit_call,    // The last report: the program called System.exit or Runtime.halt.
    threads_end,  // The last report: no thread was left but daemons.
  };

  Occasion occasion = Occasion::routine;
  std::string jvm;                     // Its name and version.
  unsigned processors = 0;             // That it sees.
  std::uint64_t archived_objects = 0;  // The first of the run, which came from the class-data archive,
  Bytes archive_size;                  // and the room that it took.
  Bytes step;                          // The most that the agent let the program allocate for this report.
  std::vector<Activity> activities;    // Since the report before.
  std::vector<ObjectNumber> pointers;  // Of each object in turn, the dead too, just before the collection.
  std::vector<std::uint8_t> survived;  // For each object.
  // Ascending: those that died in a collection of which the JVM sent no event, such as `jmap -histo:live` starts. Their
  // pointers could not be read, and stand as null.
  std::vector<ObjectNumber> vanished;

  [[nodiscard]] bool is_last() const { return occasion >= Occasion::exit_call; }
};

// Passes each part of a report to `move_bytes(address, count)`, which reads or writes it and says whether it could.
template <class Report, class MoveBytes>
bool transfer(Report& report, MoveBytes move_bytes) {
  const auto sequence = [&](auto& items) {
    std::size_t count = items.size();
    if (!move_bytes(&count, sizeof count)) return false;
    if constexpr (!std::is_const_v<Report>) items.resize(count);
    return count == 0 || move_bytes(items.data(), count * sizeof items[0]);
  };
  return move_bytes(&report.occasion, sizeof report.occasion) && sequence(report.jvm) &&
         move_bytes(&report.processors, sizeof report.processors) &&
         move_bytes(&report.archived_objects, sizeof report.archived_objects) &&
         move_bytes(&report.archive_size, sizeof report.archive_size) && move_bytes(&report.step, sizeof report.step) &&
         sequence(report.activities) && sequence(report.pointers) && sequence(report.survived) &&
         sequence(report.vanished);
}

// False if nobody listens any more.
inline bool send(const HeapReport& report, std::FILE* pipe) {
  const auto write = [pipe](const void* from, std::size_t count) { return std::fwrite(from, count, 1, pipe) == 1; };
  return transfer(report, write) && std::fflush(pipe) == 0;
}

// False if the JVM has gone without sending another whole report.
inline bool receive(HeapReport& report, std::FILE* pipe) {
  return transfer(report, [pipe](void* to, std::size_t count) { return std::fread(to, count, 1, pipe) == 1; });
}

}  // namespace gcsim
