#include "reports/measures/measures.h"

#include <algorithm>
#include <cmath>

namespace gcsim {
namespace {

std::optional<Percent> as_percent(std::optional<double> share) {
  return share ? std::optional{Percent{100 * *share}} : std::nullopt;
}

std::optional<double> paused_share(const RunMeasures& run) {
  const Duration observed = run.end - run.unobserved;
  if (observed <= Duration{}) return std::nullopt;
  return to_seconds(run.paused) / to_seconds(observed);
}

template <PauseKind Kind, auto Member>
constexpr auto kOfPauses = [](const RunMeasures& run) { return run.pauses(Kind).*Member; };

template <auto Array, std::size_t Index>
constexpr auto kElement = [](const RunMeasures& run) { return (run.*Array)[Index]; };

template <auto Window, auto Member>
constexpr auto kOfWindow = [](const RunMeasures& run) { return as_percent(run.*Window.*Member); };

}  // namespace

std::optional<double> AnyMeasure::number(const RunMeasures& run) const {
  const std::optional<MeasureValue> typed = value(run);
  return typed ? std::optional{std::visit([](auto each) { return as_number(each); }, *typed)} : std::nullopt;
}

const AnyMeasure* MeasureRegistry::find(std::string_view name) const {
  const auto found = std::ranges::find(all_, name, &AnyMeasure::name);
  return found == all_.end() ? nullptr : &*found;
}

const AnyMeasure& MeasureRegistry::append(std::string_view name, std::string_view unit, std::string_view meaning,
                                          InLog in_log, MeasureValue zero, decltype(AnyMeasure::value) value) {
  all_.push_back({all_.size(), std::string(name).append(unit), std::string(meaning), in_log, zero, value});
  return all_.back();
}

std::optional<double> Measures::mark_cons_of(const Run& run) {
  if (run.allocated == Bytes{}) return std::nullopt;
  const Bytes handled = run.copies.copied + run.copies.promoted_aged + run.copies.promoted_overflowed + run.marked;
  return std::round(1e9 * as_number(handled) / as_number(run.allocated)) / 1e9;
}

std::optional<Percent> Measures::paused_percent_of(const Run& run) { return as_percent(paused_share(run)); }

std::optional<Percent> Measures::throughput_of(const Run& run) {
  const std::optional<double> paused = paused_share(run);
  return as_percent(paused ? std::optional{1 - *paused} : std::nullopt);
}

std::optional<Percent> Measures::tlab_waste_percent_of(const Run& run) {
  if (run.freed_in_eden == Bytes{}) return std::nullopt;
  return as_percent(as_number(run.tlabs.waste()) / as_number(run.freed_in_eden));
}

std::optional<Percent> Measures::soft_miss_percent_of(const Run& run) {
  const std::uint64_t reads = run.soft_reads.hits + run.soft_reads.misses;
  return as_percent(reads > 0 ? std::optional{as_number(run.soft_reads.misses) / as_number(reads)} : std::nullopt);
}

template <ReferenceKind Kind>
Measures::OfReferences Measures::add_references() {
  const std::string kind(name_of(Kind));
  constexpr auto kIndex = static_cast<std::size_t>(Kind);
  return {add(kind + "_discovered", kElement<&Run::discovered, kIndex>,
              "References of the kind `" + kind + "` that collections and cycles discovered."),
          add(kind + "_processing", kElement<&Run::processing_by_kind, kIndex>,
              "Their part of `reference_processing_ns`.")};
}

template <std::size_t Phase>
Measure<Duration> Measures::add_reference_phase(std::string_view work) {
  return add("reference_phase" + std::to_string(Phase), kElement<&Run::processing_by_phase, Phase - 1>,
             "The part of `reference_processing_ns` in the phase that " + std::string(work) + '.');
}

template <PauseKind Kind>
Measures::OfPauses Measures::add_pauses() {
  const std::string kind(name_of(Kind));
  return {
      add(kind + "_pauses", kOfPauses<Kind, &PauseLengths::count>, "Pauses of the kind `" + kind + "`.", InLog::always),
      add(kind + "_pause_p50", kOfPauses<Kind, &PauseLengths::p50>, "Their 50th percentile.", InLog::always),
      add(kind + "_pause_p75", kOfPauses<Kind, &PauseLengths::p75>, "Their 75th percentile.", InLog::always),
      add(kind + "_pause_p95", kOfPauses<Kind, &PauseLengths::p95>, "Their 95th percentile.", InLog::always),
      add(kind + "_pause_p99", kOfPauses<Kind, &PauseLengths::p99>, "Their 99th percentile.", InLog::always),
      add(kind + "_pause_max", kOfPauses<Kind, &PauseLengths::max>, "The longest.", InLog::always)};
}

template <WindowUtilization RunMeasures::*Window>
Measures::OfWindow Measures::add_window(std::string_view length) {
  const std::string name(length);
  return {add("mmu_" + name, kOfWindow<Window, &WindowUtilization::minimum>,
              "The program's least share of any " + name + '.', InLog::with_time_stamps),
          add("bmu_" + name, kOfWindow<Window, &WindowUtilization::bounded>,
              "The same, of any window at least that long.", InLog::with_time_stamps)};
}

Measures::Measures() = default;

const Measures kMeasures;

}  // namespace gcsim
