#include "sim/options/surroundings.h"

#include <fmt/format.h>

#include "model/config/jdks/flag_lives.h"

namespace gcsim {
namespace {

constexpr JdkSpan kJdksThatCountShares{.last = 8};

bool sets_processors(const std::string& option) { return option.starts_with("-XX:ActiveProcessorCount="); }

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
  if (!is_supported || !pasted.jdk().startup.knows_containers) {
    if (place != nullptr) {
      pasted.warnings.push_back(
          fmt::format("{}: {} sizes itself by the whole machine, and not by the container's limits", place->brief(),
                      is_supported ? "JDK 7" : "with -XX:-UseContainerSupport a JVM"));
    }
    return {};
  }
  if (limits.processor_share && !limits.processors && !counts_processors && kJdksThatCountShares.has(pasted.read_for)) {
    pasted.caveats.push_back(fmt::format(
        "The container's share of the processors on {} is not used, though without a limit JDK 8 counts its processors "
        "by it; -XX:ActiveProcessorCount gives the count.",
        limits.processor_share->in_words()));
  }
  return limits;
}

bool is_for_unnamed_later_jdk(const PastedOptions& pasted) {
  return pasted.needs_jdk_9 && !pasted.named_jdk && !kJdksWithUnifiedLogging.has(pasted.read_for);
}

void note_other_jdk(PastedOptions& pasted) {
  const unsigned modelled = pasted.jdk().version;
  const std::optional<Stated<unsigned>>& named = pasted.named_jdk;
  if (named && named->value != modelled) {
    pasted.caveats.push_back(fmt::format("JDK {} stands in for JDK {}, named on {}, whose counts and sizes may differ.",
                                         modelled, named->value, named->place.in_words()));
  } else if (pasted.needs_jdk_9 && !kJdksWithUnifiedLogging.has(modelled)) {
    pasted.caveats.push_back(
        fmt::format("JDK {} stands in for a later one, which {:.60} on {} needs and which may choose G1; name it with "
                    "--jdk or the scenario's jdk.",
                    modelled, pasted.needs_jdk_9->text, pasted.needs_jdk_9->place.in_words()));
  } else if (const auto caveat = stand_in_caveat(pasted.read_for)) {
    pasted.caveats.push_back(*caveat);
  }
}

}  // namespace gcsim
