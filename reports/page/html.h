#pragma once

#include <string>

#include "reports/page/contents.h"

namespace gcsim {

// One page that loads nothing and runs nothing.
std::string html_page(const ReportContents& contents);

}  // namespace gcsim
