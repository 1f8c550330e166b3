#include "sim/options/interpret/variables.h"

#include <algorithm>
#include <utility>

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include "sim/options/base/limits.h"
#include "sim/options/base/pattern.h"
#include "sim/options/parse/tokens.h"

namespace gcsim {
namespace {

bool is_reference_to(const Word& word, std::string_view name) {
  static const Pattern plain(R"([^-+=?#/^,]*(:?-\}|\}|))");
  return reference_length(word.text) == word.text.size() && variable_of(word.text) == name && plain.matches(word.text);
}

void glue(Word& word, const Word& part) {
  word.text += part.text;
  // For a command's output, the user can give the variable that holds it.
  const bool is_computed = !part.unknown.empty() && variable_of(part.unknown).empty() && !part.variable.empty();
  if (word.unknown.empty()) word.unknown = is_computed ? '$' + part.variable : part.unknown;
  if (word.defaulted.empty()) word.defaulted = part.defaulted;
}

}  // namespace

bool Variables::NameOrder::operator()(std::string_view left, std::string_view right) const {
  if (!ignores_case) return left < right;
  return std::ranges::lexicographical_compare(left, right, {}, absl::ascii_tolower, absl::ascii_tolower);
}

Variables::Variables(const Script& script, const GivenVariables& given, Ledger& ledger)
    : file_(script.file), ledger_(ledger), values_(NameOrder{script.ignores_case}) {
  for (const auto& [name, text] : given) {
    Value& value = values_[name] = {{words_of({.text = text})}, false, true};
    for (Word& word : value.list.words) word.variable = name;
  }
}

void Variables::assign(const Statement& statement) {
  const std::string& name = statement.name;
  if (is_set(name) && statement.kind == Statement::Kind::set_if_unset) {
    return ledger_.explain(statement.words, "is a default for a variable that has a value", Notice::listed);
  }
  std::span<const Word> added = statement.words;
  const bool repeats_itself = is_set(name) && !added.empty() && is_reference_to(added.front(), name);
  if (repeats_itself) added = added.subspan(1);
  std::vector<Word> words = expand(added);
  for (Word& word : words) {
    if (word.variable.empty()) word.variable = name;
    if (variable_of(word.unknown) == name && !is_set(name)) word.inherited = true;
  }
  if (before_prefix_ && !before_prefix_->contains(name)) {
    std::optional<Value>& earlier = (*before_prefix_)[name];
    if (is_set(name))
      earlier = Value{{peek_at(name), values_[name].list.lines}, values_[name].is_used, values_[name].is_given};
  }

  Value& value = values_[name];
  if (value.is_given && words.size() == 1 && !words[0].unknown.empty()) return;
  if (!repeats_itself && statement.kind != Statement::Kind::append) {
    const bool repeats = !is_environment_name(name) || (statement.may_repeat && !name.ends_with("_OPTIONS"));
    if (!value.is_used && repeats && !value.list.words.empty()) {
      repeated_.push_back(std::move(value.list));
    } else if (!value.is_used) {
      ledger_.explain(value.list.words, fmt::format("is lost when line {} sets {:.60} again", statement.line, name),
                      statement.may_repeat ? Notice::caveat : Notice::warning);
    }
    value = {};
  }
  std::ranges::move(words, std::back_inserter(value.list.words));
  value.list.lines = {statement.line, added.empty() ? statement.line : std::max(statement.line, added.back().line)};
  value.is_used = false;
}

void Variables::end_prefix() {
  if (!before_prefix_) return;
  for (auto& [name, earlier] : *before_prefix_) {
    Value& value = values_[name];
    if (!value.is_used) repeated_.push_back(std::move(value.list));
    if (earlier) {
      ledger_.explain(earlier->list.words, "", Notice::listed);
      value = std::move(*earlier);
    } else {
      values_.erase(name);
    }
  }
  before_prefix_.reset();
}

void Variables::unset(const std::string& name, std::uint64_t line) {
  ledger_.explain(values_[name].list.words, fmt::format("is lost when line {} unsets {:.60}", line, name),
                  Notice::warning);
  values_[name] = {};
}

std::vector<Word> Variables::expand(std::span<const Word> words) {
  std::vector<Word> out;
  for (const Word& word : words) expand_word(word, out, 0);
  return out;
}

std::vector<Word> Variables::peek(const Word& word) {
  is_peeking_ = true;
  std::vector<Word> words = expand({&word, 1});
  is_peeking_ = false;
  return words;
}

std::vector<Word> Variables::peek_at(std::string_view name) {
  const auto found = values_.find(name);
  if (found == values_.end()) return {};
  for (const Word& each : found->second.list.words) charge(each);
  return found->second.list.words;
}

void Variables::use(std::string_view name) {
  if (const auto found = values_.find(name); found != values_.end() && !is_peeking_) found->second.is_used = true;
}

std::vector<WordList> Variables::unused() const {
  std::vector<WordList> lists = repeated_;
  for (const auto& [name, value] : values_) {
    if (!value.is_used) lists.push_back(value.list);
  }
  return lists;
}

void Variables::charge(const Word& word) {
  bytes_copied_ += sizeof word + word.text.size();
  if (Bytes{bytes_copied_} <= limits::kExpandedOptions) return;
  Place{file_, word.line}.fail(
      fmt::format("with their values put in, the variables take more than {} MiB", limits::kExpandedOptions / kMiB));
}

// Nothing if the value is not known.
std::optional<std::vector<Word>> Variables::resolve(std::string_view reference, const Word& word, int depth) {
  static const Pattern braced(R"((?s)\$\{[\w.]+(?:\[[@*]\])?(?:(:?)([-=+?])(.*))?\})");
  const std::string_view name = variable_of(reference);
  const auto parts = braced.whole(reference);
  if (name.empty() || (reference.starts_with("${") && !parts) || depth > 8) return std::nullopt;
  const auto found = values_.find(name);
  const bool is_known = found != values_.end();
  const std::string_view sign = parts ? (*parts)[2] : "";
  const bool has_value = is_known && (sign.empty() || (*parts)[1].empty() || !found->second.list.words.empty());
  const Word other{.text = without_quotes(parts ? parts->back() : ""), .line = word.line};

  if (sign == "+" ? !has_value : has_value || sign.empty() || sign == "?") {
    if (!is_peeking_) ledger_.explain({&other, 1}, "is in a part of a reference that does not apply", Notice::listed);
    const bool gives_no_option = sign == "+" && !may_affect_heap(other.text) && variables_in(other.text).empty();
    if (!is_known) return gives_no_option ? std::optional(std::vector<Word>{}) : std::nullopt;
    use(name);
    return peek_at(name);
  }
  if (!is_known && other.text.empty()) return std::nullopt;
  std::vector<Word> words;
  for (Word& each : words_of(other)) {
    each.line = word.line;
    if (!is_known) each.defaulted = name;
    expand_word(each, words, depth + 1);
  }
  if (sign == "=" && !is_peeking_) values_[std::string(name)] = {{words, {word.line, word.line}}, true};
  return words;
}

void Variables::expand_word(const Word& word, std::vector<Word>& out, int depth) {
  const bool is_whole = reference_length(word.text) == word.text.size();
  const bool stays_one = word.text.starts_with('-') || word.text.starts_with('@') || (word.quoted && !is_whole);
  Word blank = word;
  blank.text.clear();
  Word current = blank;
  const auto finish_word = [&] {
    if (!current.text.empty()) out.push_back(std::exchange(current, blank));
  };
  const std::size_t size_before = out.size();
  bool follows_reference = false;
  for (std::string_view rest = word.text; !rest.empty();) {
    const std::string_view reference = rest.substr(0, reference_length(rest));
    if (reference.empty()) {
      if (std::exchange(follows_reference, false) && rest.starts_with("-X")) finish_word();
      current.text += rest.front();
      rest.remove_prefix(1);
      continue;
    }
    rest.remove_prefix(reference.size());
    follows_reference = !word.text.starts_with("-D");
    const std::optional<std::vector<Word>> value = resolve(reference, word, depth);
    if (!value) {
      glue(current, {.text = std::string(reference), .unknown = std::string(reference)});
      continue;
    }
    const bool has_option = std::ranges::any_of(*value, [](const Word& each) { return is_dashed(each.text); });
    const bool splits =
        has_option ? !stays_one || (is_jvm_option(word.text) && !word.quoted) : is_whole && !word.quoted;
    for (const Word& each : *value) {
      if (splits && (&each != value->data() || is_dashed(each.text) || current.text.empty())) {
        finish_word();
        current = each;
      } else {
        if (&each != value->data()) current.text += ' ';
        glue(current, each);
      }
    }
  }
  finish_word();
  if (word.quoted && out.size() == size_before) out.push_back(blank);
}

}  // namespace gcsim
