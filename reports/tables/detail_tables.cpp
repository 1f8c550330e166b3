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
          "resizing included, or under Serial and CMS the start of the pause's next collection.") {}

PausesTable::PausesTable() : Table(file_name_of(Detail::pauses), "A row for each stop of the program.") {}

TlabsTable::TlabsTable()
    : Table(file_name_of(Detail::tlabs),
            "A row for each collection and each thread that took a TLAB since the one before, newest thread first.") {}

AgesTable::AgesTable()
    : Table(file_name_of(Detail::ages), "A row for each young collection and each age that has survivors.") {}

ReferencesTable::ReferencesTable()
    : Table(file_name_of(Detail::references), "A row for each collection or CMS cycle, kind of reference and phase.") {}

WorkersTable::WorkersTable()
    : Table(file_name_of(Detail::workers),
            "A row for each collection or CMS cycle, phase and GC worker. The three times add up to the phase's "
            "length.") {}

CyclesTable::CyclesTable()
    : DecisionTable(file_name_of(Detail::cycles),
                    "A row for each concurrent CMS cycle. A phase that it did not reach has length 0.") {}

const CollectionsTable kCollections;
const PausesTable kPauses;
const TlabsTable kThreadTlabs;
const AgesTable kAges;
const ReferencesTable kReferences;
const WorkersTable kWorkers;
const CyclesTable kCycles;

DetailTables::DetailTables()
    : collections(kCollections),
      pauses(kPauses),
      tlabs(kThreadTlabs),
      ages(kAges),
      references(kReferences),
      workers(kWorkers),
      cycles(kCycles) {}

void DetailTables::keep_only(const LogFilter& can_fill) {
  const auto filter = [&](auto&... tables) { (tables.keep_only(can_fill), ...); };
  filter(collections, pauses, tlabs, ages, references, workers, cycles);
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
    case Detail::gc_log: break;
  }
  throw std::logic_error("the log is no table");
}

}  // namespace gcsim
