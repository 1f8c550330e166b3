#include "sim/options/interpret/ledger.h"

#include <algorithm>

namespace gcsim {
namespace {

std::string key_of(std::string_view option) {
  constexpr std::size_t kLongest = 80;
  return std::string(option.substr(0, std::min(option.find_first_of("$%{!`"), kLongest)));
}

}  // namespace

Ledger::Ledger(const Script& script) {
  for (const Statement& statement : script.statements) {
    for (const Word& word : statement.words) {
      for (const std::string_view option : options_seen_in(word.text)) {
        const PlacedOption seen{std::string(option), {script.file, word.line}, statement.name};
        entries_.try_emplace({word.line, key_of(option)}, Entry{entries_.size(), {seen}});
        seen.place.check_option_count(entries_.size());
      }
    }
  }
}

Ledger::Entry* Ledger::find(std::uint64_t line, std::string_view option) {
  for (std::pair key{line, key_of(option)}; !key.second.empty(); key.second.pop_back()) {
    if (const auto found = entries_.find(key); found != entries_.end()) return &found->second;
  }
  return nullptr;
}

void Ledger::settle(const Word& word) {
  for (const std::string_view option : options_seen_in(word.text)) {
    if (Entry* const entry = find(word.line, option)) entry->is_settled = true;
  }
}

void Ledger::explain(std::span<const Word> words, const std::string& reason, Notice notice) {
  for (const Word& word : words) {
    for (const std::string_view option : options_seen_in(word.text)) {
      if (Entry* const entry = find(word.line, option)) {
        entry->left_out.reason = reason;
        entry->left_out.notice = notice;
      }
    }
  }
}

void Ledger::close(const std::string& reason, Diagnostics& diagnostics) const {
  std::map<std::pair<std::uint64_t, std::size_t>, LeftOutOption> in_order;
  for (const auto& [key, entry] : entries_) {
    if (entry.is_settled) continue;
    LeftOutOption& left_out = in_order[{key.first, entry.order}] = entry.left_out;
    if (!left_out.reason.empty()) continue;
    left_out.reason = reason;
    left_out.notice = may_affect_heap(left_out.option.text) ? Notice::caveat : Notice::listed;
  }
  for (auto& [key, left_out] : in_order) diagnostics.left_out.push_back(std::move(left_out));
}

}  // namespace gcsim
