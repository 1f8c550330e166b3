#pragma once

#include <vector>

#include "sim/logs/log_entry.h"

namespace gcsim {

// Puts pieces in order, and joins those of one JVM. What is there twice counts once, an entry that spans two files is
// made whole, and one before which some are missing is marked.
std::vector<LogPiece> join_pieces(std::vector<LogPiece> pieces);

}  // namespace gcsim
