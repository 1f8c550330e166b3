#include "sim/studies/tune/answer_text.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/base/lists.h"
#include "reports/text/readable.h"
#include "reports/text/shell_words.h"

namespace gcsim {
namespace {

using TextTable = std::vector<std::vector<std::string>>;

// Those of the goal, and then the usual ones that say anything.
std::vector<GoalColumn> shown_columns(const TuningGoal& goal, const std::vector<const TriedRun*>& runs) {
  std::vector<GoalColumn> columns{goal.minimized};
  const auto add = [&](GoalColumn column) { add_once(columns, column); };
  for (const Requirement& each : goal.requirements) add(each.column);
  const Measures& m = kMeasures;
  for (const GoalColumn column : {GoalColumn(m.pause_total), GoalColumn(m.pause_max), GoalColumn(m.young_collections),
                                  GoalColumn(m.mixed_collections), GoalColumn(m.full_collections), GoalColumn(m.cycles),
                                  GoalColumn(m.promotion_failures), GoalColumn(m.evacuation_failures),
                                  GoalColumn(m.promoted), GoalColumn::heap()}) {
    if (std::ranges::any_of(runs, [&](const TriedRun* run) { return run != nullptr && column.of(*run) > 0; }))
      add(column);
  }
  return columns;
}

std::string change_between(double before, double after) {
  return before == 0 || before == after ? "" : fmt::format("{:+.0f}%", 100 * (after - before) / before);
}

std::string before_and_after(const Tuning& tuning) {
  const TriedRun& before = tuning.given.run;
  const TriedRun& after = tuning.answer.run;
  TextTable lines{{"", "given", "tuned", "change"}};
  const auto outcome = [](const TriedRun& run) { return run.completed() ? "completed" : "out of memory"; };
  if (!before.completed()) lines.push_back({"outcome", outcome(before), outcome(after), ""});
  for (const GoalColumn column : shown_columns(tuning.goal, {&before, &after})) {
    lines.push_back({column.title(), column.readable(column.of(before)), column.readable(column.of(after)),
                     before.completed() ? change_between(column.of(before), column.of(after)) : ""});
  }
  for (std::vector<std::string>& line : lines) line.resize(tuning.changes_flags() ? 4 : 2);
  return aligned(lines, 1);
}

std::string by_collector(const Tuning& tuning) {
  if (tuning.by_collector.empty()) return "";
  std::vector<const TriedRun*> runs;
  TextTable lines{{"the best under"}};
  for (const TunedSetting& best : tuning.by_collector) {
    runs.push_back(best.run.completed() ? &best.run : nullptr);
    lines.front().emplace_back(best.collector->title);
  }
  for (const GoalColumn column : shown_columns(tuning.goal, {})) {
    std::vector<std::string>& line = lines.emplace_back(1, column.title());
    for (const TriedRun* const run : runs) line.push_back(run == nullptr ? "fails" : column.readable(column.of(*run)));
  }
  return '\n' + aligned(lines, 1);
}

std::string reason_to_keep(const Tuning& tuning) {
  if (tuning.settings == 1) return "The budget allowed no other setting to be tried. These are the given flags:";
  std::string text = fmt::format(
      "Keep the given flags. Nothing that was tried beats them by more than the model's error, which is {:.0f}%",
      100 * tuning.error);
  if (tuning.gain > tuning.error) text += ", if the program has a little more live data";
  text += '.';
  if (tuning.gain >= 0.005) {
    text += fmt::format(" The best setting gains {:.1f}%, with {}.", 100 * tuning.gain,
                        describe_change(tuning.given.options, tuning.best_options));
  }
  return text + (tuning.had_small_budget ? " The budget was small: without `--budget`, the search may find more." : "");
}

std::string verdict_of(const Tuning& tuning) {
  const TuningGoal& goal = tuning.goal;
  if (tuning.verdict == TuningVerdict::out_of_reach) {
    const Requirement* const failed = tuning.answer.run.completed() ? goal.failed_by(tuning.answer.run) : nullptr;
    return fmt::format(
        "No setting that was tried {}.{} {}", failed != nullptr ? "keeps " + failed->readable() : "completes",
        tuning.varies_heap ? "" : " `--vary heap` lets the heap change too.",
        tuning.changes_flags() ? "These options come nearest:" : "None comes much nearer than the given:");
  }
  if (tuning.verdict == TuningVerdict::keep) return reason_to_keep(tuning);
  const TriedRun& given = tuning.given.run;
  if (!given.completed()) return "The given flags run out of memory. Give java these options:";
  if (const Requirement* const failed = goal.failed_by(given)) {
    return fmt::format("The given flags do not keep {}. Give java these options:", failed->readable());
  }
  if (tuning.gain <= tuning.error) return "The given flags meet the goal, but with no margin. Give java these options:";
  return fmt::format("These options cut {} by {:.0f}%. Give them to java:", goal.minimized.subject(),
                     100 * (1 - goal.minimized.of(tuning.answer.run) / goal.minimized.of(given)));
}

std::string margin_of(const Tuning& tuning) {
  if (tuning.verdict == TuningVerdict::out_of_reach) return "";
  if (!tuning.margin) {
    return fmt::format("The margin is not known, as {}.",
                       tuning.knows_live_data ? "the budget was too small" : "the first runs had no collection");
  }
  const TuningMargin& margin = *tuning.margin;
  std::string text = margin.share == 0 ? "There is no margin."
                                       : fmt::format(
                                             "Margin: this answer still holds with {} more live data, which is {:.0f}% "
                                             "of what collections usually leave.",
                                             readable_size(margin.share * as_number(margin.alive)), 100 * margin.share);
  if (!margin.beyond.empty())
    text += fmt::format(" With {:.0f}% more live data, {}.", 100 * margin.next_share, margin.beyond);
  if (!tuning.goal.requires_times()) return text;
  return text + fmt::format(" Real pauses may be {:.2f} times as long as these before a requirement fails{}.",
                            margin.headroom,
                            margin.headroom >= kDefaultHeadroom ? "" : ", which is little: confirm it on the JVM");
}

std::string goal_of(const Tuning& tuning) {
  const TuningGoal& goal = tuning.goal;
  const std::string headroom = goal.requires_times() && goal.headroom > 1
                                   ? fmt::format(" even if real pauses are {} times as long", goal.headroom)
                                   : "";
  return fmt::format("Goal: {}{}. Starting from {}, gcsim tried {} in {}.", goal.readable(), headroom,
                     tuning.given.collector->title, counted(tuning.settings, "setting"), counted(tuning.runs, "run"));
}

std::string real_cell(GoalColumn column, const RealRun& real) {
  if (!real.run) return real.status == 0 ? "unknown" : "failed";
  return column.is_in_log() ? column.readable(column.of(*real.run)) : "unknown";
}

std::string judge_real_runs(const Tuning& tuning, const Confirmation& confirmation) {
  const RealRun& given = confirmation.given;
  const RealRun& answer = confirmation.answer.value_or(given);
  std::string text;
  if (given.status != 0) text += fmt::format("Under the given flags, java ended with status {}. ", given.status);
  if (confirmation.answer && answer.status != 0) {
    text += fmt::format("Under the tuned flags, java ended with status {}. ", answer.status);
  }
  if (!answer.run) return text;
  const GoalColumn column = tuning.goal.minimized;
  if (confirmation.answer && given.run && column.is_in_log() && !column.is_heap() && column.of(*given.run) > 0) {
    const double ratio = column.of(*answer.run) / column.of(*given.run);
    text += fmt::format("On the real JVM, the tuned flags {} {} by {:.0f}%. ", ratio <= 1 ? "cut" : "raised",
                        column.subject(), 100 * std::abs(1 - ratio));
  }
  return text + "Each is one run, and a JVM's pause total moves by about a tenth between runs.";
}

std::string judge_requirements(const TuningGoal& goal, const RealRun& real) {
  std::string text;
  for (const Requirement& each : goal.requirements) {
    if (!real.run || !each.column.is_in_log()) continue;
    const bool held = each.is_met_by(*real.run);
    text += wrapped(fmt::format(
        "The real JVM {} {}.{}", held ? "kept" : "did not keep", each.readable(),
        held || !each.column.is_timed() ? "" : " Try a larger `--headroom`, or costs from `gcsim calibrate`."));
  }
  return text;
}

}  // namespace

std::string answer_text(const Tuning& tuning) {
  std::string text = wrapped(verdict_of(tuning));
  if (!tuning.answer.options.empty()) text += fmt::format("\n  {}\n", shell_command(tuning.answer.options));
  text += '\n' + before_and_after(tuning) + by_collector(tuning);
  if (!tuning.changes.empty()) text += "\nWhat each change buys:\n";
  for (const FlagChange& change : tuning.changes) {
    text += wrapped(fmt::format("  * {}. {}{}{}", change.what, change.effect,
                                change.price.empty() ? "" : " It has a price. ", change.price),
                    "    ");
  }
  if (const std::string margin = margin_of(tuning); !margin.empty()) text += '\n' + wrapped(margin);
  return text + '\n' + wrapped(goal_of(tuning));
}

std::string confirmation_text(const Tuning& tuning, const Confirmation& confirmation) {
  const std::optional<RealRun>& answer = confirmation.answer;
  const auto logged = [](const RealRun& real) { return real.run ? &*real.run : nullptr; };
  TextTable lines{{"", "given", "given", "tuned", "tuned"}, {"", "predicted", "real", "predicted", "real"}};
  for (std::vector<std::string>& line : lines) line.resize(answer ? 5 : 3);
  for (const GoalColumn column : shown_columns(
           tuning.goal,
           {&tuning.given.run, &tuning.answer.run, logged(confirmation.given), answer ? logged(*answer) : nullptr})) {
    if (column.is_heap()) continue;
    std::vector<std::string>& line = lines.emplace_back(std::vector{
        column.title(), column.readable(column.of(tuning.given.run)), real_cell(column, confirmation.given)});
    if (answer) line.insert(line.end(), {column.readable(column.of(tuning.answer.run)), real_cell(column, *answer)});
  }
  std::string text = aligned(lines, 1) + '\n' + judge_requirements(tuning.goal, answer.value_or(confirmation.given)) +
                     wrapped(judge_real_runs(tuning, confirmation));
  std::set<std::string> caveats(confirmation.given.caveats.begin(), confirmation.given.caveats.end());
  if (answer) caveats.insert(answer->caveats.begin(), answer->caveats.end());
  for (const std::string& caveat : caveats) text += wrapped(caveat);
  return text;
}

}  // namespace gcsim
