#pragma once

#include "sim/options/interpret/interpreter.h"

namespace gcsim {

// Which JVM a script starts: that of one of its java commands, or else one that gets its loose options.
struct StartedJvm {
  Environment environment;
  std::vector<WordList> arguments;
  Wrapping wrapping = Wrapping::loose;
};

// Where that is a guess, there is a caveat.
StartedJvm choose_jvm(const ScriptEffects& effects, const std::string& file, Choices& choices, Ledger& ledger,
                      Diagnostics& diagnostics);

}  // namespace gcsim
