#include "sim/cli/layout_arguments.h"

#include <array>

#include "model/config/jdks/jdks.h"
#include "model/config/resolve.h"
#include "sim/recorder/trace_limits.h"

namespace gcsim {

void LayoutArguments::declare(Arguments& arguments) {
  arguments.jvm_options(options_);
  arguments.option(
      "--jdk", "VERSION",
      [this](const std::string& text) {
        jdk_ = static_cast<unsigned>(parse_whole_number(text, jdks().front().version, jdks().back().version));
      },
      "The JDK whose object layout the JVM options choose. The default is the recording's, or else 8.");
}

ObjectLayout LayoutArguments::layout_for(const TraceInfo& info, const std::string& name, const Console& console) const {
  Request request = parse_options(options_, nearest_jdk(jdk_.value_or(info.jdk.value_or(kDefaultJdk.version))));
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
