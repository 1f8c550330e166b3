#pragma once

#include <string_view>

#include "reports/figures/figure.h"
#include "sim/studies/tune/tuning.h"

namespace gcsim {

inline constexpr std::string_view kTradeFigure = "trade";

// The trade between heap, total pause and longest pause.
Figure trade_figure(const Tuning& tuning);

}  // namespace gcsim
