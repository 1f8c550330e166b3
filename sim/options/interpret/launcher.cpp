#include "sim/options/interpret/launcher.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include <fmt/format.h>

#include "model/config/spellings.h"
#include "sim/options/base/limits.h"
#include "sim/options/base/pattern.h"
#include "sim/options/interpret/argument_file.h"

namespace gcsim {
namespace {

namespace fs = std::filesystem;

class ArgumentReader {
 public:
  ArgumentReader(Wrapping wrapping, Source source, JavaArguments& arguments, Diagnostics& diagnostics)
      : wrapping_(wrapping), source_(source), arguments_(arguments), diagnostics_(diagnostics) {}

  void read(std::span<const Word> words, const std::string& file) {
    for (std::size_t i = 0; i < words.size(); ++i) {
      read_word(words[i], file, i + 1 == words.size() || words[i + 1].line != words[i].line);
      previous_ = words[i];
      i += length_of_error_command(words.subspan(i));
    }
  }

 private:
  // `ps` shows -XX:OnError="kill -9 %p" without its quotes.
  static std::size_t length_of_error_command(std::span<const Word> words) {
    if (!words[0].text.starts_with("-XX:On") || words[0].quoted) return 0;
    for (std::size_t i = 1; i < std::min<std::size_t>(words.size(), 5) && !is_jvm_option(words[i].text); ++i) {
      if (words[i].text.find("%p") != std::string::npos) return i;
    }
    return 0;
  }

  void read_word(const Word& word, const std::string& file, bool ends_line) {
    const std::string& text = word.text;
    if (text == "-vmargs") program_.clear();  // Eclipse's own arguments come first.
    if (!program_.empty()) {
      if ((text == "-jar" || text == "-cp" || text == "-classpath") && std::exchange(program_may_be_value_, false)) {
        diagnostics_.caveats.push_back(fmt::format(
            "The word {:.60} on {} is taken for the main class; if it is the rest of the value before it, quote that.",
            program_, Place{file, word.line}.in_words()));
      }
      return leave_out(word, file,
                       fmt::format("comes after {:.200}, so it is the program's and not the JVM's", program_),
                       program_is_guessed_ ? Notice::caveat : Notice::warning);
    }
    // The value may be missing because its variable is filled in a way that gcsim does not follow.
    if ((std::exchange(owes_value_, false) && !is_jvm_option(text)) || text.empty()) return;
    static const Pattern redirection("[12]?[<>]+&?");
    if (wrapping_ == Wrapping::command && !word.quoted && redirection.matches(text)) {
      owes_value_ = true;
      return;
    }
    const bool names_file =
        wrapping_ != Wrapping::loose ? text.starts_with('@') && !text.starts_with("@@") : is_argument_file(text);
    if (names_file && reads_argument_files_) {
      note_jdk_9(word, file);
      reads_argument_files_ = false;
      read_file(word, file, text.substr(1));
      reads_argument_files_ = true;
    } else if (is_jvm_option(text)) {
      read_jvm_option(word, file);
    } else if (is_misspelt_option(text)) {
      Place{file, word.line}.fail(fmt::format(
          "{:.200}: java would not take this for an option; expected one such as -Xmx1g or -XX:NewRatio=3", text));
    } else if (text.starts_with('-')) {
      read_launcher_option(word, file);
    } else if (!word.unknown.empty() && reference_length(text) == text.size() && !program_follows_ &&
               !may_hold_program(text)) {
      note_unknown(word, file);
    } else if (is_program(word, ends_line)) {
      program_ = text;
      // On a line of its own, it may as well be a heading.
      program_is_guessed_ = wrapping_ == Wrapping::loose && !program_follows_ && !has_class_path_;
      program_may_be_value_ = !program_follows_ && !is_class_name(text) && previous_.text.starts_with("-D");
    } else {
      leave_out(word, file, "is part of a longer word, so the JVM does not get it as it stands", Notice::caveat);
    }
  }

  static bool may_hold_program(std::string_view reference) {
    static const Pattern name("(?i).*(main_?class|main|class|class_?name|jar|jar_?file)");
    return name.matches(variable_of(reference));
  }

  [[nodiscard]] bool is_program(const Word& word, bool ends_line) const {
    static const Pattern name(R"([A-Za-z_][\w$.]*)");
    if (wrapping_ == Wrapping::command || program_follows_) return true;
    if (!has_options_ || !name.matches(word.text)) return false;
    const bool follows_option = is_jvm_option(previous_.text) || is_harmless_option(previous_.text);
    const bool may_be_a_value = is_dashed(previous_.text) && !follows_option;
    return is_class_name(word.text) || (has_class_path_ && !may_be_a_value) ||
           (follows_option && previous_.line != word.line && ends_line);
  }

  void read_launcher_option(const Word& word, const std::string& file) {
    static const Pattern of_jdk_9(
        "-p|-m|--(add-(modules|reads|exports|opens)|(class|module|upgrade-module)-path|module|enable-preview|"
        "illegal-access|patch-module|limit-modules|enable-native-access)(=.*)?");
    const std::string& text = word.text;
    // Outside a java command, a module without a class is one of a server, such as Jetty.
    if (wrapping_ == Wrapping::loose && text.starts_with("--module=") && text.find('/') == std::string::npos) return;
    const bool is_java = wrapping_ != Wrapping::loose || has_options_;
    if (of_jdk_9.matches(text) && (is_java || text.size() > 2) && (wrapping_ != Wrapping::loose || text != "-p")) {
      note_jdk_9(word, file);
    }
    owes_value_ = takes_value(text) && (wrapping_ != Wrapping::loose || text.size() > 2);
    has_class_path_ = has_class_path_ || text == "-cp" || text == "-classpath" || text == "--class-path";
    program_follows_ = program_follows_ || text == "-jar" || (is_java && (text == "-m" || text == "--module"));
    if (text.starts_with("--module=")) program_ = text.substr(text.find('=') + 1);
    if (text == "--disable-@files") reads_argument_files_ = false;
    if (wrapping_ == Wrapping::typed) {
      if (!owes_value_) add(placed(word, file));
      return;
    }
    has_options_ = has_options_ || has_class_path_ || is_harmless_option(text);
    leave_out(word, file,
              fmt::format("is inside {:.60}, so it is no option of this JVM", text.substr(0, text.find('='))));
  }

  void read_jvm_option(const Word& word, const std::string& file) {
    static const Pattern only_a_prefix("-Xm[snx]|-XX:[+-]?");
    static const Pattern names_file("(?s)-XX:(Flags|VMOptionsFile)=(.*)");
    // A script that searches its options for "-Xmx" gives none.
    if (wrapping_ == Wrapping::loose && word.quoted && only_a_prefix.matches(word.text)) return;
    has_options_ = true;
    if (word.text.starts_with("-Xlog:")) note_jdk_9(word, file);
    if (const auto found = names_file.whole(word.text)) {
      return (*found)[1] == "Flags" ? read_flags_file(word, file, found->back())
                                    : read_options_file(word, file, found->back());
    }
    const PlacedOption option = placed(word, file);
    if (may_affect_heap(word.text) && !word.unknown.empty()) {
      const std::string_view name = variable_of(word.unknown);
      option.place.fail(fmt::format("{:.200}: the file does not give the value of {:.200}; write it in{}", word.text,
                                    word.unknown,
                                    name.empty() ? "" : fmt::format(", or give --var {:.60}=VALUE", name)));
    }
    if (may_affect_heap(word.text) && !word.defaulted.empty()) {
      diagnostics_.caveats.push_back(
          fmt::format("The options on {0} are those for when {1:.60} is not set; if it is, give --var {1:.60}=VALUE.",
                      option.place.in_words(), word.defaulted));
    }
    add(option);
  }

  void add(const PlacedOption& option) {
    std::vector<PlacedOption>& options = arguments_.from(source_);
    option.place.check_option_count(options.size() + 1);
    options.push_back(option);
  }

  void leave_out(const Word& word, const std::string& file, const std::string& reason,
                 Notice notice = Notice::warning) {
    for (const std::string_view option : options_seen_in(word.text)) {
      diagnostics_.left_out.push_back({{std::string(option), {file, word.line}, word.variable}, reason, notice});
    }
  }

  void note_jdk_9(const Word& word, const std::string& file) {
    if (!arguments_.needs_jdk_9 && wrapping_ != Wrapping::typed) arguments_.needs_jdk_9 = placed(word, file);
  }

  void note_unknown(const Word& word, const std::string& file) {
    static const Pattern not_options("(?i).*(java|home|dir|path|cmd|bin)");
    const std::string_view name = variable_of(word.unknown);
    const Place place{file, word.line};
    if (wrapping_ == Wrapping::loose && not_options.matches(name)) return;
    if (word.inherited) {
      diagnostics_.warnings.push_back(
          fmt::format("{0}: {1:.60} is taken to be empty before this line; if it is not, give --var {1:.60}=VALUE",
                      place.brief(), name));
    } else {
      diagnostics_.caveats.push_back(
          fmt::format("The value of {:.60} on {} is not known, so any options in it are missing{}.", word.unknown,
                      place.in_words(), name.empty() ? "" : fmt::format("; give it with --var {:.60}=VALUE", name)));
    }
    leave_out(word, file, "is inside a reference that gcsim does not work out", Notice::caveat);
  }

  // The JVM's working folder is not known. That of the file that names the path is the likeliest.
  std::optional<std::string> find_file(const Word& word, const std::string& file, const fs::path& path) {
    std::error_code ignored;
    if (++files_read_ > limits::kArgumentFiles) {
      Place{file, word.line}.fail(fmt::format("expected at most {} files of arguments", limits::kArgumentFiles));
    }
    for (const fs::path& each : {fs::path(file).parent_path() / path, path}) {
      if (fs::is_regular_file(each, ignored)) return each.string();
    }
    if (file.empty()) Place{}.fail(fmt::format("{:.200}: there is no such file", word.text));
    diagnostics_.caveats.push_back(
        fmt::format("The file in {:.200} on {} is not here, so its options are missing; give it with --options-file.",
                    word.text, Place{file, word.line}.in_words()));
    return std::nullopt;
  }

  void read_file(const Word& word, const std::string& file, const fs::path& path) {
    if (const auto found = find_file(word, file, path)) {
      const Wrapping outer = std::exchange(wrapping_, Wrapping::command);
      read(read_argument_file(*found, diagnostics_), *found);
      wrapping_ = outer;
    }
  }

  void read_options_file(const Word& word, const std::string& file, const fs::path& path) {
    if (in_options_file_)
      Place{file, word.line}.fail("java refuses -XX:VMOptionsFile in a file that this option names");
    note_jdk_9(word, file);
    in_options_file_ = true;
    read_file(word, file, path);
    in_options_file_ = false;
  }

  // It has settings without "-XX:". A JVM reads only the last such file.
  void read_flags_file(const Word& word, const std::string& file, const fs::path& path) {
    std::vector<PlacedOption>& flags = arguments_.from(Source::flags_file);
    for (PlacedOption& earlier : std::exchange(flags, {})) {
      diagnostics_.left_out.push_back(
          {std::move(earlier), "is in a file that a later -XX:Flags replaces", Notice::warning});
    }
    if (const auto found = find_file(word, file, path)) {
      for (const Word& setting : read_argument_file(*found, diagnostics_)) {
        flags.push_back({"-XX:" + setting.text, {*found, setting.line}});
      }
    }
  }

  Wrapping wrapping_;
  Source source_;
  JavaArguments& arguments_;
  Diagnostics& diagnostics_;
  Word previous_;
  std::string program_;  // The main class, jar or module, once it has come.
  bool program_is_guessed_ = false;
  bool program_may_be_value_ = false;  // `ps` shows -Dname="a b" without its quotes.
  bool program_follows_ = false;
  bool owes_value_ = false;
  bool has_options_ = false;
  bool has_class_path_ = false;
  bool reads_argument_files_ = true;
  bool in_options_file_ = false;
  std::size_t files_read_ = 0;
};

}  // namespace

void read_arguments(std::span<const Word> words, const std::string& file, Wrapping wrapping, Source source,
                    JavaArguments& arguments, Diagnostics& diagnostics) {
  ArgumentReader(wrapping, source, arguments, diagnostics).read(words, file);
}

}  // namespace gcsim
