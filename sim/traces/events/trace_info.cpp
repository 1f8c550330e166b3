#include "sim/traces/events/trace_info.h"

#include <algorithm>
#include <cstdint>
#include <limits>

#include <absl/strings/ascii.h>
#include <absl/strings/escaping.h>
#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "sim/system/words.h"
#include "sim/traces/events/limits.h"

namespace gcsim {
namespace {

constexpr std::string_view kJdk = "jdk";
constexpr std::string_view kProcessors = "processors";
constexpr std::string_view kPageCost = "touch_page_ps";
constexpr std::string_view kArchive = "archive";
constexpr std::string_view kNamedThreads = "named_threads";
constexpr std::string_view kGuessedShapes = "guessed_shapes";
constexpr std::string_view kDeathGranularity = "death_granularity_bytes";
constexpr std::string_view kLifetimesOnly = "lifetimes_only";
constexpr std::string_view kPartial = "partial";

void check_size_of(const std::map<std::string, std::string>& notes) {
  Bytes size;
  for (const auto& [key, value] : notes) size += Bytes{key.size() + value.size()};
  if (notes.size() > limits::kTraceNotes || size > limits::kTraceNotesSize) {
    throw InputError(fmt::format("expected at most {} notes, of {} MiB in all", limits::kTraceNotes,
                                 limits::kTraceNotesSize / kMiB));
  }
}

// A backslash that somebody typed, as in a Windows path, need not start an escape.
std::string text_in(WordCursor& words) {
  std::string text{words.rest()};
  absl::StripAsciiWhitespace(&text);
  std::string unescaped;
  return absl::CUnescape(text, &unescaped) ? unescaped : text;
}

void add_named_threads(WordCursor& words, std::vector<NamedThreads>& all) {
  constexpr std::uint64_t kAny = std::numeric_limits<std::uint64_t>::max();
  NamedThreads threads{parse_number(words.next(), "FIRST", kAny), parse_number(words.next(), "LAST", kAny),
                       text_in(words)};
  if (threads.last < threads.first || threads.name.empty())
    throw InputError("expected FIRST, a LAST that is no lower, and a NAME");
  if (std::ranges::count(all, threads) > 0) return;  // A binary trace repeats its entries at its end.
  if (!all.empty() && threads.first <= all.back().last)
    throw InputError("expected threads after those that are named already");
  if (all.size() == limits::kNamedThreadRanges)
    throw InputError(fmt::format("expected at most {} ranges of named threads", limits::kNamedThreadRanges));
  all.push_back(std::move(threads));
}

}  // namespace

std::vector<std::string> to_entries(const TraceInfo& info) {
  std::vector<std::string> entries;
  if (info.jdk) entries.push_back(fmt::format("{} {}", kJdk, *info.jdk));
  if (info.processors) entries.push_back(fmt::format("{} {}", kProcessors, *info.processors));
  if (info.page_cost) entries.push_back(fmt::format("{} {}", kPageCost, info.page_cost->count));
  if (info.archive)
    entries.push_back(fmt::format("{} {} {}", kArchive, info.archive->objects, info.archive->size.count));
  for (const NamedThreads& threads : info.named_threads)
    entries.push_back(
        fmt::format("{} {} {} {}", kNamedThreads, threads.first, threads.last, absl::Utf8SafeCEscape(threads.name)));
  if (info.guessed_shapes) entries.emplace_back(kGuessedShapes);
  if (info.death_granularity != Bytes{}) {
    entries.push_back(fmt::format("{} {}", kDeathGranularity, info.death_granularity.count));
  }
  if (info.lifetimes_only) entries.emplace_back(kLifetimesOnly);
  if (info.partial) entries.emplace_back(kPartial);
  for (const auto& [key, value] : info.notes)
    entries.push_back(fmt::format("{} {}", key, absl::Utf8SafeCEscape(value)));
  return entries;
}

void apply_entry(std::string_view entry, TraceInfo& info) {
  WordCursor words{entry};
  const std::string key = absl::AsciiStrToLower(std::string{words.next()});
  if (key == kJdk && info.version != TraceVersion::sizes) {
    info.jdk = static_cast<unsigned>(parse_number(words.next(), key, limits::kJdkVersion));
    words.expect_end();
  } else if (key == kProcessors && info.version != TraceVersion::sizes) {
    info.processors = static_cast<unsigned>(parse_number(words.next(), key, limits::kProcessors));
    if (info.processors == 0U) throw InputError("expected at least 1 processor");
    words.expect_end();
  } else if (key == kPageCost && info.version != TraceVersion::sizes) {
    info.page_cost = Picoseconds{parse_number(words.next(), key, limits::kPageCost.count)};
    words.expect_end();
  } else if (key == kArchive && info.version != TraceVersion::sizes) {
    info.archive = {parse_number(words.next(), "OBJECTS", limits::kHeap.count),
                    Bytes{parse_number(words.next(), "BYTES", limits::kHeap.count)}};
    words.expect_end();
  } else if (key == kNamedThreads && info.version != TraceVersion::sizes) {
    add_named_threads(words, info.named_threads);
  } else if (key == kGuessedShapes && info.version != TraceVersion::sizes) {
    info.guessed_shapes = true;
    words.expect_end();
  } else if (key == kDeathGranularity) {
    info.death_granularity = Bytes{parse_number(words.next(), key, std::numeric_limits<std::uint64_t>::max())};
    words.expect_end();
  } else if (key == kLifetimesOnly || key == kPartial) {
    (key == kPartial ? info.partial : info.lifetimes_only) = true;
    words.expect_end();
  } else if (!key.empty()) {
    info.notes[key] = text_in(words);
    check_size_of(info.notes);
  }
}

std::vector<std::string> warnings_about(const TraceInfo& info, std::string_view name) {
  std::vector<std::string> warnings;
  if (info.partial) {
    warnings.push_back(fmt::format("The trace {} is partial: its recording stopped before the program ended.", name));
  }
  if (info.lifetimes_only) {
    warnings.push_back(
        fmt::format("The trace {} has lifetimes only (--no-graph), with no pointers or reference objects, so results "
                    "leave out the young objects that dead tenured ones keep alive, card scanning and reference "
                    "processing; promoted bytes can be far too low.",
                    name));
  }
  return warnings;
}

}  // namespace gcsim
