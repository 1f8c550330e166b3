#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "reports/study_info.h"

namespace gcsim {

// What a finished results folder shows, in a few plain paragraphs, the most important first. They hold users' text.
std::vector<std::string> findings(const StudyInfo& study, const std::filesystem::path& folder);

}  // namespace gcsim
