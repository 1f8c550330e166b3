#include "sim/cli/command_parser.h"

#include <algorithm>
#include <filesystem>
#include <ostream>
#include <utility>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/base/nearest_name.h"

namespace gcsim {
namespace {

// The arguments of one command, as CLI11 parses them.
class CommandParser final : public Arguments {
 public:
  explicit CommandParser(const CommandInfo& info)
      : app_(std::string(info.summary), fmt::format("gcsim {}", info.name)) {
    app_.allow_extras();  // So that the message about them can be ours.
  }

  void operand(const std::string& name, ValueReader read, const std::string& help, Occurs occurs) override {
    // CLI11 gets only the first of several, as it would take a file named "[prod]" among them for a list.
    if (repeats(occurs)) read_further_operand_ = named(name, read);
    CLI::Option* const added = add(name, std::move(read), help, occurs);
    if (repeats(occurs)) added->expected(1, -1);
  }

  void option(const std::string& names, const std::string& value_name, ValueReader read, const std::string& help,
              Occurs occurs) override {
    CLI::Option* const added = add(names, std::move(read), help, occurs)->type_name(value_name);
    added->multi_option_policy(repeats(occurs) ? CLI::MultiOptionPolicy::TakeAll : CLI::MultiOptionPolicy::TakeLast);
  }

  void flag(const std::string& names, bool& target, const std::string& help) override {
    app_.add_flag_callback(
        names, [&target] { target = true; }, help);
  }

  void jvm_options(std::vector<std::string>& target) override {
    jvm_options_ = &target;
    app_.footer("JVM options are spelt as for java: -Xmx64m -XX:+UseSerialGC -XX:CMSExpAvgFactor=25");
  }

  void words_after_dashes(const std::string& name, std::vector<std::string>& target, const std::string& help,
                          Occurs occurs) override {
    words_after_dashes_ = &target;
    if (is_required(occurs)) usage_of_dashes_ = fmt::format("expected `{} [OPTIONS] -- {}...`", app_.get_name(), name);
    // For the help. CLI11 never gets these words, as it would split one like "[a,b]".
    const ValueReader refuse = [](const std::string&) {
      throw InputError("put `--` before the command, as in `-- java -jar app.jar`");
    };
    operand(name, read_further_operand_ ? read_further_operand_ : refuse, "After `--`. " + help, Occurs::any_number);
  }

  // Returns false if the user asked for help, and got it.
  bool parse(std::span<const std::string> arguments, std::ostream& out) {
    std::vector<std::string> ours = without_jvm_options(without_words_after_dashes(arguments));
    std::ranges::reverse(ours);  // CLI11 takes them from the back.
    try {
      app_.parse(ours);
    } catch (const CLI::CallForHelp&) {
      out << app_.help();
      return false;
    } catch (const CLI::ParseError& error) {
      throw InputError(fmt::format("{}; see `{} --help`", error.what(), app_.get_name()));
    }
    bool options_ended = false;
    for (const std::string& extra : app_.remaining()) {
      if (extra == "--" && !std::exchange(options_ended, true)) continue;
      if (!read_further_operand_ || (extra.starts_with('-') && !options_ended)) reject(extra);
      read_further_operand_(extra);
    }
    if (!usage_of_dashes_.empty() && words_after_dashes_->empty()) throw InputError(usage_of_dashes_);
    return true;
  }

 private:
  static ValueReader named(const std::string& names, ValueReader read) {
    return [read = std::move(read), name = names.substr(names.rfind(',') + 1)](const std::string& value) {
      try {
        read(value);
      } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", name, error.what()));
      }
    };
  }

  CLI::Option* add(const std::string& names, ValueReader read, const std::string& help, Occurs occurs) {
    auto read_all = [read = named(names, std::move(read))](const CLI::results_t& values) {
      std::ranges::for_each(values, read);
      return true;
    };
    return app_.add_option(names, CLI::callback_t(std::move(read_all)), help)->required(is_required(occurs));
  }

  [[nodiscard]] bool takes_value(const std::string& argument) const {
    const CLI::Option* const found = argument.starts_with('-') ? app_.get_option_no_throw(argument) : nullptr;
    return found != nullptr && found->get_items_expected_min() > 0;
  }

  // One dash and a word. But -j2 and -oDIR are ours, where -javaagent:x is not. Also @FILE, unless a file has that very
  // name.
  [[nodiscard]] bool is_jvm_option(const std::string& argument) const {
    if (std::error_code ignored; argument.starts_with('@')) return !std::filesystem::exists(argument, ignored);
    if (argument.size() <= 2 || argument[0] != '-' || argument[1] == '-') return false;
    return argument.starts_with("-ja") || !takes_value(argument.substr(0, 2));
  }

  std::span<const std::string> without_words_after_dashes(std::span<const std::string> arguments) {
    const auto dashes = std::ranges::find(arguments, "--");
    if (words_after_dashes_ == nullptr || dashes == arguments.end()) return arguments;
    words_after_dashes_->assign(dashes + 1, arguments.end());
    return {arguments.begin(), dashes};
  }

  std::vector<std::string> without_jvm_options(std::span<const std::string> arguments) {
    std::vector<std::string> ours;
    std::vector<std::string>* owed_a_value = nullptr;
    bool options_ended = jvm_options_ == nullptr;
    for (const std::string& argument : arguments) {
      if (owed_a_value != nullptr) {
        std::exchange(owed_a_value, nullptr)->push_back(argument);
      } else if (!options_ended && is_jvm_option(argument)) {
        jvm_options_->push_back(argument);
        if (argument == "-cp" || argument == "-classpath") owed_a_value = jvm_options_;
      } else {
        ours.push_back(argument);
        options_ended = options_ended || argument == "--";
        if (takes_value(argument)) owed_a_value = &ours;
      }
    }
    return ours;
  }

  [[noreturn]] void reject(const std::string& extra) const {
    if (!extra.starts_with("--")) {
      throw InputError(fmt::format("unexpected argument \"{}\"; see `{} --help`", extra, app_.get_name()));
    }
    std::vector<std::string> names;
    for (const CLI::Option* const known : app_.get_options()) {
      for (const std::string& name : known->get_lnames()) names.push_back("--" + name);
    }
    const std::string given = extra.substr(0, extra.find('='));
    throw InputError(fmt::format("unknown option {}{}", given,
                                 suggest_name(given, std::vector<std::string_view>(names.begin(), names.end()))));
  }

  CLI::App app_;
  ValueReader read_further_operand_;
  std::vector<std::string>* jvm_options_ = nullptr;
  std::vector<std::string>* words_after_dashes_ = nullptr;
  std::string usage_of_dashes_;
};

}  // namespace

bool parse_arguments(const CommandInfo& info, Command& command, std::span<const std::string> words, std::ostream& out) {
  CommandParser parser(info);
  command.declare(parser);
  return parser.parse(words, out);
}

}  // namespace gcsim
