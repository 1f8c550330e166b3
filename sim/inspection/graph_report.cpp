#include "sim/inspection/graph_report.h"

#include <string_view>

#include <fmt/format.h>

#include "reports/text/readable.h"

namespace gcsim {
namespace {

using Rows = std::vector<std::vector<std::string>>;

constexpr std::size_t kStepsShownAtEachEnd = 10;

std::uint64_t number(ObjectId id) { return static_cast<std::uint64_t>(id); }

std::string retainers_table(std::span<const Retainer> retainers) {
  Rows rows{{"object", "size", "retains", "objects", "dominator"}};
  for (const auto& [id, size, retained, objects, dominator] : retainers) {
    rows.push_back({std::to_string(number(id)), readable_bytes(size), readable_bytes(retained), std::to_string(objects),
                    dominator == ObjectId::null ? "roots" : std::to_string(number(dominator))});
  }
  return aligned(rows, 1);
}

std::string cycles_table(std::span<const Cycle> cycles) {
  Rows rows{{"least id", "objects", "size"}};
  for (const auto& [id, objects, size] : cycles)
    rows.push_back({std::to_string(number(id)), std::to_string(objects), readable_bytes(size)});
  return aligned(rows, 1);
}

std::string path_text(std::span<const PathStep> path, ObjectId end) {
  std::string text = "roots";
  for (std::size_t i = 0; i < path.size(); ++i) {
    if (i == kStepsShownAtEachEnd && path.size() > 3 * kStepsShownAtEachEnd) {
      text += fmt::format(" -> ({} more)", path.size() - 2 * kStepsShownAtEachEnd);
      i = path.size() - kStepsShownAtEachEnd;
    }
    text += fmt::format(" -> {}[{}]", number(path[i].holder), path[i].slot);
  }
  return wrapped(fmt::format("{} -> {}", text, number(end)));
}

std::string as_json(const Retainer& object) {
  return fmt::format(R"({{"id": {}, "size_bytes": {}, "retained_bytes": {}, "retained_objects": {}, "dominator": {}}})",
                     number(object.id), object.size.count, object.retained.count, object.retained_objects,
                     object.dominator == ObjectId::null ? "null" : std::to_string(number(object.dominator)));
}

std::string as_json(const Cycle& cycle) {
  return fmt::format(R"({{"least_id": {}, "objects": {}, "size_bytes": {}}})", number(cycle.least_id), cycle.objects,
                     cycle.size.count);
}

std::string as_json(const PathStep& step) {
  return fmt::format(R"({{"id": {}, "slot": {}}})", number(step.holder), step.slot);
}

template <class Item>
void print_list(std::string_view key, const std::vector<Item>& items, std::ostream& out) {
  out << ",\n  \"" << key << "\": [";
  for (const Item& item : items) out << (&item == items.data() ? "\n    " : ",\n    ") << as_json(item);
  out << (items.empty() ? "]" : "\n  ]");
}

}  // namespace

void print_graph_text(const GraphAnswer& answer, std::ostream& out) {
  out << aligned({{"after", fmt::format("{} events, {} allocated", answer.events, readable_bytes(answer.allocated))},
                  {"live", fmt::format("{} objects, {}", answer.live_objects, readable_bytes(answer.live_bytes))},
                  {"roots", std::to_string(answer.roots)},
                  {"pointers", std::to_string(answer.pointers)},
                  {"cycles", fmt::format("{}, of {} objects", answer.cycle_count, answer.objects_in_cycles)}},
                 2);
  if (!answer.retainers.empty()) out << "\nWhat retains most:\n" << retainers_table(answer.retainers);
  if (!answer.cycles.empty()) out << "\nThe largest cycles:\n" << cycles_table(answer.cycles);
  if (answer.object) {
    out << '\n'
        << retainers_table({&*answer.object, 1}) << "A shortest path to it, as object[slot]:\n"
        << path_text(answer.path, answer.object->id);
  }
}

// It is all numbers, and a path can have millions of steps, so it is streamed without a JSON library.
void print_graph_json(const GraphAnswer& answer, std::ostream& out) {
  out << fmt::format(R"({{
  "events": {},
  "allocated_bytes": {},
  "live_objects": {},
  "live_bytes": {},
  "roots": {},
  "pointers": {},
  "cycle_count": {},
  "objects_in_cycles": {})",
                     answer.events, answer.allocated.count, answer.live_objects, answer.live_bytes.count, answer.roots,
                     answer.pointers, answer.cycle_count, answer.objects_in_cycles);
  print_list("retainers", answer.retainers, out);
  print_list("cycles", answer.cycles, out);
  if (answer.object) {
    out << ",\n  \"object\": " << as_json(*answer.object);
    print_list("path", answer.path, out);
  }
  out << "\n}\n";
}

}  // namespace gcsim
