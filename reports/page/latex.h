#pragma once

#include <string>

#include "reports/page/contents.h"

namespace gcsim {

// A booktabs tabular, for a paper to \input into a float of its own.
std::string latex_tabular(const DisplayTable& table);

// A two-column article that inputs each table from NAME.tex beside it, and includes each figure's PDF.
std::string latex_document(const ReportContents& contents);

}  // namespace gcsim
