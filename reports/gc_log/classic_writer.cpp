#include "reports/gc_log/classic_writer.h"

#include <array>
#include <cstddef>
#include <utility>
#include <variant>

#include <fmt/format.h>

#include "reports/gc_log/classic_policy_lines.h"
#include "reports/gc_log/common_lines.h"
#include "reports/gc_log/tlab_lines.h"

namespace gcsim {
namespace {

std::string text_after(const OccupancyChange& change) {
  return fmt::format("{}K({}K)", change.after / kKiB, change.capacity / kKiB);
}

std::string title_of(const TimedPhase& what) {
  const std::string_view reference_class = class_name_of(what.references);
  switch (what.phase) {
    case GcPhase::pause: return "GC";
    case GcPhase::full_pause: return "Full GC";
    case GcPhase::def_new: return "DefNew";
    case GcPhase::par_new: return "ParNew";
    case GcPhase::tenured: return "Tenured";
    case GcPhase::cms: return "CMS";
    case GcPhase::marking: break;
    case GcPhase::references: return std::string(reference_class);
    case GcPhase::jni_weak_handles: return "JNI Weak Reference";
    case GcPhase::preclean_references: return fmt::format("Preclean {}s", reference_class);
    case GcPhase::parallel_rescan: return "Rescan (parallel) ";
    case GcPhase::serial_rescan: return "Rescan (non-parallel) ";
    case GcPhase::rescan_changes: return "grey object rescan";
    case GcPhase::rescan_roots: return "root rescan";
    case GcPhase::remark_references: return "weak refs processing";
  }
  return {};
}

// Of CMS, which has none of the later phases.
std::string_view title_of(ConcurrentPhase phase) {
  constexpr std::array<std::string_view, 5> kTitles{"mark", "preclean", "abortable-preclean", "sweep", "reset"};
  return kTitles.at(static_cast<std::size_t>(phase));
}

std::string tlab_lines(const TlabRecord& tlabs) {
  if (tlabs.allocation == Bytes{}) return {};
  std::string lines;
  for (const ThreadTlabRecord& thread : tlabs.threads)
    lines += tlab_line(thread, tlabs.eden_used, FastWaste::shown) + '\n';
  return lines + tlab_totals_line(tlabs, FastWaste::shown) + '\n';
}

}  // namespace

ClassicLogWriter::ClassicLogWriter(std::ostream& out, JvmSetup setup)
    : out_(out),
      setup_(std::move(setup)),
      is_jdk7_(setup_.jdk.log_format == LogFormat::classic_of_7),
      in_parallel_style_(setup_.has_part(part::kScavenge)),
      in_cms_style_(setup_.has_part(part::kCms)) {}

void ClassicLogWriter::on_event(const GcEvent& event) {
  std::visit(
      [this](const auto& each) {
        if constexpr (requires { policy_lines(each, setup_); }) {
          if (setup_.flags.print_adaptive_size_policy) out_ << policy_lines(each, setup_);
        } else {
          write(each);
        }
      },
      event);
}

bool ClassicLogWriter::shows(GcPhase phase) const {
  if (phase == GcPhase::marking) return false;
  return setup_.flags.print_reference_gc ||
         (phase != GcPhase::references && phase != GcPhase::jni_weak_handles && phase != GcPhase::preclean_references);
}

void ClassicLogWriter::write(const event::PhaseBegan& began) {
  if (!shows(began.what.phase)) return;
  out_ << fmt::format("{:.3f}: [{}", to_seconds(began.uptime), title_of(began.what));
  if (began.what.phase != GcPhase::pause && began.what.phase != GcPhase::full_pause) return;
  if (setup_.flags.print_gc_cause) out_ << fmt::format(" ({})", name_of(began.what.cause));
  out_ << (is_jdk7_ ? "" : " ") << std::exchange(after_title_, {});
}

void ClassicLogWriter::write(const event::PhaseEnded& ended) {
  if (shows(ended.what.phase)) out_ << fmt::format(", {:.7f} secs]", to_seconds(ended.elapsed));
  if (ended.what.phase == GcPhase::remark_references) write_unloading(ended.uptime);
}

// A trace has no classes, symbols or strings, but a log's readers expect these. JDK 7 scrubs its strings whether or not
// it unloads classes.
void ClassicLogWriter::write_unloading(Duration uptime) {
  const auto write_step = [&](std::string_view title) {
    out_ << fmt::format("{:.3f}: [{}, 0.0000000 secs]", to_seconds(uptime), title);
  };
  const bool unloads = setup_.flags.cms_class_unloading_enabled;
  if (unloads) {
    write_step("class unloading");
    write_step("scrub symbol table");
  }
  if (unloads || is_jdk7_) write_step("scrub string table");
}

void ClassicLogWriter::write(const event::CpuTimes& times) {
  switch (times.status) {
    case event::CpuTimes::Status::valid:
      out_ << fmt::format(" [Times: user={:.2f} sys={:.2f}, real={:.2f} secs] \n", to_seconds(times.user),
                          to_seconds(times.system), to_seconds(times.real));
      break;
    case event::CpuTimes::Status::first_reading_failed: out_ << "[Error in TraceCPUTime]\n"; break;
    case event::CpuTimes::Status::second_reading_failed: out_ << "[Invalid result in TraceCPUTime]\n"; break;
  }
}

void ClassicLogWriter::write(const event::TlabsRetired& tlabs) {
  if (!setup_.flags.print_tlab) return;
  after_title_ = tlab_lines(*tlabs.record);
  if (in_parallel_style_) out_ << std::exchange(after_title_, {});
}

void ClassicLogWriter::write(const event::TenuringThresholdSet& tenuring) {
  if (!setup_.flags.print_tenuring_distribution) return;
  out_ << fmt::format("\nDesired survivor size {} bytes, new threshold {} (max {})\n",
                      tenuring.desired_survivor_size.count, tenuring.threshold, setup_.flags.max_tenuring_threshold);
  if (tenuring.ages == nullptr) return;
  for (const std::string& line : age_lines(*tenuring.ages)) out_ << line << '\n';
}

void ClassicLogWriter::write(const event::ReferencesDiscovered& references) {
  if (!setup_.flags.print_reference_gc) return;
  out_ << fmt::format(", {} refs", references.count);
  // Cleaners, of which a trace has none.
  if (references.kind == ReferenceKind::phantom && is_jdk7_) out_ << ", 0 refs";
}

void ClassicLogWriter::write(const event::PromotionFailed& /*failure*/) {
  out_ << (in_parallel_style_ ? "--" : setup_.flags.use_par_new_gc ? " (promotion failed)" : " (promotion failed) ");
}

void ClassicLogWriter::write(const event::GenerationCollected& step) { out_ << ": " << in_kilobytes(step.change); }

void ClassicLogWriter::write(const event::PauseSizes& pause) {
  // JDK 8 ends a pause's title with a blank; JDK 7 begins what follows with one.
  const std::string_view blank = is_jdk7_ ? " " : "";
  const bool full = pause.kind == PauseKind::full;
  if (in_cms_style_ && (pause.kind == PauseKind::initial_mark || pause.kind == PauseKind::remark)) {
    out_ << fmt::format("{}[1 CMS-{}: {}] {}", blank, pause.kind == PauseKind::remark ? "remark" : "initial-mark",
                        text_after(pause.old), text_after(pause.heap()));
    return;
  }
  if (in_parallel_style_) {
    out_ << fmt::format("{}[PSYoungGen: {}]", blank, in_kilobytes(pause.young));
    if (full)
      out_ << fmt::format(" [{}: {}]", setup_.flags.use_parallel_old_gc ? "ParOldGen" : "PSOldGen",
                          in_kilobytes(pause.old));
  }
  out_ << ' ' << in_kilobytes(pause.heap()) << (full ? class_metadata() : "");
}

// A trace loads no classes, so nothing is in use. The capacities are the JVM's defaults.
std::string_view ClassicLogWriter::class_metadata() const {
  if (!setup_.jdk.has_permanent_generation()) return ", [Metaspace: 0K->0K(1056768K)]";
  if (in_parallel_style_) return " [PSPermGen: 0K->0K(21504K)]";
  return in_cms_style_ ? ", [CMS Perm : 0K->0K(21248K)]" : ", [Perm : 0K->0K(21248K)]";
}

void ClassicLogWriter::write(const event::ConcurrentPhaseBegan& began) {
  out_ << fmt::format("{:.3f}: [CMS-concurrent-{}-start]\n", to_seconds(began.uptime), title_of(began.phase));
}

void ClassicLogWriter::write(const event::ConcurrentPhaseEnded& ended) {
  out_ << fmt::format("{:.3f}: [CMS-concurrent-{}: {:.3f}/{:.3f} secs]", to_seconds(ended.uptime),
                      title_of(ended.phase), to_seconds(ended.working), to_seconds(ended.elapsed));
}

void ClassicLogWriter::write(const event::PrecleanTimedOut& /*time_out*/) {
  out_ << " CMS: abort preclean due to time ";
}

void ClassicLogWriter::write(const event::RemarkBegan& remark) {
  out_ << fmt::format("[YG occupancy: {} K ({} K)]", remark.young.used / kKiB, remark.young.capacity / kKiB);
}

void ClassicLogWriter::write(const event::CycleCutShort& cycle) {
  out_ << (cycle.interrupted ? " (concurrent mode interrupted)" : " (concurrent mode failure)");
}

}  // namespace gcsim
