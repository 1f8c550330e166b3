#include "sim/options/surroundings.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/config/resolve.h"

namespace gcsim {
namespace {

constexpr JdkSpan kJdksWithContainerSupport{.first = 8};
constexpr JdkSpan kJdksThatChooseG1{.first = 9};

bool sets_processors(const std::string& option) { return option.starts_with("-XX:ActiveProcessorCount="); }

// Later JDKs choose G1 on the machines on which the default JDK chooses its collector for servers.
bool is_machine_for_g1(const Request& request, const Machine& machine) {
  Request plain = parse_options({}, kDefaultJdk);
  plain.flags.active_processor_count = request.flags.active_processor_count;
  return resolve_jvm(plain, machine).setup.collector->name == kDefaultJdk.startup.server_collector;
}

}  // namespace

ContainerLimits heeded_limits(PastedOptions& pasted) {
  const ContainerLimits& limits = pasted.limits;
  const Place* const place = limits.memory       ? &limits.memory->place
                             : limits.processors ? &limits.processors->place
                                                 : nullptr;
  bool is_supported = true;
  bool counts_processors = false;
  for (const PlacedOption& option : pasted.options) {
    if (option.text.ends_with("UseContainerSupport")) is_supported = option.text.starts_with("-XX:+");
    counts_processors = counts_processors || sets_processors(option.text);
  }
  if (!is_supported || !kJdksWithContainerSupport.has(pasted.read_for)) {
    if (place != nullptr) {
      pasted.warnings.push_back(
          fmt::format("{}: {} sizes itself by the whole machine, and not by the container's limits", place->brief(),
                      is_supported ? "JDK 7" : "with -XX:-UseContainerSupport a JVM"));
    }
    return {};
  }
  if (limits.processor_share && !limits.processors && !counts_processors) {
    pasted.caveats.push_back(fmt::format(
        "The container's share of the processors on {} is not used, though without a limit JDK 8 counts its processors "
        "by it; -XX:ActiveProcessorCount gives the count.",
        limits.processor_share->in_words()));
  }
  return limits;
}

bool is_for_other_jdk(const PastedOptions& pasted) {
  return pasted.needs_jdk_9 || (pasted.named_jdk && pasted.named_jdk->value != pasted.jdk().version);
}

bool note_other_jdk(PastedOptions& pasted, const Request& request, const Machine& machine) {
  const unsigned modelled = pasted.jdk().version;
  const std::optional<Stated<unsigned>>& named = pasted.named_jdk;
  const bool is_other = named && named->value != modelled;
  if (!is_for_other_jdk(pasted)) return false;
  const std::vector<CollectorChoice> asked = request.collector_choices();
  const bool later_ones_choose_g1 = asked.empty() && is_machine_for_g1(request, machine);
  if (!is_other) {
    pasted.caveats.push_back(fmt::format("JDK {} stands in for a later one, which {:.60} on {} needs{}.", modelled,
                                         pasted.needs_jdk_9->text, pasted.needs_jdk_9->place.in_words(),
                                         later_ones_choose_g1 ? " and which would choose G1 here" : ""));
    return false;
  }
  if (kJdksThatChooseG1.has(named->value) && later_ones_choose_g1) {
    pasted.caveats.push_back(fmt::format(
        "JDK {}, named on {}, would choose G1 here, which gcsim does not model; these are the figures of JDK {}.",
        named->value, named->place.in_words(), modelled));
    return true;
  }
  const bool lacks_collector = asked.size() == 1 && named->value > asked[0].collector->jdks.last;
  pasted.caveats.push_back(fmt::format("JDK {} stands in for JDK {}, named on {}, {}.", modelled, named->value,
                                       named->place.in_words(),
                                       lacks_collector ? fmt::format("which has no {}", asked[0].collector->title)
                                                       : "whose counts and sizes may differ"));
  return false;
}

}  // namespace gcsim
