#pragma once

#include <memory>
#include <ostream>

#include "model/config/jvm_setup.h"
#include "model/events/listener.h"

namespace gcsim {

// Writes a run's gc.log, in the format of its JDK.
std::unique_ptr<Listener> make_log_writer(std::ostream& out, const JvmSetup& setup);

}  // namespace gcsim
