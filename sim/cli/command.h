#pragma once

// What a command is made of. Only command_parser.cpp sees the parsing library.

#include <cstdint>
#include <string>
#include <vector>

#include "sim/cli/console.h"
#include "sim/cli/value_readers.h"

namespace gcsim {

enum class Occurs : std::uint8_t { at_most_once, once, any_number, at_least_once };

constexpr bool is_required(Occurs occurs) { return occurs == Occurs::once || occurs == Occurs::at_least_once; }
constexpr bool repeats(Occurs occurs) { return occurs == Occurs::any_number || occurs == Occurs::at_least_once; }

// The options and operands of one command. Its parsing, its help, the manual page and the shell's completion all come
// from these calls. Completion goes by a value's name: see complete_command.cpp.
class Arguments {
 public:
  virtual ~Arguments() = default;

  // `name` is as the help shows it: "SCENARIO". Whatever follows `--` is an operand, even if it begins with a dash.
  virtual void operand(const std::string& name, ValueReader read, const std::string& help,
                       Occurs occurs = Occurs::once) = 0;
  // `names` is like "-o,--output", and `value_name` like "DIR". Unless it may occur many times, the last value counts.
  virtual void option(const std::string& names, const std::string& value_name, ValueReader read,
                      const std::string& help, Occurs occurs = Occurs::at_most_once) = 0;
  virtual void flag(const std::string& names, bool& target, const std::string& help) = 0;
  // Collects, in order, the arguments that are spelt as `java` spells them: -Xmx64m, -XX:+UseSerialGC, -server.
  virtual void jvm_options(std::vector<std::string>& target) = 0;
  // Collects all that follows `--`, exactly as it was typed.
  virtual void words_after_dashes(const std::string& name, std::vector<std::string>& target, const std::string& help,
                                  Occurs occurs = Occurs::at_least_once) = 0;
};

// An InputError ends the program with status 2, and any other exception with status 1.
class Command {
 public:
  virtual ~Command() = default;

  virtual void declare(Arguments& arguments) = 0;
  virtual void run(const Console& console) = 0;
  // After `run`. Only a command that runs the user's program has a status of its own.
  [[nodiscard]] virtual int exit_status() const { return 0; }
};

}  // namespace gcsim
