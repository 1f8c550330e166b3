#include <algorithm>
#include <chrono>
#include <memory>
#include <ostream>

#include <fmt/format.h>

#include "model/base/input_error.h"
#include "reports/text/readable.h"
#include "sim/cli/command.h"
#include "sim/cli/progress_line.h"
#include "sim/recorder/recording.h"
#include "sim/system/json/quantities.h"

namespace gcsim {
namespace {

class RecordCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.words_after_dashes("COMMAND", request_.command, "`java` (JDK 11 or later) and its arguments.");
    arguments.option(
        "-o,--output", "TRACE", [this](const std::string& path) { request_.trace = path; },
        "The trace to write, such as app.gctb.", Occurs::once);
    arguments.option(
        "--eden", "SIZE", [this](const std::string& size) { read_eden(size); },
        fmt::format("The smallest eden that you will simulate. A smaller one takes longer to record. Default: the "
                    "least, from {} "
                    "up to a quarter of the heap, that keeps the recording quick.",
                    spell(kFirstSmallestEden)));
    arguments.flag("--no-graph", request_.lifetimes_only, "Record lifetimes alone, without pointers. Faster.");
  }

  void run(const Console& console) override {
    request_.agent = find_agent(std::filesystem::read_symlink("/proc/self/exe").parent_path());
    request_.on_failure = [&console] { console.warn("the recording has failed, and the program runs on without it"); };
    request_.on_step = [&](const RecordingProgress& progress) { show(progress, console); };

    const RecordingResult result = record_program(request_);
    exit_status_ = std::max(result.exit_status, result.trace == RecordingResult::Trace::whole ? 0 : 1);
    if (result.trace == RecordingResult::Trace::none) {
      console.warn("nothing was recorded, because the JVM did not start the program with the recorder");
      return;
    }
    console.err << fmt::format("gcsim: recorded {} objects, {} in all, to {}\n", result.objects,
                               readable_bytes(result.allocated), result.file.string());
    if (!request_.smallest_eden) {
      console.err << fmt::format(
          "gcsim: the trace can be simulated with an eden of {} or more; for a smaller one, record with --eden\n",
          spell(result.smallest_eden));
    }
    if (result.trace == RecordingResult::Trace::partial) {
      console.warn("the program crashed or was interrupted, or the recording stopped early, so the trace is partial");
    } else if (result.exit_status != 0) {
      console.warn(
          fmt::format("java ended with status {}, so check that the program did its work", result.exit_status));
    }
    if (result.vanished > 0) {
      console.warn(
          fmt::format("the trace lacks the last pointers of {} objects, which died in a collection for a heap dump or "
                      "a class histogram",
                      result.vanished));
    }
    if (!result.set_aside.empty()) {
      console.warn(fmt::format("there was already a file {}, which is now {}", request_.trace.string(),
                               result.set_aside.string()));
    }
    if (result.file != request_.trace) console.warn(request_.trace.string() + " is still the older trace");
  }

  [[nodiscard]] int exit_status() const override { return exit_status_; }

 private:
  using Clock = std::chrono::steady_clock;

  // In whole lines, and ever more rarely, since the program writes to the same terminal.
  void show(const RecordingProgress& progress, const Console& console) {
    const Clock::duration taken = Clock::now() - start_;
    if (taken < next_progress_) return;
    next_progress_ = taken + std::min<Clock::duration>(taken, std::chrono::minutes{1});
    console.err << fmt::format(
                       "gcsim: {} recorded after {}, for an eden of {} or more\n", readable_bytes(progress.allocated),
                       readable_wait(std::chrono::duration<double>(taken).count()), spell(progress.smallest_eden))
                << std::flush;
  }

  void read_eden(const std::string& size) {
    request_.smallest_eden = parse_size(size);
    if (*request_.smallest_eden < kSmallestEden) {
      throw InputError(fmt::format("expected a size of at least {}, such as 16m, not {}", spell(kSmallestEden), size));
    }
  }

  RecordingRequest request_;
  int exit_status_ = 0;
  Clock::time_point start_ = Clock::now();
  Clock::duration next_progress_ = std::chrono::seconds{3};
};

}  // namespace

std::unique_ptr<Command> make_record_command() { return std::make_unique<RecordCommand>(); }

}  // namespace gcsim
