#pragma once

#include <span>

#include "model/events/records.h"
#include "reports/tables/decision_table.h"

namespace gcsim {

class CyclesTable : public DecisionTable<CycleRecord> {
  using Row = CycleRecord;

 public:
  CyclesTable();

  // clang-format off
  Count cycle = add("cycle", kMember<&Row::cycle>,
      "The cycle's number in its run, from 1.", InLog::always);
  Count after_gc = add("after_gc", kMember<&Row::after_gc>,
      "The last collection before it began.", InLog::always);
  Of<Rule> rule = add_rule();
  Of<OperandsOf> operands = add_operands();
  Of<CycleOutcome> outcome = add("outcome", kMember<&Row::outcome>,
      "`completed`, `concurrent_mode_failure`, `interrupted` by System.gc() or a tool, `unfinished`, or `undone` if "
      "G1 no longer needed it after its first pause.", InLog::always);
  Of<Duration> start = add("start", kMember<&Row::start>,
      "Virtual time since the JVM's start.", InLog::with_time_stamps);
  Of<Duration> duration = add("duration", kMember<&Row::duration>,
      "How long it took.", InLog::always);
  Of<Duration> time_until_full = add("time_until_full", kMember<&Row::time_until_full>,
      "The time that was left at its start, as CMS predicted once it could.");
  Of<Duration> initial_mark = add("initial_mark", kMember<&Row::initial_mark>,
      "A pause.", InLog::always);
  Of<Duration> mark = add("mark", kMember<&Row::mark>,
      "Concurrent.", InLog::always);
  Of<Duration> preclean = add("preclean", kMember<&Row::preclean>,
      "Concurrent.", InLog::always);
  Of<Duration> abortable_preclean = add("abortable_preclean", kMember<&Row::abortable_preclean>,
      "Concurrent.", InLog::always);
  Of<Duration> remark = add("remark", kMember<&Row::remark>,
      "A pause.", InLog::always);
  Of<Duration> sweep = add("sweep", kMember<&Row::sweep>,
      "Concurrent.", InLog::always);
  Of<Duration> reset = add("reset", kMember<&Row::reset>,
      "Concurrent.", InLog::always);
  Count young_collections = add("young_collections", kMember<&Row::young_collections>,
      "During it.", InLog::always);
  Of<Bytes> old_before = add("old_before", kMember<&Row::old_before>,
      "Used in the old generation at its start.", InLog::with_sizes_of_cycles);
  Of<Bytes> old_after = add("old_after", kMember<&Row::old_after>,
      "The same at its end.");
  Of<Bytes> old_capacity = add("old_capacity", kMember<&Row::old_capacity>,
      "Committed at its start.", InLog::with_sizes_of_cycles);
  Of<Bytes> marked = add("marked", kMember<&Row::marked>,
      "Found alive.");
  Of<Bytes> swept = add("swept", kMember<&Row::swept>,
      "Freed.");
  Of<Bytes> largest_free_block = add("largest_free_block", kMember<&Row::largest_free_block>,
      "At its end.");
  Count soft_discovered = add_discovered<ReferenceKind::soft>();
  Count weak_discovered = add_discovered<ReferenceKind::weak>();
  Count final_discovered = add_discovered<ReferenceKind::final>();
  Count phantom_discovered = add_discovered<ReferenceKind::phantom>();
  Of<Duration> reference_processing = added_later(add_reference_processing());
  Of<Bytes> young_at_remark = added_later(add("young_at_remark", kMember<&Row::young_at_remark>,
      "Used in the young generation, all of which remark scans.", InLog::always));
  Of<Duration> root_regions = added_later(add("root_regions", kMember<&Row::root_regions>,
      "Concurrent: G1 scans the survivors of the pause that started the cycle.", InLog::always));
  Of<Duration> rebuild = added_later(add("rebuild", kMember<&Row::rebuild>,
      "Concurrent: G1 rebuilds the remembered sets of the candidates.", InLog::always));
  Of<Duration> cleanup = added_later(add("cleanup", kMember<&Row::cleanup>,
      "A pause.", InLog::always));
  Count freed_regions = added_later(add("freed_regions", kMember<&Row::freed_regions>,
      "Those in which it found nothing alive.", InLog::always));
  Count candidate_regions = added_later(add("candidate_regions", kMember<&Row::candidate_regions>,
      "The old regions that it left to mixed pauses.", InLog::always));
  Count pruned_regions = added_later(add("pruned_regions", kMember<&Row::pruned_regions>,
      "Those that it dropped from the candidates, under `G1HeapWastePercent`.", InLog::always));
  // clang-format on
};

extern const CyclesTable kCycles;

using CycleRow = StoredRow<CycleRecord>;
using CycleRows = std::span<const CycleRow>;

}  // namespace gcsim
