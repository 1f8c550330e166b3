#pragma once

// What a command is made of. Only command_line.cpp sees the parsing library.

#include <cstdint>
#include <functional>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace gcsim {

struct Console {
  std::ostream& out;                     // Results.
  std::ostream& err;                     // Progress and warnings.
  bool err_is_terminal = false;          // So a line of it can be written over.
  std::vector<std::string> arguments{};  // As typed, without the program's name.

  void warn(std::string_view message) const;
};

// Takes one value from the command line. An InputError that it throws gets the option's name in front.
using ValueReader = std::function<void(const std::string& value)>;

ValueReader into(std::string& target);
ValueReader into(std::optional<std::string>& target);
ValueReader into(std::vector<std::string>& target);
std::uint64_t parse_whole_number(std::string_view text, std::uint64_t min, std::uint64_t max);
double parse_real_number(std::string_view text, double min, double max);
std::vector<std::string> split_at_commas(std::string_view list);
// "10,50,90", where an item may also be a range such as "0-100".
std::vector<std::uint64_t> parse_weights(const std::string& list);

// For an unsigned number of any width, or an optional one.
template <class Number>
ValueReader whole_number_into(Number& target, std::uint64_t min, std::uint64_t max) {
  return [&target, min, max](const std::string& value) { target = parse_whole_number(value, min, max); };
}

enum class Occurs : std::uint8_t { at_most_once, once, any_number, at_least_once };

// The options and operands of one command.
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
