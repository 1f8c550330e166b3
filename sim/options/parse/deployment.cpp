#include "sim/options/parse/deployment.h"

#include <algorithm>

#include "sim/options/base/container_limits.h"
#include "sim/options/base/pattern.h"
#include "sim/options/parse/script_parser.h"
#include "sim/options/parse/tokens.h"

namespace gcsim {
namespace {

bool is_list_of_words(const OutlineNode& node) {
  return !node.children.empty() && std::ranges::all_of(node.children, [](const OutlineNode& item) {
    return item.key.empty() && item.children.empty();
  });
}

std::vector<Word> words_in(const OutlineNode& node) {
  std::vector<Word> words = words_of(node.value);
  for (const OutlineNode& item : node.children) {
    const std::string& text = item.value.text;
    // Before a comment, or an unquoted word alone.
    const std::size_t comment = text.find_first_of("\r\n") == std::string::npos ? text.find(" #") : std::string::npos;
    const std::string word = text.substr(0, comment);
    words.push_back({.text = word.substr(0, word.find_last_not_of(' ') + 1), .line = item.value.line, .quoted = true});
  }
  return words;
}

class DeploymentReader {
 public:
  explicit DeploymentReader(Script& script) : script_(script) {}

  // `path` is the keys above the node, each with a dot after it.
  void read(const OutlineNode& node, const std::string& path, const Context& context) {
    static const Pattern containers("containers|services|containerDefinitions");
    static const Pattern other_process(R"(initContainers|\w+Probe|lifecycle|healthcheck)");
    if (context.arm == 0 && containers.matches(node.key) && !is_list_of_words(node)) return read_containers(node);
    if (other_process.matches(node.key) || (node.key == "build" && path == "services.")) {
      return read_children(node, "",
                           {.arm = context.arm, .not_run = "is for another process than the container's own"});
    }
    if (read_setting(node, path, context)) return;
    if (const OutlineNode* const name = node.child("name"); name != nullptr && node.child("value") != nullptr) {
      return assign(name->value.text, *node.child("value"), context);
    }
    if (is_list_of_words(node) && (node.children[0].value.text == "java" || is_dashed(node.children[0].value.text))) {
      return add_words(script_, context, words_in(node));
    }
    if (!node.value.text.empty()) read_text(node, context);
    read_children(node, node.key.empty() ? path : path + node.key.substr(0, kLongestKey) + '.', context);
  }

 private:
  static constexpr std::size_t kLongestKey = 40;

  void read_containers(const OutlineNode& list) {
    for (const OutlineNode& container : list.children) {
      read_children(container, list.key + '.', {.arm = script_.add_container(container.lines, 0)});
    }
  }

  void read_children(const OutlineNode& node, const std::string& path, const Context& context) {
    static const Pattern command("(?i)entrypoint|command|cmd|args");
    std::vector<const OutlineNode*> parts;
    const bool is_compose = node.child("services") != nullptr;
    for (const OutlineNode& child : node.children) {
      if (is_compose && child.key.starts_with("x-")) {
        read(child, "", {.arm = context.arm, .not_run = "is in an extension that the container does not use"});
      } else if (command.matches(child.key) && (child.children.empty() || is_list_of_words(child))) {
        parts.push_back(&child);
      } else {
        read(child, path, context);
      }
    }
    if (!parts.empty()) read_command(parts, context);
  }

  void read_command(std::vector<const OutlineNode*> parts, Context context) {
    context.runs_last = true;
    const Word& first = parts.front()->value;
    if (parts.size() == 1 && !first.text.empty()) return parse_script(script_, context, first.text, first.line);
    // The entry point, the command and the arguments.
    std::ranges::stable_sort(parts, std::greater{}, [](const OutlineNode* part) { return part->key.front() | ' '; });
    std::vector<Word> words;
    for (const OutlineNode* const part : parts) std::ranges::move(words_in(*part), std::back_inserter(words));
    add_words(script_, context, std::move(words));
  }

  bool read_setting(const OutlineNode& node, const std::string& path, const Context& context) {
    const auto add = [&](Statement::Kind kind, std::string_view name) {
      add_statement(script_, context, {kind, std::string(name), words_of(node.value), node.lines.first});
      return true;
    };
    if (node.key == "image" && node.children.empty()) return add(Statement::Kind::image, "");
    if (node.key == "image" && node.child("repository") != nullptr && node.child("tag") != nullptr) {
      const Word image{node.child("repository")->value.text + ':' + node.child("tag")->value.text, node.lines.first};
      add_statement(script_, context, {Statement::Kind::image, "", {image}, image.line});
      return true;
    }
    if (node.key == "envFrom" || node.key == "env_file" || (node.key == "<<" && context.arm != 0)) {
      add_inclusion(script_, context, node.key, node.lines.first);
      return true;
    }
    if (const OutlineNode* const name = node.child("name"); name != nullptr && node.child("valueFrom") != nullptr) {
      const Word unknown{.text = "$(valueFrom)", .line = node.lines.first};
      add_statement(script_, context, {Statement::Kind::set, name->value.text, {unknown}, unknown.line});
      return true;
    }
    const std::string_view limit = deployment_limit_named(path + node.key);
    return !limit.empty() && add(Statement::Kind::limit, limit);
  }

  void read_text(const OutlineNode& node, const Context& context) {
    const Word& value = node.value;
    if (node.key.starts_with("-X")) return add_words(script_, context, {{node.key + value.text, value.line}});
    const bool is_script = value.text.find_first_of("\r\n") != std::string::npos;
    if (is_environment_name(node.key) || (!node.key.empty() && !is_script)) return assign(node.key, node, context);
    parse_script(script_, context, value.text, value.line);
  }

  void assign(const std::string& name, const OutlineNode& node, const Context& context) {
    add_statement(script_, context,
                  {.kind = Statement::Kind::set,
                   .name = name,
                   .words = words_in(node),
                   .line = node.lines.first,
                   .may_repeat = context.arm == 0});
  }

  Script& script_;
};

}  // namespace

void read_deployment(Script& script, const OutlineNode& root) { DeploymentReader(script).read(root, "", {}); }

}  // namespace gcsim
