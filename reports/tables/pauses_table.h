#pragma once

#include <span>

#include "model/events/records.h"
#include "reports/tables/stored_table.h"

namespace gcsim {

class PausesTable : public Table<PauseRecord> {
  using Row = PauseRecord;

 public:
  PausesTable();

  // clang-format off
  Of<PauseKind> kind = add("kind", kMember<&Row::kind>,
      "`young`, `mixed`, `full` if it held a full collection, or a cycle's `initial_mark`, `remark` or `cleanup`.",
      InLog::always);
  Of<Duration> start = add("start", kMember<&Row::start>,
      "Virtual time since the JVM's start.", InLog::with_time_stamps);
  Of<Duration> length = add("pause", kMember<&Row::length>,
      "Its length.", InLog::always);
  Of<Duration> cpu = added_later(add("cpu", kMember<&Row::cpu>,
      "The time of all threads together. A real log gives it in steps of 10 ms.", InLog::always));
  Of<Duration> system_cpu = added_later(add("system_cpu", kMember<&Row::system_cpu>,
      "The part of that in the kernel. Only a real log has it.", InLog::always));
  // clang-format on
};

extern const PausesTable kPauses;

using PauseRow = StoredRow<PauseRecord>;
using PauseRows = std::span<const PauseRow>;

}  // namespace gcsim
