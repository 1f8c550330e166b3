#include "sim/system/version.h"

namespace gcsim {

std::string_view version() { return GCSIM_VERSION; }

}  // namespace gcsim
