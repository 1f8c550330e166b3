#include "sim/options/interpret/started_jvm.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "model/config/other_flags.h"
#include "sim/options/base/pattern.h"

namespace gcsim {
namespace {

std::vector<std::string_view> heap_options(const WordList& list) {
  std::vector<std::string_view> options;
  for (const Word& word : list.words) {
    if (may_affect_heap(word.text)) options.emplace_back(word.text);
  }
  return options;
}

// Through the arguments of the script or of a function, which gcsim does not follow.
bool may_get_options(const JavaCommand& command) {
  static const Pattern argument(R"(\$\{?[\d@*]\}?)");
  const auto first = std::ranges::find_if(command.arguments.words, [](const Word& word) {
    return word.text == "-jar" || argument.matches(word.text) || (word.unknown.empty() && !is_dashed(word.text));
  });
  return first != command.arguments.words.end() && argument.matches(first->text);
}

// How likely a command is to be the one that starts the program.
enum class Rank : std::uint8_t { asks_version, helper, is_final, tries_options, has_options };

Rank rank_of(const JavaCommand& command) {
  const bool only_asks = std::ranges::any_of(
      command.arguments.words, [](const Word& word) { return word.text == "-version" || word.text == "--version"; });
  if (!heap_options(command.arguments).empty()) return only_asks ? Rank::tries_options : Rank::has_options;
  if (only_asks) return Rank::asks_version;
  return command.is_final && !may_get_options(command) ? Rank::is_final : Rank::helper;
}

const JavaCommand* choose_command(const ScriptEffects& effects, const std::string& file, Choices& choices,
                                  Diagnostics& diagnostics) {
  std::vector<LineRange> lines;
  std::vector<Rank> ranks;
  for (const JavaCommand& command : effects.commands) {
    lines.push_back(command.arguments.lines);
    ranks.push_back(rank_of(command));
  }
  if (const auto chosen = choices.among(lines)) return &effects.commands[*chosen];
  if (ranks.empty()) return nullptr;
  const Rank best = std::ranges::max(ranks);
  const bool is_only_a_probe = best == Rank::tries_options && !effects.loose.empty() &&
                               std::ranges::count(ranks, Rank::is_final) == 0 &&
                               effects.loose.back().lines.first > lines.back().last;
  if (is_only_a_probe || (best <= Rank::helper && !effects.loose.empty())) {
    if (best != Rank::asks_version) {
      diagnostics.caveats.push_back(
          fmt::format("The options on {} are taken, though gcsim can follow them to none of the "
                      "file's java commands.",
                      Place{file, effects.loose.front().lines.first}.in_words()));
    }
    return nullptr;
  }

  lines.clear();
  std::set<std::vector<std::string_view>> distinct;
  const JavaCommand* last = nullptr;
  for (std::size_t i = 0; i < ranks.size(); ++i) {
    if (ranks[i] == best) last = &effects.commands[i];
    if (ranks[i] != best && ranks[i] != Rank::is_final) continue;
    lines.push_back(effects.commands[i].arguments.lines);
    distinct.insert(heap_options(effects.commands[i].arguments));
  }
  if (distinct.size() > 1) {
    diagnostics.caveats.push_back(
        fmt::format("Of {} java commands with different options, the one on {} is taken; choose with {}.", lines.size(),
                    Place{file, last->arguments.lines.first}.in_words(), choices.how_to_choose(lines)));
  }
  return last;
}

// Options with the same subject rule one another out.
std::string_view subject_of(std::string_view option) {
  static const Pattern collector(R"(-XX:\+Use(Serial|Parallel|ConcMarkSweep|G1|Z|Shenandoah)GC)");
  if (collector.matches(option)) return "the collector";
  return option.starts_with("-XX:") ? flag_name_in(option.substr(4)) : option.substr(0, 4);
}

using Settings = std::map<std::string_view, std::string_view>;

Settings settings_of(const WordList& list) {
  Settings settings;
  for (const std::string_view option : heap_options(list)) {
    if (is_jvm_option(option)) settings[subject_of(option)] = option;
  }
  return settings;
}

// Nothing says whether two lists of options are for one JVM. That matters where they disagree.
std::vector<WordList> choose_lists(const ScriptEffects& effects, const std::string& file, Choices& choices,
                                   Ledger& ledger, Diagnostics& diagnostics) {
  std::vector<LineRange> lines;
  for (const WordList& list : effects.loose) lines.push_back(list.lines);
  const std::optional<std::size_t> chosen = choices.among(lines);
  const Settings wanted = chosen ? settings_of(effects.loose[*chosen]) : Settings{};

  std::vector<WordList> taken;
  std::map<std::string_view, std::pair<std::string_view, LineRange>> earlier;
  for (const WordList& list : effects.loose) {
    const Settings settings = settings_of(list);
    if (std::ranges::any_of(settings, [&](const auto& each) {
          return wanted.contains(each.first) && wanted.at(each.first) != each.second;
        })) {
      ledger.explain(list.words, "is among options that disagree with those that --take names", Notice::listed);
      continue;
    }
    taken.push_back(list);
    bool is_reported = false;
    for (const auto& [subject, option] : settings) {
      const auto& [other, where] = earlier.try_emplace(subject, option, list.lines).first->second;
      if (other == option || std::exchange(is_reported, true)) continue;
      diagnostics.caveats.push_back(fmt::format(
          "Lines {} and {} of {} disagree on {:.60}, and may be for different JVMs; both are taken, in that order, "
          "unless you choose with {}.",
          where.first, list.lines.first, file, subject, choices.how_to_choose(std::array{where, list.lines})));
    }
  }
  return taken;
}

}  // namespace

StartedJvm choose_jvm(const ScriptEffects& effects, const std::string& file, Choices& choices, Ledger& ledger,
                      Diagnostics& diagnostics) {
  const JavaCommand* const command = choose_command(effects, file, choices, diagnostics);
  for (const JavaCommand& each : effects.commands) {
    ledger.explain(each.arguments.words, "is for another java command", Notice::listed);
  }
  if (command == nullptr)
    return {effects.at_end, choose_lists(effects, file, choices, ledger, diagnostics), Wrapping::loose};
  return {command->environment, {command->arguments}, Wrapping::command};
}

}  // namespace gcsim
