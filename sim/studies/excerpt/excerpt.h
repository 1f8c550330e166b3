#pragma once

// An excerpt is a results folder made of runs that other folders have: some of one study's, or those of several.

#include <string>
#include <vector>

#include "sim/studies/excerpt/arrangement.h"
#include "sim/studies/results/results_folder.h"

namespace gcsim {

struct ExcerptRequest {
  std::vector<std::string> folders;
  std::vector<RunCondition> conditions;
  std::vector<std::string> command;
};

// It simulates nothing, and leaves the folders that it reads as they are.
FinishedResults write_excerpt(const ExcerptRequest& request, const Destination& destination);

}  // namespace gcsim
