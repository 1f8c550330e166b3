#include "tests/oracle/replayer/script.h"

#include <absl/container/flat_hash_map.h>

#include "model/base/layout.h"
#include "sim/traces/open_trace.h"
#include "tests/oracle/replayer/failure.h"

namespace gcsim::oracle {
namespace {

class Renumbering {
 public:
  void add(Event event) {
    switch (event.kind) {
      case EventKind::ref: use(event.operand); [[fallthrough]];
      case EventKind::instance:
      case EventKind::array: declare(event.subject); break;
      case EventKind::alloc:
        event.operand -= (kObjectHeaderSize + kSlotSize * event.detail).count;
        event.kind = EventKind::array;
        declare(event.subject);
        break;
      case EventKind::store: use(event.operand); [[fallthrough]];
      case EventKind::drop:
      case EventKind::hold:
      case EventKind::get:
      case EventKind::clear:
      case EventKind::jniweak: use(event.subject); break;
      case EventKind::thread:
        running_ = event.subject;
        if (threads_.try_emplace(running_, script.threads).second) ++script.threads;
        event.subject = threads_[running_];
        break;
      case EventKind::exit: threads_.erase(running_); break;
      case EventKind::gc:
        if (event.detail != 0) fail("the trace has a `gc` with a cause, which a program cannot ask for");
        if (script.prologue_threads == 0) script.prologue_threads = script.threads;
        break;
      case EventKind::work: break;
      case EventKind::keep: fail("the trace has a `keep`, which the replayer cannot act out");
      case EventKind::gap:  // It allows no folds.
      case EventKind::stretch:
      case EventKind::classes: return;
    }
    script.events.push_back(event);
  }

  Script script;

 private:
  void declare(std::uint64_t& id) {
    if (!objects_.emplace(id, script.last_use.size()).second) fail("the trace allocates an id twice");
    script.last_use.emplace_back();
    script.names.push_back(id);
    use(id);
  }
  void use(std::uint64_t& id) {
    const auto found = objects_.find(id);
    if (found == objects_.end()) fail("the trace names an object that it has not allocated");
    id = found->second;
    script.last_use[id] = script.events.size();
  }

  absl::flat_hash_map<std::uint64_t, std::size_t> objects_{{0, 0}};
  absl::flat_hash_map<std::uint64_t, std::size_t> threads_{{0, 0}};
  std::uint64_t running_ = 0;
};

}  // namespace

Script read_script(const std::filesystem::path& trace) {
  Renumbering renumbering;
  const std::unique_ptr<EventSource> source = open_trace(trace);
  for (auto batch = source->next_batch(); !batch.empty(); batch = source->next_batch()) {
    for (const Event& event : batch) renumbering.add(event);
  }
  const Script& script = renumbering.script;
  if (script.prologue_threads == 0 || script.events[0].kind != EventKind::array) {
    fail("the trace has no prologue: an array that stands for the JVM's own, and then a `gc`");
  }
  return std::move(renumbering.script);
}

}  // namespace gcsim::oracle
