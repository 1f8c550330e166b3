#pragma once

// What `java` makes of its arguments. Models the launcher, and Arguments::parse_vm_init_args.

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/options/base/diagnostics.h"

namespace gcsim {

// Where a JVM gets options from, in the order in which it reads them.
enum class Source : std::uint8_t { flags_file, tool_options, launcher_options, command, last_options };

struct JavaArguments {
  std::array<std::vector<PlacedOption>, 5> by_source;
  std::optional<PlacedOption> needs_jdk_9;  // The first argument that an earlier `java` would refuse.

  std::vector<PlacedOption>& from(Source source) { return by_source[static_cast<std::size_t>(source)]; }
};

// How sure it is that words are arguments of `java`.
enum class Wrapping : std::uint8_t {
  command,  // They follow `java`, so the first that is no option is the program.
  loose,    // Other text may stand among them.
  typed,    // On gcsim's command line, where what is no -X option is checked too.
};

// Adds the JVM's options among `words`, with those of the files that they name. Throws InputError for a misspelt one.
void read_arguments(std::span<const Word> words, const std::string& file, Wrapping wrapping, Source source,
                    JavaArguments& arguments, Diagnostics& diagnostics);

}  // namespace gcsim
