#pragma once

#include <string_view>

namespace gcsim {

std::string_view version();

// The SHA-256 of the C++ that this program was built from, whatever the compiler.
std::string_view source_digest();

}  // namespace gcsim
