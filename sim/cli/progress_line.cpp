#include "sim/cli/progress_line.h"

#include <algorithm>
#include <ostream>

#include <fmt/format.h>

#include "reports/text/readable.h"

namespace gcsim {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view kClearLine = "\r\x1b[K";

}  // namespace

std::string readable_wait(double seconds) {
  if (seconds < 0.1) return "0.1 s";
  if (seconds < 100) return fmt::format("{:.2g} s", std::min(seconds, 99.0));
  return seconds < 6000 ? fmt::format("{:.0f} min", seconds / 60) : fmt::format("{:.1f} h", seconds / 3600);
}

ProgressLine::ProgressLine(const Console& console, std::optional<std::uint64_t> runs)
    : console_(console), runs_(runs), next_(start_ + (console.err_is_terminal ? 500ms : 2s)) {}

ProgressLine::~ProgressLine() {
  if (shown_ && console_.err_is_terminal) console_.err << kClearLine << std::flush;
}

void ProgressLine::update(double runs_done) {
  runs_done_ = std::max(runs_done_, runs_done);
  const Clock::time_point now = Clock::now();
  if (now < next_) return;
  // In a file every line stays, so they come ever more rarely.
  next_ = now + (console_.err_is_terminal ? 200ms : std::clamp<Clock::duration>((now - start_) / 4, 3s, 5min));
  shown_ = true;
  const std::string line = text_after(std::chrono::duration<double>(now - start_).count());
  console_.err << (console_.err_is_terminal ? fmt::format("{}{}", kClearLine, line) : line + '\n') << std::flush;
}

std::string ProgressLine::text_after(double seconds) const {
  if (!runs_)
    return fmt::format("{} after {}", counted(static_cast<std::uint64_t>(runs_done_), "run"), readable_wait(seconds));
  const double share = std::min(runs_done_ / static_cast<double>(*runs_), 1.0);
  std::string line = fmt::format("{:.0f}% of {} after {}", 100 * share, counted(*runs_, "run"), readable_wait(seconds));
  if (share > 0) line += fmt::format(", about {} left", readable_wait(seconds * (1 - share) / share));
  return line;
}

}  // namespace gcsim
