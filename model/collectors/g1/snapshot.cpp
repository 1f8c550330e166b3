#include "model/collectors/g1/snapshot.h"

#include <vector>

namespace gcsim {

void MarkingSnapshot::begin(const G1Regions& regions) {
  marks_.bits.clear();
  thread = {};
  references.setup_policy(SoftReferences::by_policy);
  references.enable_discovery();
  marker_.emplace(runtime_, regions, references, marks_);
}

void MarkingSnapshot::abandon() {
  references.take_over_from_cycle();
  references.settings.discovering = false;
  end();
}

void MarkingSnapshot::keep_roots() {
  for (const Oop root : runtime_.objects.roots()) keep(root);
  keep(runtime_.references.newest_finalizer);
  keep(runtime_.references.newest_pending);
}

void MarkingSnapshot::forget(Oop settled) {
  if (!marker_ || !is_marked(settled)) return;
  std::vector<WorkItem> others;
  while (!thread.queue.empty()) {
    const WorkItem item = thread.queue.pop_newest();
    if (item.object != settled) others.push_back(item);
  }
  for (; !others.empty(); others.pop_back()) thread.queue.push(others.back());
}

}  // namespace gcsim
