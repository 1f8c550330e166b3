#pragma once

#include <memory>
#include <optional>
#include <span>

#include "model/collectors/cms/cms_generation.h"
#include "model/collectors/cms/cms_thread.h"
#include "model/collectors/collector.h"
#include "model/collectors/generational/allocation_policy.h"

namespace gcsim {

// ParNew or DefNew over the CMS generation, with the CMS thread beside them.
class CmsCollector final : public Collector, private PauseObserver {
 public:
  static const CollectorDescriptor kDescriptor;

  explicit CmsCollector(Runtime& runtime);

  [[nodiscard]] Heap& heap() override { return heap_; }
  std::optional<Address> allocate(Words size) override { return allocate_or_collect(pauses_, size); }
  Oop on_allocated(Oop object) override;
  void collect_on_request(GcCause cause, const Reason& reason) override;
  [[nodiscard]] Duration next_due() const override { return thread_.next_due(); }
  void run_due() override { thread_.run_due(); }
  void finish(RunRecord& /*run*/) override { thread_.finish(); }

  [[nodiscard]] const Marks& marks() { return old_.marking().marks(); }

 private:
  void on_pause_begin(const PauseRequest& request) override;
  void on_scavenge_begin() override { old_.marking().hand_over_cards(); }
  void on_scavenge_end(std::span<const Oop> promoted) override;
  void on_promotion_sampled() override { thread_.pace().record_young_end(old_.take_allocated()); }
  void on_old_step_begin(CollectionRecord& record) override {
    record.concurrent_mode_failure = thread_.hand_over(record.cause);
  }
  void on_pause_end() override { thread_.on_pause_end(); }

  // The generation's pauses use as many workers as the last young collection did.
  void share_workers() { old_.set_workers(young_->workers().value_or(runtime_.flags().parallel_gc_threads)); }

  Runtime& runtime_;
  CmsHeap heap_;
  CmsGeneration old_;
  std::unique_ptr<YoungGeneration> young_;
  GenerationalPauses pauses_;
  CmsThread thread_;
};

}  // namespace gcsim
