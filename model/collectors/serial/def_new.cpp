#include "model/collectors/serial/def_new.h"

#include <algorithm>
#include <span>
#include <vector>

#include "model/collectors/generational/scavenge.h"
#include "model/spaces/card_scanning.h"
#include "model/time/executor.h"
#include "model/tracing/cheney_scan.h"

namespace gcsim {
namespace {

// Within a run of dirty cards, slots are taken upwards. Dead objects are scanned like live ones.
//
// The head of the finalizer list is a static field, which lies on the lowest card, below all that the program has made.
// So it is visited first in a run that includes that card, or else at that end of all runs.
void scan_dirty_cards(Scavenge& scavenge, CheneyScan& scan, Worker& worker, OldUsage old) {
  worker.charge(scavenge.costs.clean_card * cards_below(to_words(old.used)).size());
  CardTable& cards = scavenge.heap.cards;
  std::vector<CardRun> runs = cards.dirty_runs(cards_below(to_words(old.capacity)));
  for (const CardRun run : runs) cards.clean(run);

  const std::span<Oop> finalizer_list{&scavenge.runtime.references.newest_finalizer, 1};
  if (scavenge.runtime.jdk().serial.scans_cards_upwards) {
    scan.visit_roots(worker, finalizer_list);
  } else {
    std::ranges::reverse(runs);
  }
  for (const CardRun run : runs) {
    worker.charge(scavenge.costs.dirty_card * run.size());
    if (run.first == 0) scan.visit_roots(worker, finalizer_list);
    for (const PlacedObject& placed : objects_on(run, scavenge.remembered, scavenge.objects)) {
      scan.scan_as_roots(worker, placed.oop, pointers_on(run, scavenge.objects[placed.oop], scavenge.heap.layout));
    }
  }
  scan.visit_roots(worker, finalizer_list);
}

}  // namespace

std::optional<Bytes> DefNew::scavenge(CollectionRecord& record, unsigned tenuring_threshold) {
  const OldUsage old = old_.usage();
  Scavenge scavenge(runtime_, heap_, record, old_.promotion_cost());
  CheneyScan scan(scavenge, heap_.to, old_, references_, tenuring_threshold);
  Executor executor(runtime_.clock, runtime_.costs(), Executor::kNoWorkers, record.workers);
  record.references = references_.discover_and_process(SoftReferences::by_policy, scan, executor, [&] {
    executor.run_once([&](Worker& worker) {
      scan.visit_roots(worker, {&runtime_.references.newest_pending, 1});
      scan.visit_roots(worker, scavenge.roots);
      scan_dirty_cards(scavenge, scan, worker, old);
      scan.step(worker);
    });
  });
  references_.enqueue(executor);
  scavenge.finish_and_flip();
  return scavenge.first_failure();
}

}  // namespace gcsim
