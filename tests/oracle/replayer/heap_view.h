#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "tests/oracle/replayer/libjvm.h"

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
  explicit HeapView(const Libjvm& libjvm);

  // The figures of record.py's PICTURE, with blanks between them. The CMS free lists may be walked only at a
  // generation's boundary, when nothing changes them; elsewhere their figure is 0.
  [[nodiscard]] std::string picture(bool at_boundary) const;
  [[nodiscard]] std::size_t old_used() const;

  [[nodiscard]] const Average& promoted() const { return promoted_->mean; }
  [[nodiscard]] Average& allocating_threads() const;
  [[nodiscard]] Average& eden_share(char* thread) const;
  // Gives the thread the TLAB state of one that has just started, by the JVM's own routine.
  void restart_tlab(char* thread) const;

  const bool parallel;
  const bool cms;
  const bool jdk8;

 private:
  struct PaddedAverage {
    Average mean;
    float padded;
    float deviation;
    std::uint32_t padding;
  };

  Average& checked(Average& average, const char* weight_flag) const;
  [[nodiscard]] std::size_t used(char* space) const;
  [[nodiscard]] std::size_t capacity(char* space) const;

  const Libjvm& libjvm_;
  char* young_;
  char* old_space_;
  std::size_t eden_at_;
  std::size_t from_at_;
  std::size_t bottom_at_;
  std::size_t top_at_;
  std::size_t end_at_;
  std::uint32_t* threshold_;
  PaddedAverage* promoted_;
};

}  // namespace gcsim::oracle
