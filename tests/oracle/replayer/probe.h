#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gcsim::oracle {

// A field that the JVM describes for debuggers, or one that lies `beyond` bytes after such a field.
struct Field {
  std::string_view type;
  std::string_view name;
  std::size_t beyond = 0;
};

// How to get a GC log, and the words in it at which the replayer acts.
struct LogFormat {
  std::string_view name;  // Tells record.py how to read it.
  std::vector<std::string> flags;
  std::string_view pause_begins;
  std::string_view pause_ends;
  std::string_view full_gc_begins;
  std::vector<std::string_view> cms_boundaries;  // The ends of other fragments at which the free lists are at rest.
};

// All that the replayer must know of one JDK. Offsets are those of conda-forge's builds, and are checked before use.
struct Probe {
  int jdk = 0;
  std::string_view specification;  // The property java.vm.specification.version.
  std::vector<std::string> flags;  // Besides those that every JDK gets.
  LogFormat log;
  std::string_view g1_log;  // What the log needs besides under G1. Without it, G1 is refused.

  Field young_generation;
  Field old_generation;
  Field tenured_space;
  std::string_view space_type;           // Declares a space's bottom and end...
  std::string_view parallel_space_type;  // ...and the same under Parallel.

  // The offsets of the pointers that lead to the promotion average, from the old generation or Parallel's policy.
  std::vector<std::size_t> old_to_promoted;
  std::vector<std::size_t> policy_to_promoted;
  bool serial_full_gc_samples = false;

  // The symbol is the average of allocating threads, or points to a structure that has it at the offset.
  std::string_view allocating_threads;
  std::optional<std::size_t> allocating_threads_offset;
  Field eden_share;

  std::optional<Field> parallel_full_gc_count;  // In the heap; otherwise the compactor has its own.
  bool soft_clock_has_copy = false;             // One that collections do not always refresh from the Java field.
  bool pending_list_is_a_field = true;
  bool threads_have_access_context = true;
};

// Fails if there is none for that JDK.
Probe probe_for(int jdk);

}  // namespace gcsim::oracle
