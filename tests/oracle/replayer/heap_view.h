#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "tests/oracle/replayer/libjvm.h"
#include "tests/oracle/replayer/probe.h"

namespace gcsim::oracle {

// One of the JVM's decaying averages, as it lies in memory.
struct Average {
  float value;
  std::uint32_t samples;
  std::uint32_t weight;
  bool seasoned;
  float last;
};

// Reads a running JVM's heap from its own data structures.
class HeapView {
 public:
  HeapView(const Libjvm& libjvm, const Probe& probe);

  // The figures of record.py's PICTURE, with blanks between them. The CMS free lists may be walked only at a
  // generation's boundary, when nothing changes them; elsewhere their figure is 0.
  // G1's log gives every byte, so it has none.
  [[nodiscard]] std::string picture(bool at_boundary) const;
  // Under G1, only after a full collection.
  [[nodiscard]] std::size_t old_used() const;
  [[nodiscard]] std::size_t region_size() const { return libjvm_.global<std::size_t>("G1HeapRegionSize"); }
  [[nodiscard]] const char* bottom() const { return at<char*>(heap_, libjvm_.offset_of("CollectedHeap", "_reserved")); }

  // Puts what start-up's full collections have counted or sampled back to where a new JVM has it.
  void forget_full_collections(unsigned count) const;
  // Makes the full collection under way sample `size` more, as if that had not been old when it began.
  void count_as_promoted(std::size_t size) const;

  [[nodiscard]] Average& allocating_threads() const;
  [[nodiscard]] Average& eden_share(char* thread) const;
  // Gives the thread the TLAB state of one that has just started, by the JVM's own routine.
  void restart_tlab(char* thread) const;

  const bool parallel;
  const bool cms;
  const bool g1;

 private:
  struct PaddedAverage {
    Average mean;
    float padded;
    float deviation;
    std::uint32_t padding;
  };

  void find_generations();
  void check_offset(bool holds, const char* sought) const;
  // Follows the pointer at each offset in turn.
  char* follow(char* start, const std::vector<std::size_t>& offsets, const char* sought) const;
  Average& average_at(char* address, const char* weight_flag, const char* sought) const;
  [[nodiscard]] std::size_t offset_of(const Field& field) const;
  [[nodiscard]] std::size_t used(char* space) const;
  [[nodiscard]] std::size_t capacity(char* space) const;

  const Libjvm& libjvm_;
  const Probe& probe_;
  char* heap_;
  char* young_ = nullptr;
  char* old_space_ = nullptr;
  std::size_t eden_at_ = 0;
  std::size_t from_at_ = 0;
  std::size_t bottom_at_ = 0;
  std::size_t top_at_ = 0;
  std::size_t end_at_ = 0;
  std::uint32_t* threshold_ = nullptr;
  PaddedAverage* promoted_ = nullptr;
};

}  // namespace gcsim::oracle
