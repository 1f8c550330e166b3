#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/options/base/option_sources.h"
#include "sim/options/interpret/ledger.h"
#include "sim/options/parse/script.h"

namespace gcsim {

// Words that stand together in a file: a command, or a variable's value.
struct WordList {
  std::vector<Word> words;
  LineRange lines;
};

// The variables of one script. Nothing is run, so the output of a command stays unknown.
class Variables {
 public:
  Variables(const Script& script, const GivenVariables& given, Ledger& ledger);

  void assign(const Statement& statement);
  void unset(const std::string& name, std::uint64_t line);

  // What is assigned between these two is undone.
  void begin_prefix() { before_prefix_.emplace(); }
  void end_prefix();

  // The words with the values put in. Throws InputError if they grow beyond all reason.
  std::vector<Word> expand(std::span<const Word> words);
  // The same, for a test: the variables still count as unused.
  std::vector<Word> peek(const Word& word);
  std::vector<Word> peek_at(std::string_view name);
  [[nodiscard]] bool is_set(std::string_view name) const { return values_.contains(name); }
  // Has a variable count as used.
  void use(std::string_view name);
  // The values that went into no command and no other variable.
  [[nodiscard]] std::vector<WordList> unused() const;

 private:
  struct Value {
    WordList list;
    bool is_used = false;
    bool is_given = false;
  };

  struct NameOrder {
    using is_transparent = void;  // NOLINT(readability-identifier-naming): std::map looks for this name.
    bool ignores_case;
    bool operator()(std::string_view left, std::string_view right) const;
  };

  void expand_word(const Word& word, std::vector<Word>& out, int depth);
  std::optional<std::vector<Word>> resolve(std::string_view reference, const Word& word, int depth);
  void charge(const Word& word);

  std::string file_;
  Ledger& ledger_;
  std::map<std::string, Value, NameOrder> values_;
  std::optional<std::map<std::string, std::optional<Value>>> before_prefix_;
  std::vector<WordList> repeated_;  // Earlier values of a key that may occur many times, as in XML.
  bool is_peeking_ = false;
  std::size_t bytes_copied_ = 0;
};

}  // namespace gcsim
