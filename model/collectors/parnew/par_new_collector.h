#pragma once

#include <memory>
#include <string_view>

#include "model/collectors/parnew/par_new.h"
#include "model/collectors/serial/serial_collector.h"

namespace gcsim {

// ParNew over Tenured: -XX:+UseParNewGC alone.
class ParNewCollector final : public SerialCollector {
 public:
  explicit ParNewCollector(const JvmConfig& config);
  [[nodiscard]] std::unique_ptr<Collector> clone() const override { return std::make_unique<ParNewCollector>(*this); }

 private:
  [[nodiscard]] std::string_view young_name() const override { return "ParNew"; }
  Words scavenge(Runtime& runtime, CollectionRecord& record) override;

  ParNew young_;
};

}  // namespace gcsim
