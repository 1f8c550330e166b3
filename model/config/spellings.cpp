#include "model/config/spellings.h"

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

#include "model/base/words.h"
#include "model/config/jdks/flag_lives.h"

namespace gcsim {
namespace {

using Alias = std::pair<std::string_view, std::string_view>;

constexpr std::array kOptionAliases{
    Alias{"-Xconcgc", "-XX:+UseConcMarkSweepGC"},
    Alias{"-Xnoconcgc", "-XX:-UseConcMarkSweepGC"},
    Alias{"-Xnoincgc", "-XX:-UseConcMarkSweepGC"},
};
constexpr std::array kFlagAliases{
    Alias{"CMSMarkStackSize", "MarkStackSize"},
    Alias{"CMSMarkStackSizeMax", "MarkStackSizeMax"},
    Alias{"DefaultMaxRAMFraction", "MaxRAMFraction"},
    Alias{"ParallelCMSThreads", "ConcGCThreads"},
    Alias{"ParallelMarkingThreads", "ConcGCThreads"},
    Alias{"ParCMSPromoteBlocksToClaim", "CMSParPromoteBlocksToClaim"},
    Alias{"ParallelGCOldGenAllocBufferSize", "OldPLABSize"},
    Alias{"ParallelGCToSpaceAllocBufferSize", "YoungPLABSize"},
    Alias{"UseGCTimeLimit", "UseGCOverheadLimit"},
};

struct OptionsOfSomeJdks {
  JdkSpan jdks;
  std::string_view options;  // A star at the end stands for any text.
};

constexpr std::array kOptions{
    OptionsOfSomeJdks{{}, R"(
      -server -client -showversion -esa -dsa -enablesystemassertions -disablesystemassertions -noverify -Xint -Xcomp
      -Xmixed -Xbatch -Xdebug -Xnoclassgc -Xrs -Xprof -Xdiag -ea -da -D* -verbose* -ea:* -da:* -enableassertions*
      -disableassertions* -agentlib:* -agentpath:* -javaagent:* -splash:* -Xss* -Xloggc:* -Xshare:* -Xverify* -Xcheck:*
      -Xbootclasspath/a:* -Xrun* -XshowSettings* -Xmaxjitcodesize*)"},
    OptionsOfSomeJdks{{.last = 8}, "-d64 -Xbootclasspath:* -Xbootclasspath/p:* -Xincgc -Xnoincgc -Xoss*"},
    OptionsOfSomeJdks{kJdksWithCms, "-Xconcgc -Xnoconcgc"},
    OptionsOfSomeJdks{{.last = 21}, "-Xfuture -Xnoagent"},
    OptionsOfSomeJdks{kJdksWithUnifiedLogging, "-Xlog -Xlog:*"},
    OptionsOfSomeJdks{{.first = 9}, R"(
      --add-exports=* --add-modules=* --add-opens=* --add-reads=* --illegal-access=* --limit-modules=*
      --patch-module=*)"},
    OptionsOfSomeJdks{{.first = 11}, "--enable-preview"},
    OptionsOfSomeJdks{{.first = 17}, "--enable-native-access=*"},
};

std::string_view unalias(std::string_view text, std::span<const Alias> aliases) {
  const auto found = std::ranges::find(aliases, text, &Alias::first);
  return found == aliases.end() ? text : found->second;
}

}  // namespace

std::string_view unaliased_flag(std::string_view name) { return unalias(name, kFlagAliases); }

std::string_view unaliased_option(std::string_view option) { return unalias(option, kOptionAliases); }

std::optional<JdkSpan> jdks_with_option(std::string_view option) {
  static const auto forms = [] {
    std::vector<std::pair<std::string_view, JdkSpan>> all;
    for (const auto& [jdks, options] : kOptions) {
      for (const std::string_view form : split_words(options)) all.emplace_back(form, jdks);
    }
    return all;
  }();
  for (const auto& [form, jdks] : forms) {
    if (form.ends_with('*') ? option.starts_with(form.substr(0, form.size() - 1)) : option == form) return jdks;
  }
  return std::nullopt;
}

bool is_harmless_option(std::string_view option) {
  return jdks_with_option(option) && option != "-Xincgc" && unaliased_option(option) == option;
}

}  // namespace gcsim
