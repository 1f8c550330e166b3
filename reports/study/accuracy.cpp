#include "reports/study/accuracy.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/lists.h"
#include "reports/study/layout_name.h"
#include "reports/text/readable.h"

namespace gcsim {
namespace {

template <class T>
void add_in_order(std::vector<T>& items, const T& item) {
  const auto place = std::ranges::lower_bound(items, item);
  if (place == items.end() || *place != item) items.insert(place, item);
}

// With a full stop. It may begin with a file's name, so its first letter stays as it is.
std::string as_sentence(std::string text) { return text.ends_with('.') ? std::move(text) : text + '.'; }

std::string accuracy_of_counts(const StudyInfo& study) {
  const std::string variation = fmt::format("statistical in runs with {}, where a real JVM does not repeat itself.",
                                            readable_list(study.causes_of_variation, "or"));
  const bool varies = !study.causes_of_variation.empty();
  if (!study.caveats.empty()) {
    return "Counts and sizes may differ from a real JVM's, for the reasons in the caveats." +
           (varies ? " They are also " + variation : "");
  }
  return varies ? "Counts and sizes are " + variation + " In any other run they are exact."
                : "Counts and sizes are exact: a real JVM of that release that made the same allocations would repeat "
                  "them.";
}

std::string dependence_on_processor(const StudyInfo& study) {
  const auto first = std::ranges::find_if(
      study.jdks, [](unsigned version) { return nearest_jdk(version).tlabs.reserves_for_prefetch; });
  if (first == study.jdks.end()) return "";
  return fmt::format(
      " On JDK {}{}, the room that a TLAB keeps for prefetching depends on the processor, so one other than a current "
      "x86-64 may shift a collection by a few objects.",
      *first, first + 1 == study.jdks.end() ? "" : " and later");
}

// "JDK 8", "JDK 7 and 8", "JDK 9 to 13" or "an unknown JDK".
std::string name_of_jdks(const StudyInfo& study) {
  std::vector<std::string> versions(study.jdks.size());
  std::ranges::transform(study.jdks, versions.begin(), [](unsigned version) { return std::to_string(version); });
  for (const std::string& range : study.jdk_ranges) versions.push_back(versions.empty() ? range : "JDK " + range);
  return versions.empty() ? "an unknown JDK" : "JDK " + readable_list(versions);
}

std::string clause_on_layouts(std::vector<std::string> layouts) {
  const bool is_one = layouts.size() == 1;
  std::erase(layouts, kDefaultLayoutName);
  if (layouts.empty()) return "";
  return fmt::format(", {}with {}", is_one ? "" : "some runs ", fmt::join(layouts, " and some with "));
}

}  // namespace

void add_causes_of_variation(const JvmConfig& jvm, std::vector<std::string>& causes) {
  if (jvm.finalizer_time > Duration{}) add_in_order(causes, std::string("finalizers that take time"));
  if (jvm.has_several_workers()) add_in_order(causes, std::string("several GC workers"));
  const CollectorVariant variant = jvm.variant();
  for (const std::string_view cause : variant.causes_of_variation) add_in_order(causes, std::string(cause));
}

void add_simulated_jvm(StudyInfo& study, const JvmSetup& jvm) {
  add_jdk(study, jvm.jdk.version);
  study.releases.clear();
  for (const unsigned version : study.jdks) study.releases.emplace_back(nearest_jdk(version).release);
  add_in_order(study.layouts, name_of(jvm.layout));
}

void add_cost_source(StudyInfo& study, CostSource source) { add_in_order(study.cost_sources, source); }

void add_jdk(StudyInfo& study, unsigned version) { add_in_order(study.jdks, version); }

void add_jdk_range(StudyInfo& study, const std::string& range) { add_in_order(study.jdk_ranges, range); }

void add_note(StudyInfo& study, const std::string& note) { add_once(study.notes, note); }

void add_caveats(StudyInfo& study, std::span<const std::string> caveats) {
  for (const std::string& caveat : caveats) add_in_order(study.caveats, as_sentence(caveat));
}

std::string origin_of(const StudyInfo& study) {
  return fmt::format("{} {}{}{}.", study.kind == StudyKind::log ? "Read from a log of" : "Simulated by the rules of",
                     name_of_jdks(study),
                     study.releases.empty() ? "" : fmt::format(" ({})", readable_list(study.releases)),
                     clause_on_layouts(study.layouts));
}

std::string origin_of_times(const StudyInfo& study) {
  std::vector<std::string> parts(study.cost_sources.size());
  std::ranges::transform(study.cost_sources, parts.begin(), [](CostSource source) {
    return fmt::format("from {}: {}", entry_of(source).origin, entry_of(source).error);
  });
  return parts.empty() ? "" : fmt::format("Times come {}.", fmt::join(parts, ". Others come "));
}

std::string origin_with_times(const StudyInfo& study) {
  return study.cost_sources.empty() ? origin_of(study) : origin_of(study) + ' ' + origin_of_times(study);
}

std::string provenance(const StudyInfo& study) {
  std::string text = wrapped(origin_of(study));
  if (!study.cost_sources.empty()) text += wrapped(origin_of_times(study));
  for (const std::string& caveat : study.caveats) text += wrapped("Caveat: " + caveat, "  ");
  return text;
}

std::string accuracy_statement(const StudyInfo& study) {
  if (study.kind == StudyKind::log) {
    return fmt::format("{} Counts, sizes and times are the real JVM's, to the rounding of its log{}.", origin_of(study),
                       study.caveats.empty() ? "" : " and but for what the caveats say");
  }
  return origin_of(study) + ' ' + accuracy_of_counts(study) + dependence_on_processor(study) + ' ' +
         origin_of_times(study) +
         " The clearing of soft references by age depends on them. Collections that class metadata or compiled code "
         "cause are not modelled.";
}

}  // namespace gcsim
