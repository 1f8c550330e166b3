#include "sim/traces/binary/event_decoder.h"

#include <algorithm>
#include <span>

#include "model/base/ids.h"
#include "sim/traces/events/allocation.h"

namespace gcsim::gctb {
namespace {

constexpr auto kWidthMasks = [] {
  std::array<std::uint64_t, 9> masks{};
  for (std::size_t width = 1; width < masks.size(); ++width) masks[width] = masks[width - 1] << 8 | 0xFF;
  return masks;
}();

// For the kinds whose detail is not just any number.
void check_detail(const Event& event, TraceVersion version) {
  if (event.kind == EventKind::gc) {
    require(event.detail < (version == TraceVersion::shapes ? kGcRequests.size() : 1), "a known cause of a collection");
  }
  if (event.kind != EventKind::ref) return;
  const ReferenceDetail reference = ReferenceDetail::of(event);
  require(reference.kind <= kReferenceKinds.back() && (version == TraceVersion::shapes || !reference.adds_fields()),
          "a known kind of reference");
}

std::uint64_t take_literal(const char*& at, unsigned width) {
  const std::uint64_t literal = load<std::uint64_t>(at) & kWidthMasks[width];
  at += width;
  return literal;
}

}  // namespace

EventDecoder::EventDecoder(std::string_view& bytes, std::size_t count, TraceVersion version, Of what)
    : version_(version), what_(what) {
  require(count <= kMaxTemplates, "at most 256 templates");
  for (std::size_t code = 0; code < count; ++code) steps_[code] = step_for(take<EventTemplate>(bytes));
}

EventDecoder::Step EventDecoder::step_for(const EventTemplate& stored) const {
  require(is_fold(stored.kind) ? what_ == Of::outline : belongs_to(version_, stored.kind), "a known kind of event");
  require(stored.subject_form.width() <= 8 && stored.operand_form.width() <= 8 && stored.detail_form.bits <= 4,
          "literals that fit their fields");
  check_detail({.detail = stored.detail, .kind = stored.kind}, version_);
  const auto mask = [](FieldForm form) { return form.relative() ? ~std::uint64_t{0} : 0; };
  const auto width = [](FieldForm form) { return static_cast<std::uint8_t>(form.width()); };
  const std::uint64_t advance = allocates(stored.kind) ? 1 : 0;
  Step step{
      .constants = {stored.subject, stored.operand, stored.detail | static_cast<std::uint64_t>(stored.kind) << 32},
      .counter_masks = {mask(stored.subject_form), mask(stored.operand_form)},
      .advance = {advance, advance},
      .is_gap = stored.kind == EventKind::gap ? 1U : 0U,
      .widths = {width(stored.subject_form), width(stored.operand_form), width(stored.detail_form)},
      .defined = true};
  step.has_literals = step.widths != decltype(step.widths){} ? 1 : 0;
  return step;
}

std::size_t EventDecoder::decode(CodedEvents& coded, Event* batch) const {
  std::array<std::uint16_t, kBatchSize + 1> unfinished;  // NOLINT(*-member-init): only what is written is read.
  const Draft draft{take(coded.codes, std::min(coded.codes.size(), kBatchSize)), batch, unfinished.data()};
  add_literals(coded, draft,
               with_best_instructions([&](auto instructions) { return apply_templates(instructions, coded, draft); }));
  require(!coded.codes.empty() || coded.literals.empty(), "no more literals than the events need");
  return draft.codes.size();
}

void EventDecoder::add_literals(CodedEvents& coded, Draft draft, std::size_t unfinished) const {
  const char* at = coded.literals.data();
  const char* const end = at + coded.literals.size();
  for (const std::uint16_t i : std::span{draft.unfinished, unfinished}) {
    const Step& step = steps_[static_cast<std::uint8_t>(draft.codes[i])];
    Event& event = draft.events[i];
    event.subject += take_literal(at, step.widths[0]);
    event.operand += take_literal(at, step.widths[1]);
    event.detail += static_cast<std::uint32_t>(take_literal(at, step.widths[2]));
    require(step.defined, "an event that names one of its block's templates");
    require(at <= end, "as many literals as the events need");
    check_detail(event, version_);
  }
  coded.literals = {at, end};
}

}  // namespace gcsim::gctb
