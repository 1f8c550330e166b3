#include "model/collectors/g1/g1_policy.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "model/collectors/g1/g1_flags.h"
#include "model/collectors/g1/g1_rules.h"
#include "model/collectors/g1/predictions.h"

namespace gcsim {
namespace {

SurvivalRates first_survival_rates(const JvmSetup& jvm) {
  return {deviations_of(jvm), !g1_rules_of(jvm.jdk).sums_one_region_too_many};
}

Duration pause_interval(const Flags& flags) {
  return from_ms(static_cast<double>(kGCPauseIntervalMillis.value_in(flags)));
}

}  // namespace

G1Policy::G1Policy(G1Heap& heap)
    : predictor(heap.runtime.config),
      candidates(heap, predictor),
      refinement(heap),
      heap_(heap),
      marking_threshold_(heap.runtime.config),
      window_(pause_interval(flags()), from_ms(goal_ms())),
      growth_(heap.runtime.config, now()),
      eden_survival_(first_survival_rates(heap.runtime.config)),
      survivor_survival_(eden_survival_),
      free_after_pause_(heap.regions.free()) {
  remark_ms_.sample(0.05);
  cleanup_ms_.sample(0.2);
  choose_young(0, 0);
}

bool G1Policy::is_over_threshold(Bytes request) const {
  return !cycle_is_running && phase_ == Phase::young_only && heap_.regions.old_and_humongous() + request > threshold();
}

void G1Policy::check_threshold() {
  if (!is_over_threshold()) return;
  wanted_cycle_ = {rule::kOverMarkingThreshold, {heap_.regions.old_and_humongous().count, threshold().count}};
}

void G1Policy::ask_for_cycle(const Reason& reason, bool drops_candidates) {
  wanted_cycle_ = reason;
  if (!drops_candidates || phase_ == Phase::young_only) return;
  phase_ = Phase::young_only;
  candidates.abandon();
  marking_threshold_.abandon_timing();
}

std::pair<CycleStep, std::optional<Reason>> G1Policy::begin_pause() {
  if (phase_ == Phase::mixed) return {CycleStep::mixed, {}};
  if (phase_ == Phase::before_mixed) return {CycleStep::prepare_mixed, {}};
  if (cycle_is_running || !wanted_cycle_) return {CycleStep::normal, {}};
  return {CycleStep::concurrent_start, std::exchange(wanted_cycle_, std::nullopt)};
}

Duration G1Policy::wait_before(PauseKind kind) const {
  if (young_is_fixed()) return {};
  const double ms = (kind == PauseKind::remark ? remark_ms_ : cleanup_ms_).predict(deviations_of(heap_.runtime.config));
  return std::chrono::ceil<std::chrono::milliseconds>(window_.wait_for(from_ms(ms), now()));
}

void G1Policy::end_cycle_pause(PauseKind kind, Duration start) {
  const Duration length = now() - start;
  (kind == PauseKind::remark ? remark_ms_ : cleanup_ms_).sample(to_ms(length));
  window_.add(start, now());
  growth_.record_pause(start, now());
  marking_threshold_.leave_out(length);
  mutators_resumed_ += length;
  if (kind != PauseKind::cleanup) return;
  is_marking_or_rebuilding_ = false;
  if (candidates.count() > 0) {
    phase_ = Phase::before_mixed;
  } else {
    marking_threshold_.abandon_timing();
  }
}

std::uint64_t G1Policy::cards_in_young_sets() const {
  if (heap_.rules.groups_regions) return heap_.young_set->size();
  std::uint64_t cards = 0;
  for (const G1Region& region : heap_.regions.all()) cards += region.is_young() ? region.remembered->size() : 0;
  return cards;
}

Bytes G1Policy::predict_from_survivors() const {
  Bytes bytes;
  std::size_t age = heap_.survivors.size();
  for (const G1Region* region : heap_.survivors) {
    bytes += truncate_to_bytes(as_number(region->space.used()) * survivor_survival_.of_age(--age));
  }
  return bytes;
}

double G1Policy::predict_base_ms(std::uint64_t pending_cards, std::uint64_t set_cards) const {
  return predictor.cards_ms(pending_cards, set_cards, next_sort()) + predictor.constant_ms() +
         predictor.copy_ms(predict_from_survivors(), next_sort()) + predictor.young_regions_ms(heap_.survivors.size());
}

EdenPrediction G1Policy::predict_eden(std::uint64_t regions) const {
  if (regions == 0) return {};
  const double surviving = eden_survival_.of_newest(regions + (heap_.rules.sums_one_region_too_many ? 1 : 0));
  const Bytes bytes = truncate_to_bytes(surviving * as_number(heap_.regions.region_size()));
  return {predictor.copy_ms(bytes, next_sort()) + predictor.young_regions_ms(regions), surviving};
}

double G1Policy::predict_young_ms() const {
  const std::uint64_t set_cards = heap_.rules.groups_regions ? cards_in_young_sets() : predictor.set_cards(next_sort());
  return predict_base_ms(heap_.log.size(), set_cards) + predict_eden(heap_.regions.count(RegionKind::eden)).ms;
}

std::optional<Reason> G1Policy::reason_for_preventive_pause(Bytes request, std::uint64_t count) const {
  const G1Regions& regions = heap_.regions;
  if (!heap_.rules.pauses_preventively || !kG1UsePreventiveGC.is_on_in(flags())) return std::nullopt;
  if ((regions.young() == 0 && candidates.count() == 0) || count > regions.free()) return std::nullopt;
  const auto with_waste = [&](Bytes bytes) {
    return regions.needed_for(to_words(bytes * (100 + flags().target_plab_waste_pct) / 100));
  };
  const double from_eden = eden_survival_.of_newest(regions.count(RegionKind::eden) + 1);
  Bytes from_old;
  if (phase_ == Phase::mixed) {
    for (const RegionGroup* group : candidates.least_groups()) from_old += group->regions.front()->live();
  }
  const std::uint64_t needed =
      with_waste(truncate_to_bytes(from_eden * as_number(regions.region_size())) + predict_from_survivors()) +
      with_waste(from_old);
  if (needed <= regions.free() - count) return std::nullopt;
  return Reason{rule::kPreventive, {request.count, needed, regions.free()}};
}

void G1Policy::record_survival(std::span<G1Region* const> eden, std::span<G1Region* const> survivors) {
  const auto record = [&](SurvivalRates& rates, std::span<G1Region* const> oldest_first) {
    std::vector<double> shares;
    for (const G1Region* region : oldest_first) {
      shares.push_back(as_number(to_bytes(region->surviving)) / as_number(heap_.regions.region_size()));
    }
    std::ranges::reverse(shares);
    rates.record(shares, phase_ != Phase::mixed && !is_marking_or_rebuilding_);
  };
  record(eden_survival_, eden);
  record(survivor_survival_, survivors);
  survivor_survival_.cover(heap_.survivors.size());
}

void G1Policy::end_pause(const Outcome& outcome, RegionalRecord& record) {
  const bool is_mixed = outcome.step == CycleStep::mixed;
  const Duration program_time =
      outcome.start > mutators_resumed_ ? outcome.start - mutators_resumed_ : std::chrono::milliseconds{1};
  window_.add(outcome.start, now());
  // A pause that fails is unlike the next, so nothing is learnt from it.
  if (!outcome.failed) {
    eden_regions_per_ms_.sample(static_cast<double>(outcome.eden_regions) / to_ms(program_time));
    predictor.record(outcome.work, {is_mixed, is_marking_or_rebuilding_}, program_time);
    growth_.record_pause(outcome.start, now());
    mutators_resumed_ = now();
  }
  refinement.adjust(outcome.work);

  if (outcome.step == CycleStep::prepare_mixed) phase_ = Phase::mixed;
  if (is_mixed && candidates.count() == 0) phase_ = Phase::young_only;
  if (outcome.step != CycleStep::concurrent_start) check_threshold();
  if (outcome.starts_marking) is_marking_or_rebuilding_ = true;

  free_after_pause_ = heap_.regions.free();
  if (outcome.cause == GcCause::periodic_collection) {
    marking_threshold_.abandon_timing();
  } else {
    choose_young(predictor.pending_cards(next_sort()), predictor.set_cards(next_sort()));
    teach_marking_threshold(outcome, program_time);
  }
  plan_next_pause(record);
}

void G1Policy::teach_marking_threshold(const Outcome& outcome, Duration program_time) {
  const Bytes growth = outcome.old_growth + take_humongous_growth();
  if (outcome.step == CycleStep::mixed) {
    marking_threshold_.stop_timing(outcome.start);
  } else {
    // JDK 17 desires no length for a mixed pause.
    const std::uint64_t desired =
        heap_.rules.has_early_predictors && phase_ == Phase::mixed ? 0 : young_length_.desired;
    marking_threshold_.record_growth(growth, program_time, heap_.regions.region_size() * desired);
    marking_threshold_.leave_out(now() - outcome.start);
  }
  if (outcome.starts_marking) marking_threshold_.start_timing(now());
}

void G1Policy::end_full_collection(Duration start, RegionalRecord& record) {
  phase_ = Phase::young_only;
  is_marking_or_rebuilding_ = false;
  wanted_cycle_.reset();
  check_threshold();
  survivor_survival_ = first_survival_rates(heap_.runtime.config);
  free_after_pause_ = heap_.regions.free();
  choose_young(predictor.pending_cards(next_sort()), predictor.set_cards(next_sort()));
  take_humongous_growth();
  growth_.record_pause(start, now());
  mutators_resumed_ = now();
  marking_threshold_.abandon_timing();
  plan_next_pause(record);
}

Bytes G1Policy::take_humongous_growth() {
  const std::uint64_t count = heap_.regions.counts().humongous;
  const Bytes size = heap_.regions.region_size();
  return excess(size * count, size * std::exchange(humongous_after_pause_, count));
}

void G1Policy::plan_next_pause(RegionalRecord& record) {
  next_revision_ = now();
  const MarkingThreshold::Decision marking = marking_threshold_.decide(heap_.regions.capacity());
  record.young_length = young_length_.reason;
  record.marking_threshold = marking.threshold;
  record.marking_threshold_reason = marking.reason;
}

void G1Policy::revise_young_length() {
  constexpr Duration kPeriod = std::chrono::milliseconds{50};
  if (heap_.rules.has_early_predictors || !refinement.has_target() || now() < next_revision_) return;
  next_revision_ = now() + kPeriod;
  refinement.catch_up();
  if (!young_is_fixed()) choose_young(heap_.log.size(), cards_in_young_sets());
}

void G1Policy::choose_young(std::uint64_t pending_cards, std::uint64_t set_cards) {
  const bool is_early = heap_.rules.has_early_predictors;
  double base_ms = predict_base_ms(pending_cards, set_cards);
  if (!is_early) {
    for (const RegionGroup* group : candidates.least_groups()) base_ms += candidates.predict_ms(*group);
  }
  const double regions_per_ms = eden_regions_per_ms_.count() >= (is_early ? 4 : 3)
                                    ? eden_regions_per_ms_.predict(deviations_of(heap_.runtime.config))
                                    : 0;
  const double wait_ms = to_ms(window_.wait_for(from_ms(goal_ms()), now()));
  young_length_ = choose_young_length(
      {.bounds = bounds(),
       .survivors = heap_.survivors.size(),
       .eden = heap_.regions.count(RegionKind::eden),
       .free = free_after_pause_,
       .reserve = heap_.regions.share_of_committed(kG1ReservePercent.value_in(flags())),
       .eden_for_interval =
           std::min(truncate_to_bytes(std::ceil(regions_per_ms * wait_ms)).count, heap_.regions.all().size()),
       .interval = pause_interval(flags()),
       .goal_ms = goal_ms(),
       .base_ms = base_ms,
       .safety = (100.0 + flags().target_plab_waste_pct) / static_cast<double>(kG1ConfidencePercent.value_in(flags())),
       .predict_eden = [this](std::uint64_t regions) { return predict_eden(regions); },
       .is_early = is_early,
       .is_mixed = phase_ == Phase::mixed});
  heap_.young_target = young_length_.target;
}

bool G1Policy::grow(Bytes amount) {
  return heap_.regions.commit(heap_.regions.needed_for(to_words(align_up(amount, Bytes{kBytesPerWord})))) > 0;
}

void G1Policy::fit_heap_to_use(Bytes request) {
  G1Regions& regions = heap_.regions;
  Bytes used = regions.region_size() * (regions.committed() - regions.free());
  if (heap_.rules.resizes_without_eden) used -= regions.region_size() * regions.count(RegionKind::eden);
  if (heap_.rules.resizes_for_request) {
    used += heap_.is_humongous(to_words(request)) ? align_up(request, regions.region_size()) : request;
  }
  const Bytes wanted = capacity_for_use(regions.capacity(), used, heap_.runtime.config);
  if (wanted >= regions.capacity()) {
    grow(wanted - regions.capacity());
  } else {
    heap_.kept_old_region = nullptr;
    regions.uncommit((regions.capacity() - wanted) / regions.region_size());
  }
}

}  // namespace gcsim
