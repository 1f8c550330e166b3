#pragma once

// The loops in vectorized/ are written once and compiled for each of these, so that one program runs on every
// processor, and with AVX2 on those that have it. Their results are the same.

namespace gcsim {

struct Baseline {};
struct Avx2 {};  // With BMI1 and BMI2.

// Calls `loop` with the best of them that this processor has.
template <class Loop>
auto with_best_instructions(Loop loop) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2")) {
    return loop(Avx2{});
  }
#endif
  return loop(Baseline{});
}

}  // namespace gcsim
