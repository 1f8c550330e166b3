#include "reports/tables/run_recorder.h"

#include <utility>

#include "reports/gc_log/log_writer.h"
#include "reports/tables/runs_table.h"

namespace gcsim {
namespace {

constexpr std::size_t index_of(Detail file) { return static_cast<std::size_t>(file); }

}  // namespace

StudyTables::StudyTables(std::span<const std::string> axes, std::vector<Detail> kept_details)
    : runs(kRuns.with_axes(axes)), kept(std::move(kept_details)) {}

void StudyTables::keep_only(const LogFilter& can_fill) {
  runs.keep_only(can_fill);
  details.keep_only(can_fill);
}

RunRecorder::RunRecorder(const StudyTables& tables, RunLabel label, const JvmSetup& setup, RunStore& store)
    : tables_(tables),
      label_(std::move(label)),
      setup_(setup),
      store_(store),
      run_cell_(std::to_string(label_.run) + ',') {
  for (const Detail file : tables.kept) keeps_[index_of(file)] = true;
  listeners_.add(meter_);
  listeners_.add(*this);
  if (keeps_[index_of(Detail::gc_log)]) {
    log_ = make_log_writer(log_text_, setup);
    listeners_.add(*log_);
  }
}

RunMeasures RunRecorder::finish(const RunRecord& record) {
  for (const ThreadGroupTlabs& group : thread_groups_.sums())
    add(Detail::thread_groups, tables_.details.thread_groups, group);
  store();
  const RunMeasures measures = meter_.finish(record, label_.log ? label_.log->longest_observed : Duration::max());
  std::string row;
  tables_.runs.append_row(row, "", {label_, setup_, measures});
  store_.finish(label_.run, row);
  return measures;
}

template <class Row>
void RunRecorder::add(Detail file, const Table<Row>& table, const Row& row) {
  if (keeps_[index_of(file)]) table.append_row(texts_[index_of(file)], run_cell_, row);
}

template <class Record>
void RunRecorder::add_parts(const Record& record, std::uint64_t gc, std::uint64_t cycle) {
  for (const ReferencePhaseRecord& phase : record.references.phases) {
    add(Detail::references, tables_.details.references, {phase, gc, cycle});
  }
  for (const WorkerRecord& worker : record.workers) add(Detail::workers, tables_.details.workers, {worker, gc, cycle});
}

void RunRecorder::on_collection(const CollectionRecord& collection) {
  add(Detail::collections, tables_.details.collections, collection);
  for (const ThreadTlabRecord& thread : collection.tlabs.threads) {
    add(Detail::tlabs, tables_.details.tlabs, {thread, collection.gc});
    thread_groups_.add(thread);
  }
  Bytes total;
  for (unsigned age = 0; age <= kMaxAge; ++age) {
    const Bytes size = collection.ages[age];
    if (size != Bytes{}) add(Detail::ages, tables_.details.ages, {{age, size, total += size}, collection.gc});
  }
  if (collection.regional) {
    for (const RegionUse& region : collection.regional->regions) {
      add(Detail::regions, tables_.details.regions, {region, collection.gc});
    }
  }
  add_parts(collection, collection.gc, 0);
  store_if_large();
}

void RunRecorder::on_cycle(const CycleRecord& cycle) {
  add(Detail::cycles, tables_.details.cycles, cycle);
  add_parts(cycle, 0, cycle.cycle);
  store_if_large();
}

void RunRecorder::on_pause(const PauseRecord& pause) {
  add(Detail::pauses, tables_.details.pauses, pause);
  if (texts_[index_of(Detail::pauses)].size() >= kMiB.count) store();
}

void RunRecorder::store_if_large() {
  auto held = static_cast<std::size_t>(log_text_.tellp());
  for (const std::string& text : texts_) held += text.size();
  if (held >= kMiB.count) store();
}

void RunRecorder::store() {
  if (!std::exchange(begun_, true)) store_.begin(label_.run);
  texts_[index_of(Detail::gc_log)] = log_text_.view();
  log_text_.str("");
  for (const Detail file : tables_.kept) {
    std::string& text = texts_[index_of(file)];
    if (!text.empty()) store_.append(label_.run, file, text);
    text.clear();
  }
}

}  // namespace gcsim
