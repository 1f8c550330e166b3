#include "sim/traces/binary/event_encoder.h"

#include <algorithm>
#include <cstring>

#include "sim/traces/events/event_syntax.h"

namespace gcsim::gctb {
namespace {

constexpr std::size_t kMaxLiteralBytes = 20;
// An outline is shorter than its events.
static_assert(2 * EventEncoder::kMostEvents * (8 + kMaxLiteralBytes) < kMaxBlockSize);

constexpr int kCandidateBits = 12;
constexpr std::uint16_t kSightingsForTemplate = 16;
// The other codes are kept for shared templates. A block that uses those up too ends early.
constexpr std::size_t kExactTemplatesBelow = 192;

constexpr std::size_t kWideForms = 18;
constexpr std::size_t kDetailForms = 5;

// As many bits as a difference needs with its sign.
constexpr std::uint64_t zigzag(std::uint64_t difference) { return difference << 1 ^ (0 - (difference >> 63)); }

// An id is stored as its distance from the counter if it is near, or if that saves two bytes. The id itself
// is the same each time that it comes, which suits templates and compression.
FieldForm make_relative_if_shorter(std::uint64_t& id, bool is_id, std::uint64_t counter) {
  constexpr std::uint64_t kNear = 1U << 12U;
  const std::uint64_t distance = zigzag(id - counter);
  const bool shorter = is_id && (distance < kNear ? distance < id : distance < id >> 16U);
  id -= shorter ? counter : 0;
  return {shorter ? FieldForm::kRelative : std::uint8_t{0}};
}

std::size_t hash_of(const std::array<std::uint64_t, 3>& words) {
  return (words[0] * 0x9E3779B97F4A7C15 + words[1] * 0xC2B2AE3D27D4EB4F + words[2] * 0xD6E8FEB86659FD93) >>
         (64 - kCandidateBits);
}

std::size_t index_of_forms(const EventTemplate& shared) {
  const auto wide = [](FieldForm form) { return form.width() * 2 + (form.relative() ? 1 : 0); };
  const auto kind = static_cast<std::size_t>(shared.kind);
  return ((kind * kWideForms + wide(shared.subject_form)) * kWideForms + wide(shared.operand_form)) * kDetailForms +
         shared.detail_form.width();
}

}  // namespace

EventEncoder::EventEncoder()
    : codes_(kMostEvents),
      literals_(kMostEvents * kMaxLiteralBytes + sizeof(std::uint64_t)),
      literal_starts_(kMostEvents + 1),
      candidates_(std::size_t{1} << kCandidateBits),
      shared_codes_(kEventKinds * kWideForms * kWideForms * kDetailForms, kNoCode) {}

std::size_t EventEncoder::encode(std::span<const Event> events, std::uint64_t counter) {
  for (const EventTemplate& defined : templates_) shared_codes_[index_of_forms(defined)] = kNoCode;
  templates_.clear();
  std::ranges::fill(candidates_, Candidate{});
  advances_.clear();
  first_counter_ = counter_ = counter;
  events_ = literal_bytes_ = 0;

  const std::size_t room = std::min(events.size(), kMostEvents);
  while (events_ < room && templates_.size() < kMaxTemplates) add(events[events_]);
  return events_;
}

inline void EventEncoder::add(const Event& event) {
  const bool advances = allocates(event.kind);
  counter_ += advances ? 1 : 0;
  newest_id_ = advances ? event.subject : newest_id_;
  if (event.kind == EventKind::gap) {
    const auto advance = static_cast<std::uint16_t>(event.subject - counter_);
    advances_ += bytes_of(advance);
    counter_ += advance;
  }

  const MemberUse& use = member_use_of(event.kind);
  std::uint64_t subject = event.subject & use.subject;
  std::uint64_t operand = event.operand & use.operand;
  const std::uint64_t subject_form = make_relative_if_shorter(subject, use.subject_is_id, counter_).bits;
  const std::uint64_t operand_form = make_relative_if_shorter(operand, use.operand_is_id, counter_).bits;
  const TemplateWords exact{static_cast<std::uint64_t>(event.kind) | subject_form << 8U | operand_form << 16U |
                                std::uint64_t{event.detail & use.detail} << 32U,
                            subject, operand};
  const std::uint16_t code = exact_code(exact);
  codes_[events_++] = static_cast<char>(code != kNoCode ? code : shared_code(std::bit_cast<EventTemplate>(exact)));
  literal_starts_[events_] = static_cast<std::uint32_t>(literal_bytes_);
}

[[gnu::always_inline]] inline std::uint16_t EventEncoder::exact_code(const TemplateWords& exact) {
  const auto differs = [&](const Candidate* other) {
    return ((other->exact[0] ^ exact[0]) | (other->exact[1] ^ exact[1]) | (other->exact[2] ^ exact[2])) != 0;
  };
  const std::size_t home = hash_of(exact);
  Candidate* candidate = &candidates_[home];
  if (candidate->code != kNoCode && differs(candidate)) candidate = &candidates_[home ^ 1];
  if (differs(candidate)) {
    if (candidate->code != kNoCode) return kNoCode;
    *candidate = {exact};
  }
  if (candidate->code == kNoCode && ++candidate->sightings == kSightingsForTemplate &&
      templates_.size() < kExactTemplatesBelow) {
    candidate->code = define(std::bit_cast<EventTemplate>(exact));
  }
  return candidate->code;
}

std::uint16_t EventEncoder::shared_code(EventTemplate shared) {
  move_to_literal(shared.subject, shared.subject_form);
  move_to_literal(shared.operand, shared.operand_form);
  std::uint64_t detail = shared.detail;
  move_to_literal(detail, shared.detail_form);
  shared.detail = 0;

  std::uint16_t& code = shared_codes_[index_of_forms(shared)];
  if (code == kNoCode) code = define(shared);
  return code;
}

// Leaves in `value` the least that a literal of that width stands for.
void EventEncoder::move_to_literal(std::uint64_t& value, FieldForm& form) {
  const auto width = static_cast<unsigned>(std::bit_width(form.relative() ? zigzag(value) : value) + 7) / 8;
  const std::uint64_t least = form.relative() && width > 0 ? ~std::uint64_t{0} << (8 * width - 1) : 0;
  const std::uint64_t literal = value - least;
  std::memcpy(&literals_[literal_bytes_], &literal, sizeof literal);
  literal_bytes_ += width;
  form.bits |= static_cast<std::uint8_t>(width);
  value = least;
}

std::uint16_t EventEncoder::define(const EventTemplate& added) {
  templates_.push_back(added);
  return static_cast<std::uint16_t>(templates_.size() - 1);
}

std::string EventEncoder::head() const {
  std::string bytes{bytes_of(EventsHeader{.events = static_cast<std::uint32_t>(events_),
                                          .templates = static_cast<std::uint32_t>(templates_.size()),
                                          .counter = first_counter_})};
  for (const EventTemplate& defined : templates_) bytes += bytes_of(defined);
  return bytes;
}

}  // namespace gcsim::gctb
