#include "sim/options/parse/templates.h"

#include <algorithm>

#include <fmt/format.h>

#include "sim/options/base/pattern.h"

namespace gcsim {
namespace {

class TemplateReader {
 public:
  TemplateReader(const std::string& file, Choices& choices, Diagnostics& diagnostics)
      : file_(file), choices_(choices), diagnostics_(diagnostics) {}

  std::string run(std::string_view text) {
    static const Pattern directive(
        R"((?:\{\{|\{%|<%)[-+]? *(if|unless|else|elif|elsif|endif|end|range|with|for|endfor|define)\b[^\n{}%]*(?:\}\}|%\}|%>))");
    for (std::string_view rest = text; const auto found = directive.take_next(rest); text = rest) {
      add_text(text.substr(0, found->front().data() - text.data()));
      read_directive(found->back());
    }
    add_text(text);
    while (!open_.empty()) close();
    return std::move(text_);
  }

 private:
  struct Block {
    std::vector<std::size_t> starts;  // Of its arms, in `text_`.
    std::vector<LineRange> lines;
  };

  void add_text(std::string_view text) {
    text_ += text;
    line_ += std::ranges::count(text, '\n');
  }

  void begin_arm() {
    Block& block = open_.back();
    if (!block.lines.empty()) block.lines.back().last = std::max(block.lines.back().first, line_ - 1);
    block.starts.push_back(text_.size());
    block.lines.push_back({line_, line_});
  }

  void read_directive(std::string_view keyword) {
    if (keyword.starts_with("end")) {
      if (!open_.empty()) close();
    } else if (!keyword.starts_with("el")) {
      Place{file_, line_}.check_depth(open_.size() + 1);
      open_.emplace_back();
      begin_arm();
    } else if (!open_.empty()) {
      begin_arm();
    }
  }

  void close() {
    static const Pattern matters(R"(-X(X:|m[snx])|\b(limits|memory|cpus?|image):)");
    begin_arm();  // The way round it.
    const Block block = std::move(open_.back());
    open_.pop_back();
    const std::optional<std::size_t> chosen = choices_.among(block.lines);
    if (!chosen && matters.find(std::string_view(text_).substr(block.starts.front()))) {
      diagnostics_.caveats.push_back(fmt::format(
          "The template's branch on {} cannot be decided from the file, so its first arm is assumed; choose "
          "with {}, which takes none.",
          Place{file_, block.lines.front().first}.in_words(), choices_.how_to_choose(block.lines)));
    }
    for (std::size_t arm = 0; arm + 1 < block.starts.size(); ++arm) {
      if (arm != chosen.value_or(0)) blank_out(block.starts[arm], block.starts[arm + 1], block.lines[arm].first);
    }
  }

  void blank_out(std::size_t begin, std::size_t end, std::uint64_t line) {
    for (; begin < end; ++begin, ++line) {
      const std::size_t line_end =
          begin + std::min(std::string_view(text_).substr(begin, end - begin).find('\n'), end - begin);
      // The blank keeps a line that begins with an option from being taken for one option.
      for (const std::string text = ' ' + text_.substr(begin, line_end - begin);
           const std::string_view option : options_seen_in(text)) {
        diagnostics_.left_out.push_back({{std::string(option), {file_, line}}, "is in an arm that is not taken"});
      }
      for (; begin < line_end; ++begin) text_[begin] = ' ';
    }
  }

  const std::string& file_;
  Choices& choices_;
  Diagnostics& diagnostics_;
  std::string text_;
  std::uint64_t line_ = 1;
  std::vector<Block> open_;
};

}  // namespace

std::string without_template_branches(std::string_view text, const std::string& file, Choices& choices,
                                      Diagnostics& diagnostics) {
  return TemplateReader(file, choices, diagnostics).run(text);
}

}  // namespace gcsim
