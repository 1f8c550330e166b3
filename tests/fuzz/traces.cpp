// A trace of any format, read and replayed in a small heap with the verifier on.

#include <algorithm>
#include <cstring>
#include <utility>

#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include "model/base/ids.h"
#include "model/config/jdks/jdks.h"
#include "model/config/resolve.h"
#include "sim/traces/binary/binary_format.h"
#include "sim/traces/create_trace.h"
#include "sim/traces/events/event_syntax.h"
#include "sim/traces/open_trace.h"
#include "tests/fuzz/bounded_run.h"
#include "tests/fuzz/target.h"

namespace gcsim::fuzz {
namespace {

const std::vector<JvmConfig>& small_jvms() {
  static const std::vector<JvmConfig> jvms = [] {
    std::vector<JvmConfig> all;
    for (const auto& [jdk, collector] : std::initializer_list<std::pair<unsigned, std::string>>{
             {8, "-XX:+UseSerialGC -Xmn256k"},
             {8, "-XX:+UseParNewGC -Xmn256k -XX:MaxTenuringThreshold=1 -XX:RefDiscoveryPolicy=1"},
             {8, "-XX:+UseParallelGC -XX:+ParallelRefProcEnabled"},
             {8, "-XX:+UseParallelGC -XX:-UseParallelOldGC -XX:-UseTLAB"},
             {8, "-XX:+UseConcMarkSweepGC -Xmn256k -XX:CMSInitiatingOccupancyFraction=1 -XX:MaxTenuringThreshold=0"},
             {8,
              "-XX:+UseConcMarkSweepGC -Xmn256k -XX:+ExplicitGCInvokesConcurrent -XX:PretenureSizeThreshold=100 "
              "-XX:-UseTLAB -XX:CMSScheduleRemarkEdenSizeThreshold=0 -XX:CMSMaxAbortablePrecleanTime=100"},
             {8, "-XX:+UseConcMarkSweepGC -XX:-UseParNewGC -Xmn256k -XX:-UseCMSCompactAtFullCollection"},
             {11, "-XX:+UseConcMarkSweepGC -Xmn256k -XX:-UseCompressedOops"},
             {17, "-XX:+UseParallelGC -XX:-UseCompressedOops"},
             {21, "-XX:+UseParallelGC"},
             {25, "-XX:+UseSerialGC -Xmn256k"},
             {25, "-XX:+UseSerialGC -Xmn256k -XX:+UseCompactObjectHeaders"},
             {25, "-XX:+UseParallelGC -XX:+UseCompactObjectHeaders"},
         }) {
      const std::vector<std::string> options = absl::StrSplit(
          collector + " -Xms2m -Xmx4m -XX:ParallelGCThreads=2 -XX:+UnlockDiagnosticVMOptions -XX:+VerifyAfterGC", ' ');
      all.push_back({resolve_jvm(options, nearest_jdk(jdk)).setup});
    }
    return all;
  }();
  return jvms;
}

// Gives each block the checksum, and the last the size, that a writer would have given it.
void seal_blocks(std::string& trace) {
  std::uint64_t checksum = 0;
  for (std::size_t at = sizeof(gctb::FileHeader); at + sizeof(gctb::BlockHeader) < trace.size();) {
    const std::string_view block =
        std::string_view(trace).substr(at + sizeof(gctb::BlockHeader), gctb::load<gctb::BlockHeader>(&trace[at]).size);
    const auto size = static_cast<std::uint32_t>(block.size());
    checksum = gctb::checksum(block, checksum);
    const gctb::BlockHeader header{.size = size, .inverted_size = ~size, .checksum = checksum};
    std::memcpy(&trace[at], &header, sizeof header);
    at += sizeof header + size;
  }
}

// One that has a good chance of being valid wherever it stands.
std::string random_event(Mutations& mutations) {
  const EventSyntax& syntax = mutations.one_of(kEventSyntax);
  std::string line(syntax.keyword);
  for (const EventField& field : syntax.fields) {
    if (field.member == EventMember::none) break;
    line += ' ';
    line += field.member == EventMember::reference_kind ? std::string(name_of(mutations.one_of(kReferenceKinds)))
            : field.member == EventMember::gc_request   ? std::string(name_of(mutations.one_of(kGcRequests)))
            : field.names_object                        ? std::to_string(mutations.below(24))
            : field.member == EventMember::detail       ? std::to_string(mutations.below(6))
                                                        : std::to_string(std::uint64_t{40} << mutations.below(20));
  }
  return line + '\n';
}

// What a fold stands for is not run, since no bound would apply to it.
void unfold_all(EventSource& source) {
  source.allow_folds();
  std::vector<Event> unfolded;
  for (std::span<const Event> batch = source.next_batch(); !batch.empty(); batch = source.next_batch()) {
    const auto stretch = std::ranges::find(batch, EventKind::stretch, &Event::kind);
    if (stretch != batch.end()) source.folds_at(0)->unfold(*stretch, unfolded);
    static_cast<void>(source.locate(batch.size() - 1));
  }
}

}  // namespace

// The input's length chooses the JVM, and now and then insists on a format.
void try_input(std::string_view input) {
  std::optional<TraceFormat> format;
  if (input.size() % 32 == 0) format = static_cast<TraceFormat>(input.size() / 32 % kTraceFormatNames.size());
  const std::unique_ptr<EventSource> source = open_trace(file_with(input), format);
  Listener nobody;
  BoundedRun run(small_jvms()[input.size() % small_jvms().size()], nobody);
  for (std::span<const Event> batch = source->next_batch(); !batch.empty(); batch = source->next_batch()) {
    run.feed(batch, *source);
    static_cast<void>(source->keep_locations(batch.size())(batch.size() - 1));
  }
  run.finish();
  static_cast<void>(source->warnings());
  if (input.starts_with(gctb::bytes_of(gctb::kMagic))) unfold_all(*open_trace(file_with(input), format));
}

void mutate(std::string& input, Mutations& mutations) {
  if (input.starts_with(gctb::bytes_of(gctb::kMagic))) {
    mutations.change_bytes(input);
    if (mutations.below(16) != 0) seal_blocks(input);
  } else if (input.starts_with(kTextMagic) && mutations.below(2) == 0) {
    input.insert(input.find('\n', mutations.below(input.size())) + 1, random_event(mutations));
  } else {
    mutations.change_text(input);
  }
}

void add_seeds(std::vector<std::string>& seeds) {
  for (const std::string& seed : std::vector(seeds)) {
    const auto add_as = [&](const char* name) {
      write_trace(*open_trace(file_with(seed)), name);
      seeds.push_back(content_of(name));
    };
    add_as("seed.gctb");
    if (!seed.starts_with(kTextMagic)) continue;
    for (const char* const name : {"seed.gctrace.gz", "seed.gctb.zst", "seed.gctrace.xz"}) add_as(name);
    for (std::size_t more = 1; more < small_jvms().size(); ++more) seeds.push_back(seed + std::string(more, '\n'));
  }
}

std::vector<std::string> words() {
  std::vector<std::string> all{"\r\n", "\xEF\xBB\xBF", "0x"};
  for (const EventSyntax& syntax : kEventSyntax) all.emplace_back(syntax.keyword);
  for (const ReferenceKind kind : kReferenceKinds) all.emplace_back(name_of(kind));
  for (const std::string& entry : to_entries(
           {.jdk = 25, .guessed_shapes = true, .death_granularity = kKiB, .lifetimes_only = true, .partial = true})) {
    all.push_back(fmt::format("{} {}\n", kInfoMark, entry));
  }
  return all;
}

}  // namespace gcsim::fuzz
