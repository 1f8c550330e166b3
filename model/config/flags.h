#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <string_view>

#include "model/base/units.h"
#include "model/stats/estimator.h"

namespace gcsim {

inline constexpr std::uint64_t kUnlimited = std::numeric_limits<std::uint64_t>::max();
inline constexpr unsigned kNeverTenure = 16;  // A tenuring threshold that no age reaches.

// The values of the modelled JVM flags. Each initialiser is JDK 8's built-in default; the flag table gives each
// member its HotSpot name, range and help.
struct Flags {
  // Collectors.
  bool use_serial_gc = false;
  bool use_par_new_gc = false;
  bool use_parallel_gc = false;
  bool use_parallel_old_gc = false;
  bool use_conc_mark_sweep_gc = false;
  bool disable_explicit_gc = false;

  // Sizes.
  Bytes min_heap_size{};  // `-Xms` sets it even where it is no flag.
  Bytes initial_heap_size{};
  Bytes max_heap_size{};
  Bytes new_size{1363144};
  Bytes max_new_size{kUnlimited};
  Bytes old_size{5452592};
  unsigned new_ratio = 2;
  unsigned survivor_ratio = 8;
  Bytes new_size_thread_increase{5320};
  unsigned min_heap_free_ratio = 40;
  unsigned max_heap_free_ratio = 70;
  Bytes min_heap_delta_bytes{170392};
  bool always_pre_touch = false;
  bool shrink_heap_in_steps = true;

  // The machine, and the default heap on it.
  std::int64_t active_processor_count = -1;
  Bytes max_ram = 128 * kGiB;
  unsigned initial_ram_fraction = 64;
  unsigned max_ram_fraction = 4;
  unsigned min_ram_fraction = 2;
  double initial_ram_percentage = 1.5625;
  double max_ram_percentage = 25;
  double min_ram_percentage = 50;

  // The layout of objects.
  bool use_compressed_oops = true;
  bool use_compressed_class_pointers = true;
  bool use_compact_object_headers = false;

  // Ages and promotion.
  unsigned max_tenuring_threshold = 15;
  unsigned target_survivor_ratio = 50;
  Bytes pretenure_size_threshold{};
  unsigned adaptive_size_policy_weight = 10;
  unsigned cms_exp_avg_factor = 50;
  unsigned promoted_padding = 3;

  // Full collections.
  unsigned mark_sweep_dead_ratio = 5;
  unsigned mark_sweep_always_compact_count = 4;

  // TLABs.
  bool use_tlab = true;
  bool resize_tlab = true;
  Bytes tlab_size{};
  Bytes min_tlab_size{2048};
  unsigned tlab_allocation_weight = 35;
  unsigned tlab_waste_target_percent = 1;
  unsigned tlab_refill_waste_fraction = 64;
  Words tlab_waste_increment{4};
  bool fast_tlab_refill = true;
  // A JVM sets these by its processor. They are those of AMD's EPYC.
  Bytes allocate_prefetch_distance{256};
  Bytes allocate_prefetch_step_size{64};
  unsigned allocate_prefetch_lines = 3;
  unsigned allocate_instance_prefetch_lines = 1;

  // References.
  unsigned ref_discovery_policy = 0;
  std::uint64_t soft_ref_lru_policy_ms_per_mb = 1000;
  bool parallel_ref_proc_enabled = false;
  bool parallel_ref_proc_balancing_enabled = true;
  std::uint64_t references_per_thread = 1000;

  // GC workers.
  unsigned parallel_gc_threads = 0;
  unsigned conc_gc_threads = 0;
  bool use_dynamic_number_of_gc_threads = false;
  Bytes heap_size_per_gc_thread{87241520};
  unsigned gc_drain_stack_target_size = 64;
  unsigned par_gc_array_scan_chunk = 50;
  bool ps_chunk_large_arrays = true;
  unsigned par_gc_cards_per_stride_chunk = 256;
  unsigned par_gc_strides_per_thread = 2;

  // Copy buffers.
  Words young_plab_size{4096};
  Words old_plab_size{1024};
  bool resize_plab = true;
  unsigned plab_weight = 75;
  unsigned target_plab_waste_pct = 10;
  unsigned parallel_gc_buffer_waste_pct = 10;

  // Parallel.
  bool scavenge_before_full_gc = true;
  bool always_tenure = false;
  bool never_tenure = false;
  unsigned initial_tenuring_threshold = 7;
  unsigned initial_survivor_ratio = 8;
  unsigned min_survivor_ratio = 3;
  unsigned parallel_old_dead_wood_limiter_mean = 50;
  unsigned parallel_old_dead_wood_limiter_std_dev = 80;
  unsigned heap_first_maximum_compaction_count = 3;
  unsigned heap_maximum_compaction_interval = 20;
  bool use_maximum_compaction_on_system_gc = true;
  bool use_gc_overhead_limit = true;
  unsigned gc_time_limit = 98;
  unsigned gc_heap_free_limit = 2;

  // Parallel's adaptive size policy.
  bool use_adaptive_size_policy = true;
  bool use_ps_adaptive_survivor_size_policy = true;
  bool use_adaptive_size_policy_footprint_goal = true;
  bool use_adaptive_generation_size_policy_at_minor_collection = true;
  bool use_adaptive_generation_size_policy_at_major_collection = true;
  bool use_adaptive_size_policy_with_system_gc = false;
  bool use_adaptive_size_decay_major_gc_cost = true;
  unsigned adaptive_size_major_gc_decay_time_scale = 10;
  unsigned adaptive_time_weight = 25;
  unsigned survivor_padding = 3;
  unsigned pause_padding = 1;
  unsigned threshold_tolerance = 10;
  unsigned gc_time_ratio = 99;
  std::uint64_t max_gc_pause_millis = kUnlimited;
  std::uint64_t max_gc_minor_pause_millis = kUnlimited;
  unsigned young_generation_size_increment = 20;
  unsigned young_generation_size_supplement = 80;
  unsigned young_generation_size_supplement_decay = 8;
  unsigned tenured_generation_size_increment = 20;
  unsigned tenured_generation_size_supplement = 80;
  unsigned tenured_generation_size_supplement_decay = 2;
  unsigned adaptive_size_decrement_scale_factor = 4;
  Bytes base_foot_print_estimate = 256 * kMiB;

  // CMS: starting a cycle.
  std::int64_t cms_initiating_occupancy_fraction = -1;
  bool use_cms_initiating_occupancy_only = false;
  unsigned cms_trigger_ratio = 80;
  unsigned cms_bootstrap_occupancy = 50;
  unsigned cms_incremental_safety_factor = 10;
  std::int64_t cms_wait_duration = 2000;
  std::int64_t cms_trigger_interval = -1;
  bool explicit_gc_invokes_concurrent = false;

  // CMS: phases.
  bool cms_parallel_initial_mark_enabled = true;
  bool cms_concurrent_mt_enabled = true;
  bool cms_precleaning_enabled = true;
  bool cms_preclean_ref_lists1 = true;
  bool cms_preclean_ref_lists2 = false;
  Bytes cms_schedule_remark_eden_size_threshold = 2 * kMiB;
  unsigned cms_schedule_remark_eden_penetration = 50;
  unsigned cms_schedule_remark_sampling_ratio = 5;
  unsigned cms_max_abortable_preclean_time = 5000;
  unsigned cms_abortable_preclean_min_work_per_iteration = 100;
  unsigned cms_abortable_preclean_wait_millis = 100;
  bool cms_scavenge_before_remark = false;
  bool cms_parallel_remark_enabled = true;
  bool cms_class_unloading_enabled = true;
  bool use_cms_compact_at_full_collection = true;
  unsigned cms_full_gcs_before_compaction = 0;
  bool cms_compact_when_clear_all_soft_refs = true;

  // CMS: the free lists.
  Bytes cms_young_gen_per_worker = 64 * kMiB;
  unsigned cms_par_promote_blocks_to_claim = 16;
  bool resize_old_plab = true;
  unsigned old_plab_weight = 50;
  unsigned cms_old_plab_min = 16;
  unsigned cms_old_plab_max = 1024;
  unsigned cms_old_plab_num_refills = 4;
  unsigned cms_indexed_free_list_replenish = 4;
  unsigned fls_coalesce_policy = 2;
  double fls_largest_block_coalesce_proximity = 0.99;
  double cms_small_coal_surplus_percent = 1.05;
  double cms_large_coal_surplus_percent = 0.95;
  double cms_small_split_surplus_percent = 1.10;
  double cms_large_split_surplus_percent = 1.00;
  unsigned cms_fls_weight = 75;
  unsigned cms_fls_padding = 1;
  unsigned cms_sweep_weight = 75;
  unsigned cms_sweep_padding = 1;

  // Checks.
  bool verify_before_gc = false;
  bool verify_during_gc = false;
  bool verify_after_gc = false;

  // What gc.log shows beyond PrintGCDetails and PrintGCTimeStamps.
  bool print_gc_cause = true;
  bool print_tlab = false;
  bool print_tenuring_distribution = false;
  bool print_reference_gc = false;
  bool print_adaptive_size_policy = false;

  std::map<std::string_view, std::uint64_t> own_flags;  // By name, each `OwnFlag` of a collector that was given.

  // gcsim's own. The names are the registry's.
  std::string_view promotion_estimator = kHotSpotEstimator;
  std::map<std::string_view, double> estimator_parameters;  // Those that were given.

  friend auto operator<=>(const Flags&, const Flags&) = default;
};

}  // namespace gcsim
