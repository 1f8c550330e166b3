#include "sim/scenario/trace_heads.h"

#include "sim/recorder/bundled_trace.h"
#include "sim/traces/open_trace.h"

namespace gcsim {

std::optional<TraceInfo> TraceHeads::of(const std::string& trace) {
  const std::scoped_lock lock(mutex_);
  const auto [found, is_new] = known_.try_emplace(trace);
  std::optional<TraceInfo>& head = found->second;
  if (is_new) head = peek_at_trace(file_of_trace(trace));
  if (head) head->notes.clear();
  return head;
}

}  // namespace gcsim
