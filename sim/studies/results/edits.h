#pragma once

// Users edit the scripts, the LaTeX and the other files that gcsim can write again. Checksums beside the files tell
// which ones they have edited.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/system/drafts.h"

namespace gcsim {

inline constexpr std::string_view kChecksumsFile = ".gcsim-checksums";

struct Publication {
  std::span<const std::string> former_names{};  // Relative. Those that the draft lacks are out of date.
  bool lacks_drawings = false;                  // gnuplot did not draw the draft's figures.
};

// Publishes the draft, loses no edit, and returns warnings. An edited file stays where it is while the draft has
// nothing new for it; otherwise it moves to a folder named earlier-N. A draft that lacks drawings replaces no files
// that have them, and only adds those that are missing.
[[nodiscard]] std::vector<std::string> publish_keeping_edits(const DraftFolder& draft, const Publication& how = {});

}  // namespace gcsim
