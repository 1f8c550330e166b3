#include "sim/cli/commands.h"

#include <array>

namespace gcsim {

// Each is defined in the file of its command.
std::unique_ptr<Command> make_explain_command();
std::unique_ptr<Command> make_report_command();
std::unique_ptr<Command> make_minheap_command();
std::unique_ptr<Command> make_tune_command();
std::unique_ptr<Command> make_compare_command();
std::unique_ptr<Command> make_run_command();
std::unique_ptr<Command> make_record_command();
std::unique_ptr<Command> make_flags_command();
std::unique_ptr<Command> make_log_command();
std::unique_ptr<Command> make_fit_command();
std::unique_ptr<Command> make_calibrate_command();
std::unique_ptr<Command> make_trace_generate_command();
std::unique_ptr<Command> make_trace_convert_command();
std::unique_ptr<Command> make_trace_stats_command();
std::unique_ptr<Command> make_trace_graph_command();
std::unique_ptr<Command> make_examples_command();
std::unique_ptr<Command> make_estimators_command();
std::unique_ptr<Command> make_schema_command();
std::unique_ptr<Command> make_manual_command();
std::unique_ptr<Command> make_complete_command();

std::optional<std::string_view> CommandInfo::word_within(std::string_view group) const {
  if (!name.starts_with(group) || name.find(' ', group.size()) != std::string_view::npos) return std::nullopt;
  return name.substr(group.size());
}

std::span<const CommandInfo> commands() {
  static constexpr std::array kCommands{
      CommandInfo{"flags", "Show the collector, sizes and flag values that a JVM would arrive at.", make_flags_command},
      CommandInfo{"run", "Run a scenario: one simulation, or all that its sweep asks for.", make_run_command},
      CommandInfo{"compare", "Try several values of AdaptiveSizePolicyWeight and CMSExpAvgFactor under each collector.",
                  make_compare_command},
      CommandInfo{"minheap", "Find the smallest heap that completes, and the smallest within a GC budget.",
                  make_minheap_command},
      CommandInfo{"tune", "Search for the flags that best meet a goal, from a scenario, a trace or a GC log.",
                  make_tune_command},
      CommandInfo{"report", "Write a study's report again, merge its shards, select from it, or join studies.",
                  make_report_command},
      CommandInfo{"explain", "Say why full collections happened, or any one, and what to change.",
                  make_explain_command},
      CommandInfo{"examples", "List the bundled scenarios, or print one to start from.", make_examples_command},
      CommandInfo{"estimators", "List the promotion estimators and their parameters.", make_estimators_command},
      CommandInfo{"schema", "Print the JSON Schema of scenario files, for editors.", make_schema_command},
      CommandInfo{"trace", "Make, convert and inspect traces.", nullptr},
      CommandInfo{"trace generate", "Write the workload of a scenario as a trace.", make_trace_generate_command},
      CommandInfo{"trace convert", "Write any readable trace as text or binary.", make_trace_convert_command},
      CommandInfo{"trace stats", "Check a trace and describe it.", make_trace_stats_command},
      CommandInfo{"trace graph", "Show what retains most at a point of a trace, cycles and paths.",
                  make_trace_graph_command},
      CommandInfo{"record", "Record a real Java program's trace.", make_record_command},
      CommandInfo{"log", "Read real GC logs, explain their full collections, and replay other weights.",
                  make_log_command},
      CommandInfo{"fit", "Write a scenario that reproduces a real GC log.", make_fit_command},
      CommandInfo{"calibrate", "Fit pause times to this machine, or to a log of a recorded program.",
                  make_calibrate_command},
      CommandInfo{"manual", "Print the manual page, for `man -l -`.", make_manual_command},
      CommandInfo{"complete", "List how a command line may go on, for the shell's completion.", make_complete_command},
  };
  return kCommands;
}

}  // namespace gcsim
