#pragma once

#include "sim/options/script_walk.h"

namespace gcsim {

// Which JVM a script starts: that of one of its java commands, or else one that gets its loose options.
struct StartedJvm {
  Environment environment;
  std::vector<WordList> arguments;
  Wrapping wrapping = Wrapping::loose;
};

// Where that is a guess, there is a caveat.
StartedJvm choose_jvm(const Walk& walk, const std::string& file, Choices& choices, Ledger& ledger, Remarks& remarks);

}  // namespace gcsim
