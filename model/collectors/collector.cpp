#include "model/collectors/collector.h"

#include "model/collectors/parallel/parallel_collector.h"
#include "model/collectors/serial/serial_collector.h"
#include "model/input_error.h"

namespace gcsim {

std::unique_ptr<Collector> make_collector(const JvmConfig& config) {
  if (config.collector == CollectorKind::parallel) return std::make_unique<ParallelCollector>(config);
  if (config.collector != CollectorKind::serial || config.flags.use_par_new_gc) {
    throw InputError("this collector is not modelled; expected -XX:+UseSerialGC");
  }
  return std::make_unique<SerialCollector>(config);
}

}  // namespace gcsim
