#pragma once

#include <span>
#include <string>

#include "reports/figures/layout.h"

namespace gcsim {

// What stands at the foot of a figure: its panels' notes, what their scales leave out, and then its own notes.
std::string foot_notes(const Figure& figure, std::span<const PanelLayout> places);

// The sentences in their order, each once.
std::string joined_once(std::span<const std::string> sentences);

}  // namespace gcsim
