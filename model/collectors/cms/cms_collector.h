#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "model/collectors/cms/cms_generation.h"
#include "model/collectors/cms/cms_thread.h"
#include "model/collectors/cms/rules.h"
#include "model/collectors/generational/generational_collector.h"
#include "model/collectors/parnew/par_new.h"

namespace gcsim {

// ParNew or DefNew over the CMS generation, with the CMS thread beside them.
class CmsCollector final : public GenerationalCollector, private CmsThread::Host {
 public:
  static const CollectorDescriptor kDescriptor;

  explicit CmsCollector(const JvmConfig& config);
  [[nodiscard]] std::unique_ptr<Collector> clone() const override { return std::make_unique<CmsCollector>(*this); }

  void start(Runtime& runtime) override { runtime.heap.mod_union.put_in_use(); }
  void on_pretenured(Runtime& runtime, Ref object) override { CycleMarking::admit_allocated(runtime.heap, object); }
  void system_gc(Runtime& runtime) override;
  [[nodiscard]] Duration next_due() const override { return thread_.next_due(); }
  void run_due(Runtime& runtime) override { thread_.run_due(runtime, *this); }
  void finish(Runtime& runtime, RunRecord& /*run*/) override { thread_.finish(runtime, *this); }

 private:
  [[nodiscard]] OldGeneration& old() override { return old_; }
  [[nodiscard]] std::string_view young_name() const override { return par_new_ ? "ParNew" : "DefNew"; }
  Words scavenge(Runtime& runtime, CollectionRecord& record) override;
  void on_pause_begin(Runtime& runtime, const PauseRequest& request) override;
  void on_young_step_end(Runtime& /*runtime*/) override { thread_.stats().record_young_end(old_.take_allocated()); }
  void on_old_step_begin(Runtime& runtime, CollectionRecord& record) override {
    record.concurrent_mode_failure = thread_.hand_over(runtime, *this, record.cause);
  }
  void on_pause_end(Runtime& runtime) override { thread_.on_pause_end(runtime); }

  [[nodiscard]] CmsGeneration& generation() override { return old_; }
  [[nodiscard]] std::optional<Reason> young_would_fail(const Heap& heap) override;
  void scavenge_before_remark(Runtime& runtime) override {
    collect(runtime, {.cause = GcCause::cms_final_remark, .reason = {rule::kBeforeRemark}});
  }
  void on_swept() override { young_failed = false; }

  CmsGeneration old_;
  std::optional<ParNew> par_new_;
  CmsThread thread_;
};

}  // namespace gcsim
