#include "tests/oracle/replayer/probe.h"

#include <fmt/format.h>

#include "tests/oracle/replayer/failure.h"

namespace gcsim::oracle {
namespace {

constexpr Field after_waste_limit(std::size_t bytes) {
  return {"ThreadLocalAllocBuffer", "_refill_waste_limit", bytes};
}

Probe jdk7() {
  Probe probe;
  probe.jdk = 7;
  probe.specification = "1.7";
  probe.flags = {"-XX:-UseBiasedLocking"};  // It keeps ages through a compaction.
  probe.log = {.name = "classic",
               .flags = {"-XX:+PrintGCDetails", "-XX:+PrintGCTimeStamps", "-XX:+PrintHeapAtGC", "-XX:+PrintTLAB",
                         "-XX:+PrintReferenceGC"},
               .pause_begins = "Heap before GC",
               .pause_ends = "Heap after GC",
               .full_gc_begins = "Full GC",
               .cms_boundaries = {"[CMS"}};
  probe.young_generation = {"GenCollectedHeap", "_gens"};
  probe.old_generation = {"GenCollectedHeap", "_gens", sizeof(char*)};
  probe.tenured_space = {"OneContigSpaceCardGeneration", "_the_space"};
  probe.space_type = "Space";
  probe.parallel_space_type = "ImmutableSpace";
  probe.old_to_promoted = {0xb8, 8};
  probe.policy_to_promoted = {0x100};
  probe.allocating_threads = "_ZN22ThreadLocalAllocBuffer13_global_statsE";
  probe.allocating_threads_offset = 0xb0;
  probe.eden_share = after_waste_limit(28);
  return probe;
}

Probe jdk8() {
  Probe probe = jdk7();
  probe.jdk = 8;
  probe.specification = "1.8";
  probe.eden_share = after_waste_limit(36);
  return probe;
}

Probe jdk11() {
  Probe probe = jdk8();
  probe.jdk = 11;
  probe.specification = "11";
  probe.log.name = "unified";
  probe.log.flags = {
      "-Xlog:gc,gc+start,gc+heap=debug,gc+tlab=trace,gc+phases=debug,gc+phases+ref=debug,gc+promotion::none"};
  probe.log.full_gc_begins = "Pause Full";
  probe.log.cms_boundaries = {"Pause Full (Allocation Failure)\n", "Pause Full (System.gc())\n",
                              "Pause Initial Mark\n"};
  probe.young_generation = {"GenCollectedHeap", "_young_gen"};
  probe.old_generation = {"GenCollectedHeap", "_old_gen"};
  probe.tenured_space = {"TenuredGeneration", "_the_space"};
  probe.old_to_promoted = {0xd0, 8};
  probe.eden_share = after_waste_limit(56);
  probe.soft_clock_has_copy = true;
  probe.pending_list_is_a_field = false;
  return probe;
}

Probe jdk17() {
  Probe probe = jdk11();
  probe.jdk = 17;
  probe.specification = "17";
  probe.flags = {};
  probe.g1_log = "-Xlog:gc+heap+region=trace,gc+age=trace,gc+marking::none";
  probe.parallel_space_type = "MutableSpace";
  probe.old_to_promoted = {0xc8, 0};
  probe.policy_to_promoted = {0xf8};
  probe.allocating_threads = "_ZN21ThreadLocalAllocStats23_allocating_threads_avgE";
  probe.allocating_threads_offset.reset();
  probe.eden_share = after_waste_limit(48);
  return probe;
}

Probe jdk21() {
  Probe probe = jdk17();
  probe.jdk = 21;
  probe.specification = "21";
  probe.old_to_promoted = {0xa8, 0};
  probe.parallel_full_gc_count = {"CollectedHeap", "_total_collections", 4};
  return probe;
}

Probe jdk25() {
  Probe probe = jdk21();
  probe.jdk = 25;
  probe.specification = "25";
  probe.log.pause_begins = "Heap Before GC";
  probe.log.pause_ends = "Heap After GC";
  probe.young_generation.type = probe.old_generation.type = "SerialHeap";
  probe.space_type = "ContiguousSpace";
  probe.old_to_promoted = {0xf0};
  probe.serial_full_gc_samples = true;
  probe.eden_share = after_waste_limit(40);
  probe.threads_have_access_context = false;
  return probe;
}

}  // namespace

Probe probe_for(int jdk) {
  for (const Probe& probe : {jdk7(), jdk8(), jdk11(), jdk17(), jdk21(), jdk25()}) {
    if (probe.jdk == jdk) return probe;
  }
  fail(fmt::format("the oracle has no probe for JDK {}", jdk));
}

}  // namespace gcsim::oracle
