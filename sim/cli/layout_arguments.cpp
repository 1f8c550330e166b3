#include "sim/cli/layout_arguments.h"

#include <array>

#include <fmt/format.h>

#include "model/config/jdks/jdks.h"
#include "model/config/resolve.h"
#include "sim/recorder/trace_limits.h"

namespace gcsim {

void LayoutArguments::declare(Arguments& arguments) {
  arguments.jvm_options(options_);
  arguments.option("--jdk", "VERSION", whole_number_into(jdk_, JdkSpan::kOldest, kLatestJdkVersion),
                   "The JDK whose object layout the JVM options choose. The default is the recording's, or else 8.");
}

ObjectLayout LayoutArguments::layout_for(const TraceInfo& info, const std::string& name, const Console& console) const {
  const unsigned version = jdk_.value_or(info.jdk.value_or(kDefaultJdk.version));
  const Jdk& jdk = nearest_jdk(version);
  if (jdk.version != version && !options_.empty()) {
    console.warn(
        fmt::format("JDK {} is not modelled, so the options are read as JDK {} reads them", version, jdk.version));
  }
  Request request = parse_options(options_, jdk);
  // The layout is the same under every collector, and a JDK's default one may not be modelled.
  if (request.collector_choices().empty()) add_options(request, std::array{std::string("-XX:+UseSerialGC")});
  const ResolvedJvm jvm = resolve_jvm(request);
  console.warn(jvm.warnings);
  console.warn(jvm.changing_counts);
  require_shapes_for(jvm.setup.layout, info.version, name);
  if (info.guessed_shapes && jvm.setup.layout != ObjectLayout{}) console.warn(std::string(kGuessedShapesCaveat));
  return jvm.setup.layout;
}

}  // namespace gcsim
