#include <memory>
#include <ostream>

#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include "model/config/flag_table.h"
#include "sim/cli/declarations.h"
#include "sim/scenario/examples.h"
#include "sim/system/version.h"

namespace gcsim {
namespace {

// So that the formatter takes none of it for a request, and it can be pasted into a shell.
std::string roff(std::string_view text) {
  return absl::StrReplaceAll(std::string(text),
                             {{"\\", "\\e"}, {"-", "\\-"}, {"'", "\\(aq"}, {"`", "\\(ga"}, {"\n", " "}})
      .insert(0, text.starts_with('.') ? "\\&" : "");
}

std::string bold(std::string_view text) { return fmt::format("\\fB{}\\fR", roff(text)); }
std::string italic(std::string_view text) { return fmt::format("\\fI{}\\fR", roff(text)); }
std::string entry(std::string_view term, std::string_view text) {
  return fmt::format(".TP\n{}\n{}\n", term, roff(text));
}

std::string term_of(const DeclaredArgument& argument) {
  std::string term;
  for (const std::string& name : argument.names) term += (term.empty() ? "" : ", ") + bold(name);
  if (!argument.value_name.empty()) term += (term.empty() ? "" : " ") + italic(argument.value_name);
  return term;
}

std::string synopsis(const CommandInfo& command, const Declarations& declared) {
  std::string line = bold(fmt::format("gcsim {}", command.name));
  if (!declared.options.empty()) line += fmt::format(" [{}]", italic("OPTIONS"));
  for (const DeclaredArgument& option : declared.options) {
    if (is_required(option.occurs))
      line += fmt::format(" {} {}", bold(option.names.front()), italic(option.value_name));
  }
  for (const DeclaredArgument& operand : declared.operands) {
    const std::string term = term_of(operand) + (repeats(operand.occurs) ? "..." : "");
    line += is_required(operand.occurs) ? " " + term : " [" + term + "]";
  }
  if (declared.takes_jvm_options) line += fmt::format(" [{}]", italic("JVM OPTIONS"));
  if (const auto& words = declared.words_after_dashes) {
    const std::string text = fmt::format("{} {}...", bold("--"), term_of(*words));
    line += is_required(words->occurs) ? ' ' + text : " [" + text + ']';
  }
  return line + '\n';
}

std::string command_sections() {
  std::string synopses;
  std::string sections;
  for (const CommandInfo& command : commands()) {
    if (command.is_group()) continue;
    const Declarations declared = declarations_of(command);
    synopses += (synopses.empty() ? "" : ".br\n") + synopsis(command, declared);
    sections += fmt::format(".SS {}\n{}\n", command.name, roff(command.summary));
    const auto describe = [&](const DeclaredArgument& argument) {
      sections += entry(term_of(argument), argument.help);
    };
    for (const DeclaredArgument& operand : declared.operands) describe(operand);
    if (declared.words_after_dashes) describe(*declared.words_after_dashes);
    for (const DeclaredArgument& option : declared.options) describe(option);
  }
  return fmt::format(R"(.SH SYNOPSIS
{}.SH DESCRIPTION
gcsim replays a program's allocations under the Serial, Parallel, CMS and G1 collectors of JDK 7 to 25.
It writes what the JVM would do, and why, as CSV tables, figures and a GC log.
Results go to standard output; progress and warnings go to standard error.
.SH COMMANDS
{})",
                     synopses, sections);
}

std::string jvm_options_section() {
  std::string text = fmt::format(".SH JVM OPTIONS\nThey are spelt as for java: {}, {}, {} and these.\n",
                                 bold("-Xmx64m"), bold("-Xms64m"), bold("-Xmn16m"));
  for (const FlagGroup& group : flag_groups()) {
    text += fmt::format(".SS {}\n", roff(group.title));
    for (const FlagSpec& flag : group.flags) {
      const bool is_switch = flag.type() == FlagType::boolean;
      text += entry(is_switch ? bold(flag.option("true"))
                              : bold(flag.option("")) + italic(flag.type() == FlagType::estimator ? "NAME" : "N"),
                    flag.help);
    }
  }
  return text;
}

std::string scenarios_section() {
  std::string text = ".SH BUNDLED SCENARIOS\n";
  for (const Example& example : examples()) text += entry(bold(example.name), summary_of(example));
  return text;
}

class ManualCommand final : public Command {
 public:
  void declare(Arguments& /*arguments*/) override {}

  void run(const Console& console) override {
    console.out << fmt::format(R"(.TH GCSIM 1 "" "gcsim {}" "User Commands"
.nh
.ad l
.SH NAME
gcsim \- {}
)",
                               version(), roff(kProgramSummary))
                << command_sections() << jvm_options_section() << scenarios_section() << R"(.SH EXIT STATUS
0 when done, even if the simulated JVM ran out of memory; 2 for bad input or usage; 1 for anything else.
\fBrecord\fR ends with the status of the program that it ran.
.SH EXAMPLES
.nf
gcsim compare burst\-lock\-in
gcsim examples premature\-promotion > study.json
gcsim run study.json \-Xmx32m \-o results/study
gcsim explain results/study \-\-run 1 \-\-gc 3
.fi
.SH SEE ALSO
The whole manual starts at \fIshare/doc/gcsim/README.md\fR, under the prefix where gcsim is installed.
)";
  }
};

}  // namespace

std::unique_ptr<Command> make_manual_command() { return std::make_unique<ManualCommand>(); }

}  // namespace gcsim
