#include "sim/traces/binary/block_decoder.h"

#include <algorithm>

#include "model/base/ids.h"
#include "model/base/input_error.h"
#include "sim/traces/events/allocation.h"

namespace gcsim::gctb {
namespace {

constexpr auto kWidthMasks = [] {
  std::array<std::uint64_t, 9> masks{};
  for (std::size_t width = 1; width < masks.size(); ++width) masks[width] = masks[width - 1] << 8 | 0xFF;
  return masks;
}();

void require(bool holds, const char* expected) {
  if (!holds) throw InputError(std::string{"expected "} + expected);
}

std::string_view take(std::string_view& block, std::size_t size) {
  require(size <= block.size(), "a block as long as its counts need");
  const std::string_view taken = block.substr(0, size);
  block.remove_prefix(size);
  return taken;
}

template <class Stored>
Stored take(std::string_view& block) {
  return load<Stored>(take(block, sizeof(Stored)).data());
}

void check_reference(const Event& event, TraceVersion version) {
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

BlockDecoder::Step BlockDecoder::step_for(const EventTemplate& stored, TraceVersion version) {
  require(stored.kind <= EventKind::classes && belongs_to(version, stored.kind), "a known kind of event");
  require(stored.subject_form.width() <= 8 && stored.operand_form.width() <= 8 && stored.detail_form.bits <= 4,
          "literals that fit their fields");
  if (stored.kind == EventKind::ref) check_reference({.detail = stored.detail}, version);
  const auto mask = [](FieldForm form) { return form.relative() ? ~std::uint64_t{0} : 0; };
  const auto width = [](FieldForm form) { return static_cast<std::uint8_t>(form.width()); };
  const std::uint64_t advance = allocates(stored.kind) ? 1 : 0;
  Step step{
      .constants = {stored.subject, stored.operand, stored.detail | static_cast<std::uint64_t>(stored.kind) << 32},
      .counter_masks = {mask(stored.subject_form), mask(stored.operand_form)},
      .advance = {advance, advance},
      .widths = {width(stored.subject_form), width(stored.operand_form), width(stored.detail_form)},
      .defined = true};
  step.has_literals = step.widths != decltype(step.widths){} ? 1 : 0;
  return step;
}

void BlockDecoder::start(std::string_view block, TraceVersion version) {
  const auto header = take<EventsHeader>(block);
  require(header.templates <= kMaxTemplates, "at most 256 templates");
  for (std::size_t code = 0; code < kMaxTemplates; ++code) {
    // A code without a template is caught among the literals, at no cost to the other events.
    steps_[code] = code < header.templates ? step_for(take<EventTemplate>(block), version) : Step{.has_literals = 1};
  }
  version_ = version;
  counter_ = header.counter;
  codes_ = take(block, header.events);
  literals_ = block;
}

std::span<const Event> BlockDecoder::next_batch() {
  const std::string_view codes = take(codes_, std::min(codes_.size(), kBatchSize));
  add_literals(codes, with_best_instructions([&](auto instructions) { return apply_templates(instructions, codes); }));
  require(!codes_.empty() || literals_.empty(), "no more literals than the events need");
  return {batch_.data(), codes.size()};
}

void BlockDecoder::add_literals(std::string_view codes, std::size_t unfinished) {
  const char* at = literals_.data();
  const char* const end = at + literals_.size();
  for (const std::uint32_t i : std::span{unfinished_}.first(unfinished)) {
    const Step& step = steps_[static_cast<std::uint8_t>(codes[i])];
    Event& event = batch_[i];
    event.subject += take_literal(at, step.widths[0]);
    event.operand += take_literal(at, step.widths[1]);
    event.detail += static_cast<std::uint32_t>(take_literal(at, step.widths[2]));
    require(step.defined, "an event that names one of its block's templates");
    require(at <= end, "as many literals as the events need");
    if (event.kind == EventKind::ref) check_reference(event, version_);
  }
  literals_ = {at, end};
}

}  // namespace gcsim::gctb
