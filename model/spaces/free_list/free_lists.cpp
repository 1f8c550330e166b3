#include "model/spaces/free_list/free_lists.h"

#include <algorithm>
#include <utility>

namespace gcsim {
namespace {

// Over fewer seconds, a rate would be mostly noise. HotSpot has a flag for this, but reads it before it is set.
constexpr float kShortestCensusInterval = 0.01F;

std::int64_t scaled(std::int64_t count, double factor) {
  return static_cast<std::int64_t>(std::min(static_cast<double>(count) * factor, 0x1p62));
}

}  // namespace

FreeLists::FreeLists(const Flags& flags)
    : no_demand_(flags.cms_fls_weight, flags.cms_fls_padding),
      small_{flags.cms_small_coal_surplus_percent, flags.cms_small_split_surplus_percent},
      large_{flags.cms_large_coal_surplus_percent, flags.cms_large_split_surplus_percent},
      indexed_(kDictionarySize.count, SizeClass{no_demand_}) {}

const FreeLists::SizeClass* FreeLists::find(Words size) const {
  if (size < kDictionarySize) return &indexed_[size.count];
  const auto found = dictionary_.find(size);
  return found == dictionary_.end() ? nullptr : &found->second;
}

FreeLists::SizeClass* FreeLists::find(Words size) { return const_cast<SizeClass*>(std::as_const(*this).find(size)); }

std::int64_t FreeLists::count(Words size) const {
  const SizeClass* list = find(size);
  return list == nullptr ? 0 : list->chunks.count();
}

Words FreeLists::largest_size() const {
  if (!dictionary_.empty()) return largest_size_in_dictionary();
  Words size = kDictionarySize - Words{1};
  while (size > Words{} && count(size) == 0) --size.count;
  return size;
}

Words FreeLists::largest_size_in_dictionary() const {
  return dictionary_.empty() ? Words{} : dictionary_.rbegin()->first;
}

std::optional<FreeLists::Entry> FreeLists::largest_in_dictionary() const {
  if (dictionary_.empty()) return std::nullopt;
  Entry highest{{.size = largest_size_in_dictionary()}};
  dictionary_.rbegin()->second.chunks.for_each([&](Words start, ChunkList::Ticket ticket) {
    if (start >= highest.chunk.start) highest = {{start, highest.chunk.size}, ticket};
  });
  return highest;
}

void FreeLists::add(Chunk chunk, End end) {
  SizeClass* list = find(chunk.size);
  if (list == nullptr) {
    list = &dictionary_.emplace(chunk.size, SizeClass{.demand_rate = no_demand_, .net_births = 1}).first->second;
  }
  const ChunkList::Ticket ticket =
      end == End::front ? list->chunks.push_front(chunk.start) : list->chunks.push_back(chunk.start);
  total_ += chunk.size;
  if (walk_ && chunk.start >= *walk_) ahead_.push({chunk, ticket});
}

void FreeLists::note_removed(Words size, const SizeClass& list) {
  total_ -= size;
  if (size >= kDictionarySize && list.chunks.empty()) dictionary_.erase(size);
}

void FreeLists::remove(const Entry& entry) {
  SizeClass& list = *find(entry.chunk.size);
  list.chunks.erase(entry.ticket);
  note_removed(entry.chunk.size, list);
}

void FreeLists::clear() {
  end_walk();
  for (SizeClass& list : indexed_) {
    if (!list.chunks.empty()) list.chunks = {};
    list.hint = {};
  }
  dictionary_.clear();
  total_ = {};
}

Chunk FreeLists::take_indexed(Words size) {
  total_ -= size;
  return {indexed_[size.count].chunks.pop_front(), size};
}

std::optional<Chunk> FreeLists::take_spare_above(Words size) {
  if (size >= kDictionarySize) return std::nullopt;
  Words& hint = indexed_[size.count].hint;
  while (hint != Words{} && !has_spare(hint)) hint = indexed_[hint.count].hint;
  if (hint == Words{}) return std::nullopt;
  return take_indexed(hint);
}

std::optional<Chunk> FreeLists::take_from_dictionary(Words at_least) {
  auto chosen = dictionary_.lower_bound(at_least);
  if (chosen == dictionary_.end()) return std::nullopt;
  if (SizeClass& best = chosen->second; best.surplus <= 0) {
    for (const SizeClass* list = &best; list->hint != Words{};) {
      const auto hinted = dictionary_.find(list->hint);
      if (hinted == dictionary_.end()) {
        best.hint = {};
        break;
      }
      list = &hinted->second;
      if (list->surplus > 0) {
        best.hint = hinted->first;
        chosen = hinted;
        break;
      }
    }
  }

  // HotSpot keeps the tree's node inside a list's first chunk, and so hands that one out last.
  const Words size = chosen->first;
  ChunkList& chunks = chosen->second.chunks;
  Words start = chunks.pop_front();
  if (!chunks.empty()) {
    total_ -= size;
    add({std::exchange(start, chunks.pop_front()), size}, End::front);
  }
  note_removed(size, chosen->second);
  return Chunk{start, size};
}

void FreeLists::note(Words size, std::int64_t births) {
  if (SizeClass* list = find(size)) {
    list->net_births += births;
    list->surplus += births;
  }
}

bool FreeLists::has_spare(Words size) const {
  const SizeClass* list = find(size);
  return list != nullptr && list->surplus > 0 && !list->chunks.empty();
}

bool FreeLists::is_over_populated(Words size) const {
  const SizeClass* list = find(size);
  return list == nullptr || list->chunks.count() > list->kept_from_merging;
}

void FreeLists::begin_census(SweepIntervals intervals) {
  for_each_list(*this, [&](Words size, SizeClass& list) {
    if (intervals.last > kShortestCensusInterval) {
      const std::int64_t demand = list.count_after_sweep + list.net_births - list.chunks.count();
      list.demand_rate.sample(static_cast<float>(std::max<std::int64_t>(demand, 0)) / intervals.last);
      list.desired = scaled(1, list.demand_rate.padded_average() * intervals.expected);
    }
    list.kept_from_merging = scaled(list.desired, margins(size).merging);
  });
}

void FreeLists::end_census() {
  // Hints stay within the indexed lists, or within the dictionary.
  std::vector<SizeClass*> unhinted;
  for_each_list(*this, [&](Words size, SizeClass& list) {
    list.surplus = list.chunks.count() - scaled(list.desired, margins(size).splitting);
    list.count_after_sweep = list.chunks.count();
    list.net_births = 0;
    list.hint = {};
    if (list.surplus > 0) {
      for (SizeClass* smaller : unhinted) smaller->hint = size;
      unhinted.clear();
    }
    unhinted.push_back(&list);
    if (size + Words{1} == kDictionarySize) unhinted.clear();
  });
}

void FreeLists::begin_walk() {
  for_each_list(*this, [](Words /*size*/, SizeClass& list) { list.chunks.close_holes(); });
  std::vector<Entry> entries;
  for_each([&](const Entry& entry) { entries.push_back(entry); });
  ahead_ = decltype(ahead_){StartsHigher{}, std::move(entries)};
  walk_ = Words{};
}

std::optional<FreeLists::Entry> FreeLists::walk_towards(Words limit) {
  while (!ahead_.empty() && ahead_.top().chunk.start < limit) {
    const Entry entry = ahead_.top();
    ahead_.pop();
    const SizeClass* list = find(entry.chunk.size);
    // A chunk that was taken and put back with its old ticket is queued twice.
    if (entry.chunk.start >= walk_ && list != nullptr && list->chunks.holds(entry.ticket, entry.chunk.start)) {
      walk_ = entry.chunk.end();
      return entry;
    }
  }
  walk_ = std::max(*walk_, limit);
  return std::nullopt;
}

void FreeLists::end_walk() {
  walk_.reset();
  ahead_ = {};
}

}  // namespace gcsim
