#include "sim/cli/command_line.h"

#include <ostream>
#include <span>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/base/nearest_name.h"
#include "sim/cli/command_parser.h"
#include "sim/system/version.h"

namespace gcsim {
namespace {

constexpr int kFailed = 1;
constexpr int kBadInput = 2;

// `prefix` is empty or a group's name and a blank.
std::string list_commands(const std::string& prefix) {
  std::string text = fmt::format("Usage: gcsim {}COMMAND [ARGUMENTS]\n\n", prefix);
  for (const CommandInfo& info : commands()) {
    if (!info.is_group() && info.name.starts_with(prefix)) {
      text += fmt::format("  {:<16}{}\n", info.name, info.summary);
    }
  }
  return text + fmt::format("\n`gcsim {}COMMAND --help` describes one of them.\n", prefix);
}

const CommandInfo& find_command(const std::string& prefix, const std::string& word) {
  std::vector<std::string_view> known;
  for (const CommandInfo& info : commands()) {
    const std::optional<std::string_view> its_word = info.word_within(prefix);
    if (its_word == word) return info;
    if (its_word) known.push_back(*its_word);
  }
  for (const CommandInfo& info : commands()) {
    if (info.name.ends_with(' ' + word))
      throw InputError(fmt::format("unknown command \"{}{}\"; did you mean {}?", prefix, word, info.name));
  }
  throw InputError(fmt::format("unknown command \"{}{}\"{}", prefix, word, suggest_name(word, known)));
}

int dispatch(const Console& console, const std::string& prefix, std::span<const std::string> arguments) {
  if (arguments.empty()) {
    console.err << list_commands(prefix);
    return kBadInput;
  }
  const std::string& word = arguments.front();
  if (word == "help" && arguments.size() > 1) {
    std::vector<std::string> asked(arguments.begin() + 1, arguments.end());
    asked.emplace_back("--help");
    return dispatch(console, prefix, asked);
  }
  int status = 0;
  if (word == "--version") {
    console.out << "gcsim " << version() << '\n';
  } else if (word == "--help" || word == "-h" || word == "help") {
    console.out << "gcsim: " << kProgramSummary << ".\n\n" << list_commands(prefix);
  } else {
    const CommandInfo& info = find_command(prefix, word);
    if (info.is_group()) return dispatch(console, prefix + word + ' ', arguments.subspan(1));
    const std::unique_ptr<Command> command = info.make();
    if (parse_arguments(info, *command, arguments.subspan(1), console.out)) command->run(console);
    status = command->exit_status();
  }
  if (!console.out.flush()) throw std::runtime_error("cannot write to standard output");
  return status;
}

}  // namespace

int run_command_line(const Console& console) {
  try {
    return dispatch(console, "", console.arguments);
  } catch (const std::bad_alloc&) {
    console.err << "gcsim: the host ran out of memory\n";
    return kFailed;
  } catch (const std::exception& error) {
    console.err << "gcsim: " << error.what() << '\n';
    return dynamic_cast<const InputError*>(&error) != nullptr ? kBadInput : kFailed;
  }
}

}  // namespace gcsim
