#include "sim/logs/read_logs.h"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/input_error.h"
#include "sim/limits.h"
#include "sim/logs/classic_format.h"
#include "sim/logs/unified_format.h"
#include "sim/traces/byte_reader.h"
#include "sim/traces/words.h"

namespace gcsim {
namespace {

std::vector<std::string> files_in(std::span<const std::string> paths) {
  std::vector<std::string> files;
  for (const std::string& path : paths) {
    std::error_code ignored;
    if (!std::filesystem::is_directory(path, ignored)) files.push_back(path);
    for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(path, ignored)) {
      if (entry.is_regular_file(ignored)) files.push_back(entry.path().string());
    }
  }
  std::ranges::sort(files);
  files.erase(std::unique(files.begin(), files.end()), files.end());
  return files;
}

// Unlike a trace, a log is read whatever else is in it: a program's endless line is taken in parts, and the zeros that
// a log gets when it is truncated under a running JVM are skipped.
template <class Visit>
void for_each_line(ByteReader& bytes, Visit visit) {
  for (bool more = true; more;) {
    more = bytes.grow();
    for (std::string_view text = bytes.window(); !text.empty(); text = bytes.window()) {
      std::size_t end = text.find('\n');
      const bool ended = end != std::string_view::npos;
      if (!ended && more) {
        if (Bytes{text.size()} < limits::kLine) break;
        end = text.rfind('\r');
      }
      std::string_view line = text.substr(0, end);
      bytes.consume(std::min(line.size() + 1, text.size()));
      line.remove_prefix(std::min(line.find_first_not_of('\0'), line.size()));
      visit(line, ended);
    }
  }
}

// The first few are shown, and the rest counted.
class StrangeLines {
 public:
  void add(const std::string& file, std::uint64_t number, std::string_view line) {
    constexpr std::uint64_t kMostShown = 3;
    constexpr std::size_t kWidth = 100;
    if (++count_ > kMostShown) return;
    std::string text(line.substr(0, kWidth));
    std::ranges::replace_if(
        text, [](char c) { return c < ' ' || c > '~'; }, '?');
    shown_ += fmt::format("\n  {}:{}: {}", file, number, text);
  }

  [[nodiscard]] bool any() const { return count_ > 0; }
  [[nodiscard]] std::string text() const {
    return fmt::format("{} line{} not understood{}", count_, count_ == 1 ? " was" : "s were", shown_);
  }

 private:
  std::uint64_t count_ = 0;
  std::string shown_;
};

void read_file(const std::string& file, PieceBuilder& builder, StrangeLines& strange) {
  ByteReader bytes(file);
  bytes.begin_text();
  builder.begin_file(file);
  ClassicReader classic(builder);
  UnifiedReader unified(builder);
  std::uint64_t number = 1;
  const auto at_this_line = [&](auto action) {
    try {
      action();
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}:{}: {}", file, number, error.what()));
    }
  };
  for_each_line(bytes, [&](std::string_view line, bool ended) {
    at_this_line([&] {
      while (!line.empty()) {
        const std::string_view part = take_until_carriage_return(line);
        if (!unified.read(part) && !classic.read(part)) strange.add(file, number, part);
      }
    });
    if (ended) ++number;
  });
  at_this_line([&] { classic.finish(); });
  unified.finish();
}

}  // namespace

Logs read_logs(std::span<const std::string> paths) {
  Logs logs{.files = files_in(paths)};
  PieceBuilder builder;
  StrangeLines strange;
  for (const std::string& file : logs.files) read_file(file, builder, strange);
  logs.runs = join_pieces(builder.take());

  const std::uint64_t bare_pauses = builder.bare_pauses();
  const std::string bare =
      fmt::format("{} pause{} the generations' sizes, which take -XX:+PrintGCDetails or, from JDK 9 on, -Xlog:gc*",
                  bare_pauses, bare_pauses == 1 ? " lacks" : "s lack");
  if (logs.runs.empty()) {
    throw InputError(fmt::format("{}: {}", fmt::join(paths, ", "),
                                 bare_pauses > 0 ? bare
                                                 : "found no collection; expected the GC log of a HotSpot JVM" +
                                                       (strange.any() ? ". " + strange.text() : "")));
  }
  if (bare_pauses > 0) logs.warnings.push_back(bare + "; they are left out");
  if (strange.any()) logs.warnings.push_back(strange.text());
  logs.caveats = logs.warnings;
  return logs;
}

}  // namespace gcsim
