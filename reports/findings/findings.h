#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "reports/study/study_info.h"

namespace gcsim {

// What a finished results folder shows, in a few plain paragraphs, the most important first. The first sentence
// is about the whole study. They hold users' text, and not the study's caveats.
std::vector<std::string> findings(const StudyInfo& study, const std::filesystem::path& folder);

}  // namespace gcsim
