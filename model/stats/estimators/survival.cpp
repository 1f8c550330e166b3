// Promotion is what is left over once the survivor space is full, so it jumps about even where survival is steady. This
// estimator therefore remembers survival, and works out the promotion. docs/better-estimator.md says how it fares.

#include <algorithm>
#include <array>
#include <cstddef>
#include <deque>

#include "model/stats/averages.h"
#include "model/stats/estimators/definition.h"

namespace gcsim {

class Survival {
 public:
  static constexpr std::string_view kName = "survival";
  static constexpr std::string_view kHelp =
      "What the survivor space could not keep, if objects survived as in recent collections, young or full.";
  static constexpr EstimatorParameter kMargin{
      .name = "SurvivalMargin",
      .by_default = 10,
      .min = 0,
      .max = 1000,
      .help = "The percentage added to what survives, where workers copy into buffers."};
  static constexpr EstimatorParameter kSweptMargin{
      .name = "SurvivalSweptMargin",
      .by_default = 100,
      .min = 0,
      .max = 1000,
      .help = "Takes the place of SurvivalMargin once CMS has swept, which leaves the room in pieces."};
  static constexpr EstimatorParameter kWindow{
      .name = "SurvivalWindow",
      .by_default = 2,
      .min = 1,
      .max = 100,
      .help = "The latest collections that always count, where workers copy into buffers. Elsewhere one does."};
  static constexpr std::array kParameters{kMargin, kSweptMargin, kWindow};

  explicit Survival(const EstimatorSettings& settings)
      : margin_(settings.number(kMargin) / 100),
        swept_margin_(settings.number(kSweptMargin) / 100),
        window_(settings.whole(kWindow)) {}

  PromotionEstimate estimate_after(const CollectionOutcome& outcome) {
    note_survival(outcome);
    if (!outcome.full) note_copies(outcome);
    note_room(outcome);
    last_ = outcome;
    // If a full collection could not empty the young generation, the old one is full, and all its cards are dirty.
    const double stranded = outcome.full ? as_number(outcome.next.eden_used + outcome.next.survivors) : 0;
    return {.average = promoted_.average(), .padded_average = static_cast<float>(worst_promotion() + stranded)};
  }

 private:
  static constexpr std::size_t kMostPrecedents = 1000;

  // How objects survived one collection.
  struct Precedent {
    double allocated = 0;  // In eden,
    double alive = 0;      // and of that.
    double share_of_survivors = 1;
    double share_of_due = 1;
  };

  // A share that this collection does not show stays as it was.
  void note_survival(const CollectionOutcome& outcome) {
    const CollectionOutcome::Next& began = last_.next;
    // An eden that is mostly empty is no precedent for a full one, and a failed collection has shown this one already.
    if (!outcome.live || last_.failed || outcome.eden_before * 2 <= began.eden_capacity) return;
    Precedent seen = precedents_.empty() ? Precedent{} : precedents_.front();
    seen.allocated = std::max(as_number(excess(outcome.eden_before, began.eden_used)), 1.0);
    seen.alive = as_number(excess(outcome.live->eden, began.eden_used));
    const double survivors = as_number(outcome.live->survivors);
    if (outcome.survivors_before != Bytes{}) {
      seen.share_of_survivors = std::min(survivors / as_number(outcome.survivors_before), 1.0);
    }
    if (const double due = as_number(began.due_survivors); due > 0) {
      // Only a young collection that succeeds counts them. The oldest survive no worse than the rest.
      const double share = outcome.full || outcome.failed
                               ? std::min(std::max(seen.share_of_survivors, seen.share_of_due), survivors / due)
                               : as_number(outcome.copies.promoted_aged) / due;
      seen.share_of_due = std::min(share, 1.0);
    }
    precedents_.push_front(seen);
    if (precedents_.size() > kMostPrecedents) precedents_.pop_back();
  }

  void note_copies(const CollectionOutcome& outcome) {
    promoted_.sample(static_cast<float>(as_number(excess(outcome.old_after, outcome.old_before))));
    if (outcome.failed) return;
    const CopyVolumes& copies = outcome.copies;
    survivor_waste_ = copies.survivor_buffer_waste;
    all_old_waste_ += copies.old_buffer_waste;
    all_promoted_ += copies.promoted_aged + copies.promoted_overflowed;
    has_buffers_ = has_buffers_ || survivor_waste_ + all_old_waste_ != Bytes{};
  }

  void note_room(const CollectionOutcome& outcome) {
    // Only a sweep frees room between collections.
    const bool swept = outcome.old_before < last_.old_after;
    has_swept_ = has_swept_ || swept;
    if (outcome.full || swept) {
      room_when_collected_ = outcome.old_available;
      young_collections_ = 0;
    } else {
      ++young_collections_;
    }
  }

  // A larger eden holds at most proportionally more that is alive, and a smaller one may hold as much.
  [[nodiscard]] double alive_in_eden(const Precedent& precedent) const {
    return std::min(eden_room(), precedent.alive * std::max(eden_room() / precedent.allocated, 1.0));
  }
  [[nodiscard]] double eden_room() const { return as_number(excess(last_.next.eden_capacity, last_.next.eden_used)); }

  [[nodiscard]] double margin() const {
    if (has_swept_) return swept_margin_;
    return has_buffers_ ? margin_ : 0;
  }

  // The room that the next collection would take in the old generation, if it went as the precedent did.
  [[nodiscard]] double promotion_after(const Precedent& precedent, double more_in_eden = 0) const {
    const CollectionOutcome::Next& next = last_.next;
    const double padding = 1 + margin();
    const double aged = padding * precedent.share_of_due * as_number(next.due_survivors);
    const double younger =
        padding * (std::min(eden_room(), alive_in_eden(precedent) + more_in_eden) +
                   precedent.share_of_survivors * as_number(excess(next.survivors, next.due_survivors)));
    const double kept = next.tenures_at_once ? 0 : as_number(excess(next.to_capacity, survivor_waste_));
    const double packing = all_promoted_ == Bytes{} ? 1 : 1 + as_number(all_old_waste_) / as_number(all_promoted_);
    return packing * (aged + std::max(younger - kept, 0.0));
  }

  [[nodiscard]] double worst_promotion() const {
    if (precedents_.empty()) return 0;
    // Survival that has just risen may rise as much again.
    const double rise = precedents_.size() > 1 ? alive_in_eden(precedents_[0]) - alive_in_eden(precedents_[1]) : 0;
    double worst = promotion_after(precedents_[0], std::max(rise, 0.0));

    // The more young collections have run since the old generation was collected, the less is lost by collecting it
    // one early, and so the rarer a risk is worth avoiding. But not one that its collection would leave standing.
    const std::size_t always = has_buffers_ ? window_ : 1;
    for (std::size_t i = 1; i < std::min(always + young_collections_, precedents_.size()); ++i) {
      const double promotion = promotion_after(precedents_[i]);
      if (i < always || promotion <= as_number(room_when_collected_)) worst = std::max(worst, promotion);
    }
    return worst;
  }

  double margin_;
  double swept_margin_;
  std::size_t window_;
  CollectionOutcome last_;
  std::deque<Precedent> precedents_;      // The latest first.
  AdaptiveWeightedAverage promoted_{50};  // For CMS's pace, at its default weight.

  // With buffers, it is a matter of chance which objects find no room, and how much room is lost.
  bool has_buffers_ = false;
  Bytes survivor_waste_;
  Bytes all_old_waste_;
  Bytes all_promoted_;

  // Of the last collection of the old generation: the room that it left, and the young collections since.
  Bytes room_when_collected_;
  std::size_t young_collections_ = 0;
  bool has_swept_ = false;
};

template EstimatorSpec spec_of<Survival>();

}  // namespace gcsim
