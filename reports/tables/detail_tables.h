#pragma once

#include <cstdint>

#include "model/events/records.h"
#include "reports/tables/table.h"
#include "reports/tables/table_names.h"
#include "reports/tables/thread_groups.h"

namespace gcsim {

// A part of a collection or of a cycle. The number of the one that it is not part of is 0.
template <class Part>
struct PartOf : Part {
  std::uint64_t gc = 0;
  std::uint64_t cycle = 0;
};

struct AgeGroup {
  unsigned age = 0;
  Bytes size;
  Bytes total;
};

// The tables that a run fills as it goes, to write. Each row begins with the run's number, which is not among these
// columns.
struct DetailTables {
  DetailTables();

  void keep_only(const LogFilter& can_fill);
  [[nodiscard]] const TableInfo& info(Detail table) const;

  Table<CollectionRecord> collections;
  Table<PauseRecord> pauses;
  Table<PartOf<ThreadTlabRecord>> tlabs;
  Table<PartOf<AgeGroup>> ages;
  Table<PartOf<ReferencePhaseRecord>> references;
  Table<PartOf<WorkerRecord>> workers;
  Table<CycleRecord> cycles;
  Table<PartOf<RegionUse>> regions;
  Table<ThreadGroupTlabs> thread_groups;
};

}  // namespace gcsim
