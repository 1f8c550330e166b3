#pragma once

// Changes to a list of options for `java`, which leave the rest of it as it was typed.

#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/config/collector_descriptor.h"

namespace gcsim {

using OptionList = std::vector<std::string>;

// The modelled flags that an option sets, as part of a list that the JDK takes.
std::set<std::string_view> flags_in(const std::string& option, const Jdk& jdk);

OptionList without_flags(OptionList options, const std::set<std::string_view>& flags, const Jdk& jdk);
// Each of `added` takes the place of the options that set any of its flags.
OptionList with_options(OptionList options, std::span<const std::string> added, const Jdk& jdk);
OptionList with_heap(OptionList options, Bytes heap, const Jdk& jdk);
OptionList with_collector(OptionList options, CollectorKind collector, const Jdk& jdk);

// A simulation forgives what `java` does not. This adds any missing -XX:+Unlock… option, and leaves out the options
// that the JDK lacks.
OptionList as_java_takes(const OptionList& options, const Jdk& jdk);

// Those of `options` that `others` lacks.
OptionList not_among(const OptionList& options, const OptionList& others);

// "-Xmn20m", "Leave out -XX:NewRatio=1" or "-Xmn20m in place of -Xmn8m".
std::string describe_change(const OptionList& before, const OptionList& after);

}  // namespace gcsim
