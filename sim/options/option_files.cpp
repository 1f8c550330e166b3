#include "sim/options/option_files.h"

#include <algorithm>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "model/config/options.h"
#include "sim/options/interpret/started_jvm.h"
#include "sim/options/parse/deployment.h"
#include "sim/options/parse/plain_text.h"
#include "sim/options/parse/script_parser.h"
#include "sim/options/parse/templates.h"
#include "sim/options/surroundings.h"

namespace gcsim {
namespace {

constexpr unsigned kFirstModularJdk = 9;

// Gathers what the files give to one JVM.
class Gatherer {
 public:
  Gatherer(PastedOptions& pasted, const GivenVariables& given) : pasted_(pasted), given_(given) {}

  void read(const Script& script, Choices choices, bool jdk_is_certain) {
    Ledger ledger(script);
    const std::size_t diagnostics_before = pasted_.left_out.size() + pasted_.caveats.size();
    const ScriptEffects effects = interpret(script, pasted_.read_for, given_, choices, ledger, pasted_);
    const StartedJvm jvm = choose_jvm(effects, script.file, choices, ledger, pasted_);
    choices.check_all_used();
    const auto add = [&](std::span<const Word> words, Wrapping wrapping, Source source) {
      for (const Word& word : words) ledger.settle(word);
      read_arguments(words, script.file, wrapping, source, arguments_, pasted_);
    };

    bool has_variable = false;
    for (std::size_t i = 0; i < kJavaVariables.size(); ++i) {
      const std::vector<Word>& words = jvm.environment.variables[i];
      has_variable = has_variable || !words.empty();
      if (kJavaVariables[i].source == Source::launcher_options && !words.empty()) {
        if (jdk_is_certain && pasted_.read_for < kFirstModularJdk) {
          ledger.explain(words, fmt::format("is in JDK_JAVA_OPTIONS, which JDK {} does not read", pasted_.read_for),
                         Notice::warning);
          continue;
        }
        arguments_.needs_jdk_9 = {"JDK_JAVA_OPTIONS", {script.file, words[0].line}};
      }
      add(words, Wrapping::loose, kJavaVariables[i].source);
    }
    for (const WordList& list : jvm.arguments) add(list.words, jvm.wrapping, Source::command);
    std::ranges::copy(jvm.environment.caveats, std::back_inserter(pasted_.caveats));
    ledger.close(jvm.wrapping == Wrapping::command
                     ? fmt::format("does not reach the java command on line {}", jvm.arguments[0].lines.first)
                     : "goes to no JVM in a way that gcsim follows",
                 pasted_);

    ContainerLimits& limits = pasted_.limits;
    if (effects.limits.memory) limits.memory = effects.limits.memory;
    if (effects.limits.processors) limits.processors = effects.limits.processors;
    if (effects.limits.processor_share) limits.processor_share = effects.limits.processor_share;
    if (jvm.arguments.empty() && !has_variable && !jvm.environment.jdk && !effects.limits.memory &&
        !effects.limits.processors && pasted_.left_out.size() + pasted_.caveats.size() == diagnostics_before) {
      throw InputError(script.file + ": found no JVM option outside comments; expected ones such as -Xmx1g");
    }
    if (jvm.arguments.empty() && !has_variable) {
      pasted_.warnings.push_back(fmt::format("{}: found no JVM option for JDK {}", script.file, pasted_.read_for));
    }
  }

  void finish(std::span<const std::string> typed) {
    std::vector<Word> words;
    for (const std::string& text : typed) words.push_back({.text = text, .quoted = true});
    read_arguments(words, "", Wrapping::typed, Source::last_options, arguments_, pasted_);
    for (const std::vector<PlacedOption>& options : arguments_.by_source) {
      std::ranges::copy(options, std::back_inserter(pasted_.options));
    }
    pasted_.needs_jdk_9 = arguments_.needs_jdk_9;
  }

 private:
  PastedOptions& pasted_;
  const GivenVariables& given_;
  JavaArguments arguments_;
};

// Options that were only typed may be for any of a study's JDKs, and are read again for each.
void check(PastedOptions& pasted, bool has_files) {
  try {
    const std::vector<std::string> options = pasted.texts();
    parse_options(options, has_files ? pasted.jdk() : jdk_that_reads(options, pasted.jdk()));
  } catch (const InputError& error) {
    note_other_jdk(pasted);
    const std::string message = error.what();
    const auto bad = std::ranges::find_if(pasted.options, [&](const PlacedOption& each) {
      return message.starts_with(fmt::format("{:.200}: ", each.text));
    });
    const bool has_file = bad != pasted.options.end() && !bad->place.file.empty();
    pasted.fail(has_file ? fmt::format("{}: {}", bad->place.brief(), message) : message);
  }
}

}  // namespace

bool turns_on_collector(const std::string& option) {
  return std::ranges::any_of(collectors(), [&](CollectorKind collector) {
    return std::ranges::any_of(collector->selecting_flags,
                               [&](const SelectingFlag& flag) { return option == fmt::format("-XX:+{}", flag.name); });
  });
}

std::vector<std::string> PastedOptions::texts() const {
  std::vector<std::string> all;
  for (const PlacedOption& option : options) all.push_back(option.text);
  return all;
}

std::optional<std::string> PastedOptions::collector_source() const {
  const auto last = std::find_if(options.rbegin(), options.rend(),
                                 [](const PlacedOption& each) { return turns_on_collector(each.text); });
  if (last == options.rend() || last->place.file.empty()) return std::nullopt;
  return last->place.brief();
}

void PastedOptions::fail(const std::string& message) const {
  std::string text = message;
  for (const std::string& caveat : caveats) text += "\n  " + caveat;
  throw InputError(text);
}

OptionFiles::OptionFiles(OptionSources sources) : sources_(std::move(sources)) {
  const bool is_only_file = sources_.files.size() == 1;
  if (sources_.files.empty() && !sources_.variables.empty()) throw InputError("--var needs an --options-file");
  for (const Take& take : sources_.takes) {
    if (take.file.empty() ? !is_only_file : std::ranges::count(sources_.files, take.file) == 0) {
      throw InputError("--take needs one --options-file, or FILE:LINE with the FILE as that option has it");
    }
  }
  for (const std::string& path : sources_.files) {
    File& file = files_.emplace_back(File{{path}, {path, sources_.takes, is_only_file}});
    const std::string text =
        without_template_branches(read_plain_text(path, diagnostics_), path, file.choices, diagnostics_);
    if (has_outline(text)) {
      read_deployment(file.script, outline_of(text, path));
    } else {
      parse_script(file.script, {}, text, 1);
    }
  }
}

std::optional<Stated<unsigned>> OptionFiles::named_jdk(unsigned assumed) const {
  std::optional<Stated<unsigned>> named;
  for (const auto& [script, given_choices] : files_) {
    Choices choices = given_choices;
    Ledger ledger(script);
    Diagnostics ignored;
    const ScriptEffects effects = interpret(script, assumed, sources_.variables, choices, ledger, ignored);
    if (const auto jdk = choose_jvm(effects, script.file, choices, ledger, ignored).environment.jdk) named = jdk;
  }
  return named;
}

PastedOptions OptionFiles::options_for(std::optional<unsigned> jdk) const {
  PastedOptions pasted{diagnostics_};
  pasted.named_jdk = named_jdk(jdk.value_or(kDefaultJdk.version));
  pasted.read_for = jdk.value_or(pasted.named_jdk ? pasted.named_jdk->value : kDefaultJdk.version);
  Gatherer gatherer(pasted, sources_.variables);
  try {
    for (const File& file : files_) gatherer.read(file.script, file.choices, jdk || pasted.named_jdk);
    gatherer.finish(sources_.typed);
  } catch (const InputError& error) {
    pasted.complete();
    pasted.fail(error.what());
  }
  pasted.complete();
  check(pasted, !files_.empty());
  return pasted;
}

bool OptionFiles::tell_apart(JdkSpan versions) const {
  for (const File& file : files_) {
    for (const Statement& statement : file.script.statements) {
      for (const Word& word : statement.words) {
        const bool has_some = word.jdks.first <= versions.last && versions.first <= word.jdks.last;
        if (has_some && !word.jdks.covers(versions) && may_affect_heap(word.text)) return true;
      }
    }
  }
  return false;
}

}  // namespace gcsim
