#include "sim/options/parse/outline.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "sim/options/base/diagnostics.h"
#include "sim/options/base/limits.h"
#include "sim/options/base/pattern.h"
#include "sim/system/words.h"

namespace gcsim {
namespace {

const Pattern& key_pattern() {
  static const Pattern key(R"re((?:"([^"\r\n]*)"|'([^'\r\n]*)'|([\w./<][\w./<-]*|-Xm[snx])) *:(?: +|([\r\n])))re");
  return key;
}

// A line that is no part of the outline: a comment, or the command that printed it.
const Pattern& aside() {
  static const Pattern line(R"((#|//|/\*|\$ (kubectl|cat|helm|oc|docker) )[^\r\n]*)");
  return line;
}

// "<<" brings in the keys of one node, or of a list of them, that its own node lacks.
void merge_keys(OutlineNode& node) {
  const auto merge = std::ranges::find(node.children, "<<", &OutlineNode::key);
  if (merge == node.children.end() || merge->children.empty()) return;
  std::vector<OutlineNode> sources = merge->children[0].key.empty() ? merge->children : std::vector{*merge};
  if (std::ranges::any_of(sources, [](const OutlineNode& each) { return each.children.empty(); })) return;
  node.children.erase(merge);
  std::set<std::string> keys;
  for (const OutlineNode& child : node.children) keys.insert(child.key);
  for (OutlineNode& source : sources) {
    for (OutlineNode& child : source.children) {
      if (keys.insert(child.key).second) node.children.push_back(std::move(child));
    }
  }
}

class OutlineParser {
 public:
  OutlineParser(std::string_view text, const std::string& file) : rest_(text), file_(file) {}

  OutlineNode run() {
    begin_document();
    while (!rest_.empty()) read_line();
    close_nodes_from(-1);
    return std::move(root_);
  }

 private:
  struct Open {
    OutlineNode* node;
    int indent;
    std::string anchor;
  };

  [[nodiscard]] char peek() const { return rest_.empty() ? '\n' : rest_.front(); }
  [[nodiscard]] bool at_line_end() const { return peek() == '\n' || peek() == '\r' || peek() == '#'; }
  [[nodiscard]] int blanks_ahead() const {
    return static_cast<int>(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
  }

  std::string_view skip(std::size_t length) {
    const std::string_view skipped = rest_.substr(0, length);
    line_ += std::ranges::count(skipped, '\n');
    rest_.remove_prefix(skipped.size());
    return skipped;
  }

  std::string_view skip_to_line_end() { return skip(rest_.find_first_of("\r\n")); }

  void check_depth(std::size_t depth) const { Place{file_, line_}.check_depth(depth); }

  // Aliases of aliases multiply.
  void charge(const OutlineNode& node, std::size_t depth) {
    check_depth(depth);
    bytes_copied_ += sizeof node + node.key.size() + node.value.text.size();
    if (Bytes{bytes_copied_} > limits::kOptionsFile) {
      Place{file_, line_}.fail(fmt::format("the aliases repeat more than {} MiB", limits::kOptionsFile / kMiB));
    }
    for (const OutlineNode& child : node.children) charge(child, depth + 1);
  }

  bool read_alias(OutlineNode& node, std::size_t depth) {
    static const Pattern alias(R"(\*([\w-]+))");
    const auto found = alias.front(rest_);
    const auto anchored = found ? anchors_.find(found->back()) : anchors_.end();
    if (anchored == anchors_.end()) return false;
    charge(anchored->second, depth);
    node.value = anchored->second.value;
    node.children = anchored->second.children;
    skip(found->front().size());
    return true;
  }

  void close_nodes_from(int indent, bool for_item = false) {
    // The items of a list may stand right below its key.
    while (!open_.empty() && open_.back().indent >= indent &&
           !(for_item && open_.back().indent == indent && !open_.back().node->key.empty())) {
      OutlineNode& node = *open_.back().node;
      node.lines.last = std::max(node.lines.first, last_line_);
      merge_keys(node);
      if (!open_.back().anchor.empty()) anchors_[open_.back().anchor] = node;
      open_.pop_back();
    }
  }

  OutlineNode& add_child(OutlineNode& parent, std::string_view key) const {
    return parent.children.emplace_back(OutlineNode{std::string(key), {line_, line_}, {.line = line_}});
  }

  void open_node(std::string_view key, int indent) {
    close_nodes_from(indent, key.empty());
    check_depth(open_.size());
    open_.push_back({&add_child(*open_.back().node, key), indent});
  }

  void begin_document() {
    close_nodes_from(-1);
    open_.push_back({&add_child(root_, ""), -1});
  }

  void read_line() {
    static const Pattern dash(R"(-( +|([\r\n])))");
    int indent = blanks_ahead();
    skip(indent);
    if (indent == 0 && rest_.starts_with("---")) {
      begin_document();
    } else if (!at_line_end() && !aside().front(rest_)) {
      bool has_place = false;
      for (auto found = dash.front(rest_); found; found = dash.front(rest_), has_place = true) {
        open_node("", indent);
        indent += static_cast<int>(skip(found->front().size() - found->back().size()).size());
      }
      if (const auto key = key_pattern().front(rest_)) {
        open_node(std::string((*key)[1]).append((*key)[2]).append((*key)[3]), indent);
        skip(key->front().size() - key->back().size());
      } else if (!has_place) {
        close_nodes_from(indent);
        if (!open_.back().node->children.empty() || !open_.back().node->value.text.empty()) open_node("", indent);
      }
      read_value(*open_.back().node, open_.back().indent);
    }
    skip_to_line_end();
    skip(1);
  }

  void read_value(OutlineNode& node, int indent) {
    static const Pattern anchor(R"((?:&([\w-]+)|![\w!-]+) *)");
    static const Pattern block(R"(([|>])[-+\d]* *[#\r\n])");
    if (const auto found = anchor.front(rest_)) {
      open_.back().anchor = found->back();
      skip(found->front().size());
    }
    node.value.line = last_line_ = line_;
    if (at_line_end() || read_alias(node, open_.size())) return;
    if (const auto found = block.front(rest_)) {
      const bool is_folded = found->back() == ">";
      skip_to_line_end();
      read_further_lines(node, indent, is_folded, false);
    } else if (peek() == '"' || peek() == '\'') {
      read_quoted(node);
    } else if (peek() == '[' || (peek() == '{' && !rest_.starts_with("{{"))) {
      read_flow(node, open_.size());
    } else {
      node.value.text = skip_to_line_end();
      // A makefile's commands begin with tabs, and each is one of its own.
      read_further_lines(node, indent, indent >= 0 && rest_.substr(0, 2) != "\n\t", true);
    }
    last_line_ = line_;
  }

  // From the end of a line, takes those that are indented further. A key there is one that is badly indented, unless
  // it is in a block.
  void read_further_lines(OutlineNode& node, int indent, bool is_folded, bool ends_at_key) {
    for (;;) {
      const std::size_t start = rest_.find_first_not_of(" \t\r\n");
      if (start == std::string_view::npos) return;
      const std::size_t line_start = rest_.find_last_of("\r\n", start) + 1;
      if (static_cast<int>(start - line_start) <= indent) return;
      if (ends_at_key && key_pattern().front(rest_.substr(start))) return;
      for (const char c : skip(line_start)) node.value.text += !is_folded ? c : c == '\n' ? '\v' : ' ';
      node.value.text += skip_to_line_end();
    }
  }

  void read_quoted(OutlineNode& node) {
    const char quote = skip(1).front();
    std::string& text = node.value.text;
    while (!rest_.empty()) {
      char c = skip(1).front();
      if (c == quote) {
        if (quote == '"' || peek() != quote) return;
        skip(1);
      } else if (c == '\\' && quote == '"' && !rest_.empty()) {
        c = skip(1).front();
        c = c == 'n' ? '\r' : c == 't' || c == 'r' ? ' ' : c;
      }
      text += c == '\n' ? '\v' : c;
    }
  }

  void skip_between_values(std::string_view separators) {
    for (;;) {
      skip(rest_.find_first_not_of(separators));
      if (!rest_.starts_with('#') && !rest_.starts_with("//")) return;
      skip_to_line_end();
    }
  }

  void read_flow_value(OutlineNode& node, std::size_t depth) {
    node.value.line = line_;
    if (read_alias(node, depth)) return;
    if (peek() == '"' || peek() == '\'') return read_quoted(node);
    if (peek() == '[' || (peek() == '{' && !rest_.starts_with("{{"))) return read_flow(node, depth + 1);
    while (!rest_.starts_with(": ") && std::string_view(",]}\r\n").find(peek()) == std::string_view::npos) {
      node.value.text += skip(std::max<std::size_t>(reference_length(rest_), 1));
    }
    node.value.text.erase(node.value.text.find_last_not_of(' ') + 1);
  }

  void read_flow(OutlineNode& node, std::size_t depth) {
    check_depth(depth);
    skip(1);
    for (skip_between_values(" \t\r\n,"); !rest_.empty(); skip_between_values(" \t\r\n,")) {
      if (peek() == ']' || peek() == '}') return void(skip(1));
      OutlineNode& item = add_child(node, "");
      read_flow_value(item, depth);
      skip_between_values(" \t");
      if (peek() == ':') {
        skip(1);
        skip_between_values(" \t\r\n");
        item.key = std::exchange(item.value.text, "");
        read_flow_value(item, depth);
      }
      item.lines.last = line_;
    }
  }

  std::string_view rest_;
  const std::string& file_;
  std::uint64_t line_ = 1;
  std::uint64_t last_line_ = 1;  // That had more than a comment.
  OutlineNode root_;
  std::vector<Open> open_;
  std::map<std::string, OutlineNode, std::less<>> anchors_;
  std::size_t bytes_copied_ = 0;
};

}  // namespace

const OutlineNode* OutlineNode::child(std::string_view name) const {
  const auto found = std::ranges::find(children, name, &OutlineNode::key);
  return found == children.end() ? nullptr : &*found;
}

bool has_outline(std::string_view text) {
  static const Pattern blanks(R"((?:\s|---|- )*)");
  static const Pattern json(R"(\{\s*("|//)|\[\s*[{"])");
  for (;;) {
    text.remove_prefix(blanks.front(text)->front().size());
    const auto line = aside().front(text);
    if (!line) break;
    text.remove_prefix(line->front().size());
  }
  return json.front(text) || (key_pattern().front(text) && !is_digit(text.front()));
}

OutlineNode outline_of(std::string_view text, const std::string& file) { return OutlineParser(text, file).run(); }

}  // namespace gcsim
