#pragma once

#include <string>
#include <string_view>

#include "reports/figures/figure.h"

namespace gcsim {

struct GnuplotSource {
  std::string script;  // Run beside NAME.dat, it writes NAME.pdf and NAME.svg.
  std::string data;    // A block for each curve and each set of boxes.
};

GnuplotSource to_gnuplot(Figure figure);

// A string constant that gnuplot takes for nothing but this text.
std::string gnuplot_string(std::string_view text);

}  // namespace gcsim
