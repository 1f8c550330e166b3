#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/options/parse/statements.h"

namespace gcsim {

// The instructions of a Dockerfile that do not mean what the same words would in a script.
class Dockerfile {
 public:
  explicit Dockerfile(Script& script) : script_(script) {}

  // Returns false if the words are no such instruction. `in_run` is whether a RUN is going on, and is set by one.
  bool read_instruction(const Context& context, std::span<const Word> words, bool& in_run);
  // Adds the command that the container starts with, and sets aside the stages that the last one is not built on.
  void finish(Context context);

 private:
  struct Stage {
    std::size_t first_statement;
    std::optional<std::size_t> base;
    std::vector<Word> entry_point, command;
  };

  void begin_stage(const Context& context, std::span<const Word> words);
  void replace(std::vector<Word>& command, Context context, std::span<const Word> words);
  void note_variables(std::span<const Word> words, bool are_for_build);
  void note_unknown_variables(const Context& context, std::span<const Word> command);

  Script& script_;
  std::vector<Stage> stages_;
  std::map<std::string, std::size_t> stage_names_;
  std::map<std::string, bool, std::less<>> is_for_build_;  // By variable.
};

}  // namespace gcsim
