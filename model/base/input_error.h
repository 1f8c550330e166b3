#pragma once

#include <stdexcept>

namespace gcsim {

// Something that the user gave is wrong. The message says what was expected; whoever knows the file and the line or
// key puts them in front. The program ends with status 2.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace gcsim
