#include "sim/options/base/container_limits.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include "model/base/limits.h"
#include "sim/options/base/pattern.h"

namespace gcsim {
namespace {

constexpr std::string_view kDockerMemory = "memory";
constexpr std::string_view kKubernetesMemory = "limits.memory";
constexpr std::string_view kProcessors = "cpus";
constexpr std::string_view kProcessorSet = "cpuset";
constexpr std::string_view kShare = "share";
constexpr std::string_view kOther = "other";

// The number at the front, which is taken off. It is NaN if there is none.
double take_number(std::string_view& text) {
  double number = std::nan("");
  text.remove_prefix(std::from_chars(text.data(), text.data() + text.size(), number).ptr - text.data());
  return number;
}

// For Docker every unit is a power of 1024. For Kubernetes only those with an i are, and m is a thousandth.
double bytes_in(std::string_view text, bool is_docker) {
  static const Pattern docker_unit("(?i)([kmgt]?)i?b?");
  static const Pattern kubernetes_unit("([kKMGT]?)i?");
  double bytes = take_number(text);
  const auto unit = (is_docker ? docker_unit : kubernetes_unit).whole(text);
  if (!unit) return std::nan("");
  const std::size_t power = unit->back().empty() ? 0 : std::string_view("kKmMgGtT").find(unit->back()) / 2 + 1;
  for (std::size_t i = 0; i < power; ++i) bytes *= is_docker || text.ends_with('i') ? 1024 : 1000;
  return bytes;
}

double processors_in(std::string_view text) {
  const double number = take_number(text);
  return std::ceil(text.empty() ? number : text == "m" ? number / 1000 : std::nan(""));
}

// Such as "0-3,8".
double size_of_set(std::string_view text) {
  static const Pattern set(R"(\d{1,4}(-\d{1,4})?(,\d{1,4}(-\d{1,4})?)*)");
  static const Pattern range(R"((\d+)-?(\d*))");
  if (!set.matches(text)) return std::nan("");
  double size = 0;
  while (auto found = range.take_next(text)) {
    size += found->back().empty() ? 1 : take_number(found->back()) - take_number((*found)[1]) + 1;
  }
  return size;
}

void note_rival(const Place& earlier, const Place& place, Diagnostics& diagnostics) {
  diagnostics.caveats.push_back(fmt::format(
      "The limits on lines {} and {} of {} differ and may be for different containers, but only one is used.",
      earlier.line, place.line, place.file));
}

}  // namespace

void ContainerLimits::read(std::string_view name, std::string_view value, const Place& place,
                           Diagnostics& diagnostics) {
  constexpr double kLeastMemory = 16.0 * 1024 * 1024;
  constexpr double kMostMemory = 1e18;
  if (name == kShare) {
    processor_share = place;
    return;
  }
  if (name == kDockerMemory || name == kKubernetesMemory) {
    if (const double bytes = bytes_in(value, name == kDockerMemory); bytes >= kLeastMemory && bytes < kMostMemory) {
      const Bytes size{static_cast<std::uint64_t>(bytes)};
      if (memory && memory->value != size) note_rival(memory->place, place, diagnostics);
      memory = {size, place};
      return;
    }
  } else if (name == kProcessors || name == kProcessorSet) {
    const double count = name == kProcessors ? processors_in(value) : size_of_set(value);
    if (count >= 1 && count <= limits::kProcessors) {
      if (processors && count != processors->value && name == kProcessors)
        note_rival(processors->place, place, diagnostics);
      if (!processors || count < processors->value) processors = {static_cast<unsigned>(count), place};
      return;
    }
  }
  diagnostics.caveats.push_back(
      fmt::format("The limit \"{:.60}\" on {} is not used, though a JVM may size its heap and count its workers by it.",
                  value, place.in_words()));
}

std::string_view docker_limit_named(std::string_view option) {
  if (option == "-m" || option == "--memory" || option == "--limit-memory") return kDockerMemory;
  if (option == "--cpus" || option == "--limit-cpu") return kProcessors;
  if (option == "--cpuset-cpus") return kProcessorSet;
  if (option == "-c" || option == "--cpu-shares") return kShare;
  return option == "--cpu-quota" ? kOther : "";
}

std::string_view deployment_limit_named(std::string_view path) {
  static const Pattern docker_memory(R"((.*\.)?(mem_limit|deploy\.resources\.limits\.memory))");
  static const Pattern kubernetes_memory(R"((.*\.)?limits\.memory)");
  static const Pattern processors(R"((.*\.)?(limits\.cpu|cpus))");
  static const Pattern processor_set(R"((.*\.)?cpuset)");
  static const Pattern share(R"((.*\.)?(requests\.cpu|cpu_shares))");
  static const Pattern other(R"((.*\.)?(cpu_quota|cpu_count)|(containerDefinitions\.)?(memory|cpu))");
  if (path.ends_with("reservations.cpus")) return "";
  if (docker_memory.matches(path)) return kDockerMemory;
  if (kubernetes_memory.matches(path)) return kKubernetesMemory;
  if (processors.matches(path)) return kProcessors;
  if (processor_set.matches(path)) return kProcessorSet;
  if (share.matches(path)) return kShare;
  return other.matches(path) ? kOther : "";
}

}  // namespace gcsim
