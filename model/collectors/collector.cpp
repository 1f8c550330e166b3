#include "model/collectors/collector.h"

#include "model/collectors/cms/cms_collector.h"
#include "model/collectors/parallel/parallel_collector.h"
#include "model/collectors/parnew/par_new_collector.h"
#include "model/collectors/serial/serial_collector.h"

namespace gcsim {

std::unique_ptr<Collector> make_collector(const JvmConfig& config) {
  if (config.collector == CollectorKind::parallel) return std::make_unique<ParallelCollector>(config);
  if (config.collector == CollectorKind::cms) return std::make_unique<CmsCollector>(config);
  if (config.flags.use_par_new_gc) return std::make_unique<ParNewCollector>(config);
  return std::make_unique<SerialCollector>(config);
}

}  // namespace gcsim
