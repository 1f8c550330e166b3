#pragma once

#include <memory>

#include "model/collectors/generational/generational_collector.h"
#include "model/collectors/serial/tenured_generation.h"

namespace gcsim {

// DefNew over Tenured.
class SerialCollector : public GenerationalCollector {
 public:
  static const CollectorDescriptor kDescriptor;

  explicit SerialCollector(const JvmConfig& config) : GenerationalCollector(config), old_(config) {}
  [[nodiscard]] std::unique_ptr<Collector> clone() const override { return std::make_unique<SerialCollector>(*this); }

 protected:
  [[nodiscard]] OldGeneration& old() override { return old_; }

 private:
  TenuredGeneration old_;
};

}  // namespace gcsim
