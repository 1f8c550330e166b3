#pragma once

#include <string>
#include <string_view>

#include "reports/page/contents.h"

namespace gcsim {

// Prints as this text, in any font encoding and with no package.
std::string latex_text(std::string_view text);

// A booktabs tabular, for a paper to \input into a float of its own.
std::string latex_tabular(const DisplayTable& table);

// A two-column article that inputs each table from NAME.tex beside it, and includes each figure's PDF.
std::string latex_document(const ReportContents& contents);

}  // namespace gcsim
