#include "sim/options/base/diagnostics.h"

#include <set>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/base/limits.h"
#include "reports/text/readable.h"
#include "sim/options/base/limits.h"

namespace gcsim {
namespace {

// A list that is too long to read ends by saying so.
void shorten(std::vector<std::string>& sentences, std::string_view noun) {
  constexpr std::size_t kMost = 30;
  std::set<std::string> seen;
  std::erase_if(sentences, [&](const std::string& each) { return !seen.insert(each).second; });
  if (sentences.size() <= kMost) return;
  const std::size_t more = sentences.size() - kMost + 1;
  sentences.resize(kMost - 1);
  sentences.push_back(fmt::format("The files of options give {} more {}s.", more, noun));
}

}  // namespace

std::string Place::brief() const { return file.empty() ? "command line" : fmt::format("{}:{}", file, line); }

std::string Place::in_words() const {
  return file.empty() ? "the command line" : fmt::format("line {} of {}", line, file);
}

void Place::fail(std::string_view message) const {
  throw InputError(file.empty() ? std::string(message) : fmt::format("{}: {}", brief(), message));
}

void Place::check_depth(std::size_t depth) const {
  if (depth > limits::kOptionsDepth) fail(fmt::format("nested more than {} deep", limits::kOptionsDepth));
}

void Place::check_option_count(std::size_t count) const {
  if (count > limits::kJvmOptions) fail(fmt::format("expected at most {} JVM options", limits::kJvmOptions));
}

PlacedOption placed(const Word& word, const std::string& file) { return {word.text, {file, word.line}, word.variable}; }

void Diagnostics::complete() {
  constexpr std::size_t kMostNamed = 3;
  for (auto each = left_out.begin(); each != left_out.end();) {
    const LeftOutOption& first = *each;
    std::size_t count = 0;
    std::vector<std::string> others;
    while (++each != left_out.end() && each->reason == first.reason &&
           each->option.place.file == first.option.place.file) {
      if (++count <= kMostNamed) others.push_back(fmt::format("{:.200}", each->option.text));
    }
    if (count > kMostNamed) others.push_back(fmt::format("{} more", count - kMostNamed));
    const std::string rest = others.empty() ? "" : "; the same goes for " + readable_list(others);
    const PlacedOption& option = first.option;
    if (first.notice == Notice::warning) {
      warnings.push_back(fmt::format("{}: {:.200} {}{}", option.place.brief(), option.text, first.reason, rest));
    } else if (first.notice == Notice::caveat) {
      caveats.push_back(fmt::format("The option {:.200} on {} is left out, as it {}{}.", option.text,
                                    option.place.in_words(), first.reason, rest));
    }
  }
  shorten(warnings, "warning");
  shorten(caveats, "caveat");
}

}  // namespace gcsim
