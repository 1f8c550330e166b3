#include "sim/logs/parse/g1_notes.h"

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "model/base/limits.h"

namespace gcsim {
namespace {

using namespace std::chrono_literals;
using enum G1Figure;

enum class Unit : std::uint8_t { whole, ms };

struct Labelled {
  std::string_view label;  // What stands just before it. The first of a line may have none.
  std::optional<G1Figure> figure{};
  Unit unit = Unit::whole;
};

enum class Subject : std::uint8_t { this_pause, next_pause, next_cycle };

struct Note {
  std::string_view start;
  std::array<Labelled, 6> figures{};  // In the line's order. Any may be missing.
  Subject subject = Subject::this_pause;
};

constexpr std::array<Labelled, 6> kTrigger{{{"occupancy: ", trigger_occupancy_bytes},
                                            {"allocation request: ", trigger_request_bytes},
                                            {"threshold: ", trigger_threshold_bytes}}};

// JDK 7 and 8 begin theirs in lower case.
constexpr auto kNotes = std::to_array<Note>({
    {"Eden regions: ", {{{"", eden_before}, {"(", next_eden}}}},
    {"Survivor regions: ", {{{"", survivors_before}, {"->", survivors_after}, {"(", most_survivors}}}},
    {"Old regions: ", {{{"", old_before}, {"->", old_after}}}},
    {"Archive regions: ", {{{"", archive}}}},
    {"Humongous regions: ", {{{"", humongous_before}, {"->", humongous_after}}}},
    {"Merge Heap Roots: ", {{{"", merging_time, Unit::ms}}}},
    {"Evacuate Collection Set: ", {{{"", evacuating_time, Unit::ms}}}},
    {"Parallel Time: ", {{{"", evacuating_time, Unit::ms}, {"GC Workers: ", workers}}}},
    {"Humongous Reclaim: ", {{{"", reclaiming_time, Unit::ms}}}},
    {"Attempting full compaction"},
    {"Attempting maxim"},
    {"Old PLAB allocation: ", {{{", used: ", buffered_old_bytes}}}},
    {"Old other allocation: ", {{{", direct allocated: ", direct_old_bytes}}}},

    {"Attempt heap expansion (allocation request failed)",
     {{{"request: ", failed_request_bytes}}},
     Subject::next_pause},
    {"attempt heap expansion, reason: allocation request failed",
     {{{"request: ", failed_request_bytes}}},
     Subject::next_pause},
    {"Preventive GC, ", {{{"Predicted need ", predicted_need}}}, Subject::next_pause},
    {"Request concurrent cycle initiation (occupancy", kTrigger, Subject::next_cycle},
    {"request concurrent cycle initiation, reason: occupancy", kTrigger, Subject::next_cycle},

    {"Start choosing CSet. ", {{{"base time: ", base_time, Unit::ms}, {"pause time: ", pause_goal, Unit::ms}}}},
    {"start choosing CSet, ", {{{"base time: ", base_time, Unit::ms}, {"pause time: ", pause_goal, Unit::ms}}}},
    {"Add young regions to CSet. ", {{{"region time: ", young_time, Unit::ms}}}},
    {"add young regions to CSet, ", {{{"region time: ", young_time, Unit::ms}}}},
    {"Added young regions to CSet. ", {{{"eden time: ", young_time, Unit::ms}, {"base time: ", base_time, Unit::ms}}}},
    {"Finish choosing CSet. ", {{{"old: ", old_collected}, {"region time: ", old_time, Unit::ms}}}},
    {"finish choosing CSet, ", {{{"old: ", old_collected}, {"predicted pause time: ", whole_time, Unit::ms}}}},
    {"Start adding ",
     {{{"Min ", least_old}, {"max ", most_old}, {"available ", candidates}, {"time remaining ", time_left, Unit::ms}}}},
    {"Finish adding old regions to CSet", {{{"max ", most_old}, {"min ", least_old}}}},
    {"finish adding old regions to CSet", {{{"max: ", most_old}, {"min: ", least_old}}}},
    {"Finish adding ",
     {{{"Initial: ", old_collected}, {"optional: ", optional_old}, {"initial time: ", old_time, Unit::ms}}}},
    {"Finish choosing collection set old regions. ",
     {{{"Initial: ", old_collected}, {"optional: ", optional_old}, {"remaining: ", time_left_after_old, Unit::ms}}}},
    {"Pruned ", {{{"", pruned}, {"out of ", candidates_and_pruned}}}},
    {"request mixed gcs ", {{{"candidate old regions: ", candidates_and_pruned}}}},

    {"Predicted base time: total ", {{{"", next_base_time, Unit::ms}}}},
    {"Predicted total base time: total ", {{{"", next_base_time, Unit::ms}}}},
    {"Young desired length ",
     {{{"", desired_young},
       {"min young length ", least_young},
       {"max young length ", most_young},
       {"by mmu ", eden_by_interval},
       {"by pause ", eden_by_pause}}}},
    {"Young target length: Common ", {{{"end of collection ", free_regions}, {"reserve region ", reserve}}}},

    {"Basic information (value update), ",
     {{{"threshold: ", threshold_bytes}, {"(", threshold_percent}, {"target occupancy: ", committed_bytes}}}},
    {"Adaptive IHOP information (value update), ",
     {{{"target occupancy: ", room_bytes},
       {"buffer size: ", young_bytes},
       {"allocation rate: ", old_growth_bytes_per_s},
       {"phase length: ", marking_time, Unit::ms}}}},
    {"Marking candidates exhausted"},
    {"Old candidate collection set empty"},
});

constexpr auto kOldStops = std::to_array<std::pair<std::string_view, OldStop>>({
    {"Marking candidates exhausted", OldStop::all},
    {"Old candidate collection set empty", OldStop::all},
    {"candidate old regions not available", OldStop::all},
    {"reached min", OldStop::least},
    {"reached max", OldStop::most},
    {"Maximum number of regions", OldStop::most},
    {"too high", OldStop::pause_goal},
    {"retained candidates", OldStop::retained},
});

void read_figures(LogCursor rest, const Note& note, G1Figures& figures) {
  for (const auto& [label, figure, unit] : note.figures) {
    LogCursor at = rest;
    if (!figure || !at.skip_past(label)) continue;
    const std::optional<Duration> time = unit == Unit::ms ? at.time(1ms) : std::nullopt;
    const std::optional<std::uint64_t> count = unit == Unit::ms ? std::nullopt : at.whole();
    if (time && *time > limits::kRunTime) continue;  // Damage, which would overflow a sum.
    if (time) figures.set(*figure, time->count());
    if (count) figures.set(*figure, *count);
    if (time || count) rest = at;
  }
}

void read_words(std::string_view line, G1Figures& figures) {
  if (line.starts_with("Adaptive IHOP")) figures.set(is_adaptive, contains(line, "active: true"));
  if (!contains(line, "inish adding ") && !contains(line, " exhausted") && !contains(line, " empty")) return;
  for (const auto& [words, stop] : kOldStops) {
    if (contains(line, words)) return figures.set(old_stop, stop);
  }
}

}  // namespace

bool G1Notes::read(LogCursor message, G1Figures& figures) {
  constexpr std::size_t kLongestNote = 500;
  const std::string_view line = message.rest().substr(0, kLongestNote);
  const auto* const note =
      std::ranges::find_if(kNotes, [&](const Note& each) { return LogCursor(line).at(each.start); });
  if (note == kNotes.end()) return false;
  // That asks whether to undo the cycle that has just begun.
  if (note->subject == Subject::next_cycle && contains(line, "Revise IHOP")) return true;
  read_figures(LogCursor(line.substr(note->start.size())), *note,
               note->subject == Subject::next_pause   ? for_next_pause_
               : note->subject == Subject::next_cycle ? for_next_cycle_
                                                      : figures);
  read_words(line, figures);
  return true;
}

void G1Notes::hand_over(LogEntry& entry) {
  entry.g1.merge(std::exchange(for_next_pause_, {}));
  if (entry.starts_a_cycle()) entry.g1.merge(std::exchange(for_next_cycle_, {}));
}

}  // namespace gcsim
