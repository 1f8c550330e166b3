#include "model/collectors/parallel/card_stripes.h"

namespace gcsim {

bool StripeWalk::enter_next_stripe(const ObjectStarts& starts) {
  const std::size_t end_card = cards_below(top_).end;
  const CardRun stripe{next_stripe_ * kCardsInStripe, (next_stripe_ + 1) * kCardsInStripe};
  if (stripe.first >= end_card) return false;
  next_stripe_ += stride_;
  low_ = starts.first_from(stripe.first);
  high_ = stripe.end < end_card ? starts.first_from(stripe.end) : top_;
  cards_ = {card_of(to_bytes(low_)), std::min(card_of(to_bytes(high_)) + 1, end_card)};
  next_card_ = cards_.first;
  return true;
}

std::optional<StripeWalk::Run> StripeWalk::next_run(CardTable& cards, const ObjectStarts& starts) {
  CardRun run;
  while (run.size() == 0) {
    while (next_card_ >= cards_.end) {
      if (!enter_next_stripe(starts)) return std::nullopt;
    }
    run = cards.first_dirty_run({next_card_, cards_.end});
    clean_count_ += run.first - next_card_;
    next_card_ = run.first;
  }

  // A run goes on to the card in which its last object ends, and further if that one is dirty.
  while (run.end < cards_.end) {
    run.end = card_of(to_bytes(starts.first_from(run.end)));
    if (run.end >= cards_.end || !cards.is_dirty(run.end)) break;
    run.end = cards.first_dirty_run({run.end, cards_.end}).end;
  }
  // The card after the run is clean now, but scanning the run may dirty it.
  next_card_ = run.end + 1;
  // The cards at both ends are shared with other stripes, so once dirty they stay so.
  cards.clean({std::max(run.first, cards_.first + 1), std::min(run.end, cards_.end - 1)});
  const Address high = std::clamp(to_words(run.high()), low_, high_);
  return Run{.low = std::exchange(low_, high), .high = high, .cards = run.size()};
}

}  // namespace gcsim
