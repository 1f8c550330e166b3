#include "reports/tables/detail_tables.h"

#include <stdexcept>

#include "reports/tables/collections_table.h"
#include "reports/tables/cycles_table.h"
#include "reports/tables/part_tables.h"
#include "reports/tables/pauses_table.h"

namespace gcsim {

CollectionsTable::CollectionsTable()
    : DecisionTable(
          file_name_of(Detail::collections),
          "A row for each collection of one generation, so a pause can have two or more. A young collection that "
          "was refused has no row; the full one that ran in its place has. \"Afterwards\" is the end of the pause, "
          "resizing included, or under Serial and CMS the start of the pause's next collection. Under G1 a generation "
          "is a set of regions, and the old one includes the humongous regions.") {}

PausesTable::PausesTable() : Table(file_name_of(Detail::pauses), "A row for each stop of the program.") {}

TlabsTable::TlabsTable()
    : Table(file_name_of(Detail::tlabs),
            "A row for each collection and each thread that took a TLAB since the one before, newest thread first.") {}

AgesTable::AgesTable()
    : Table(file_name_of(Detail::ages), "A row for each young collection and each age that has survivors.") {}

ReferencesTable::ReferencesTable()
    : Table(file_name_of(Detail::references), "A row for each collection or cycle, kind of reference and phase.") {}

WorkersTable::WorkersTable()
    : Table(file_name_of(Detail::workers),
            "A row for each collection or cycle, phase and GC worker. The three times add up to the phase's "
            "length.") {}

CyclesTable::CyclesTable()
    : DecisionTable(file_name_of(Detail::cycles),
                    "A row for each concurrent cycle. A phase that it did not reach, or that its collector lacks, has "
                    "length 0.") {}

RegionsTable::RegionsTable()
    : Table(
          file_name_of(Detail::regions),
          "Under G1, a row for each collection and each region that is not free afterwards. It is written only if the "
          "scenario's `tables` names it.") {}

ThreadGroupsTable::ThreadGroupsTable()
    : Table(file_name_of(Detail::thread_groups),
            "If the workload [names its threads](workloads.md#threads), a row for each name, with the sums of those "
            "threads' rows in `tlabs.csv`.") {}

const CollectionsTable kCollections;
const PausesTable kPauses;
const TlabsTable kThreadTlabs;
const AgesTable kAges;
const ReferencesTable kReferences;
const WorkersTable kWorkers;
const CyclesTable kCycles;
const RegionsTable kRegionUses;
const ThreadGroupsTable kThreadGroupTlabs;

DetailTables::DetailTables()
    : collections(kCollections),
      pauses(kPauses),
      tlabs(kThreadTlabs),
      ages(kAges),
      references(kReferences),
      workers(kWorkers),
      cycles(kCycles),
      regions(kRegionUses),
      thread_groups(kThreadGroupTlabs) {}

void DetailTables::keep_only(const LogFilter& can_fill) {
  const auto filter = [&](auto&... tables) { (tables.keep_only(can_fill), ...); };
  filter(collections, pauses, tlabs, ages, references, workers, cycles, regions, thread_groups);
}

const TableInfo& DetailTables::info(Detail table) const {
  switch (table) {
    case Detail::collections: return collections.info();
    case Detail::pauses: return pauses.info();
    case Detail::tlabs: return tlabs.info();
    case Detail::ages: return ages.info();
    case Detail::references: return references.info();
    case Detail::workers: return workers.info();
    case Detail::cycles: return cycles.info();
    case Detail::regions: return regions.info();
    case Detail::thread_groups: return thread_groups.info();
    case Detail::gc_log: break;
  }
  throw std::logic_error("the log is no table");
}

}  // namespace gcsim
