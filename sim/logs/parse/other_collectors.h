#pragma once

#include <string_view>

namespace gcsim {

// Throws an InputError that names the collector and the next step.
[[noreturn]] void reject_collector(std::string_view name);

// Does so if only another collector logs such a message. It is what follows a unified line's decorations and number.
void reject_message_of_other_collector(std::string_view message);

// Does so for a line, with whatever stands before it, that names another collector or JVM.
void reject_line_of_other_collector(std::string_view line);

}  // namespace gcsim
