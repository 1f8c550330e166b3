#include "sim/logs/read_logs.h"

#include <algorithm>
#include <filesystem>
#include <iterator>

#include <fmt/format.h>

#include "model/input_error.h"
#include "sim/logs/classic_format.h"
#include "sim/logs/unified_format.h"
#include "sim/traces/byte_reader.h"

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
  constexpr std::size_t kLongestLine = 1 << 20;
  for (bool more = true; more;) {
    more = bytes.grow();
    for (std::string_view text = bytes.window(); !text.empty(); text = bytes.window()) {
      std::size_t end = text.find('\n');
      if (end == std::string_view::npos && more && text.size() < kLongestLine) break;
      std::string_view line = text.substr(0, end);
      bytes.consume(std::min(line.size() + 1, text.size()));
      line.remove_prefix(std::min(line.find_first_not_of('\0'), line.size()));
      if (line.ends_with('\r')) line.remove_suffix(1);
      visit(line, end != std::string_view::npos);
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
  bytes.grow_to(3);
  if (bytes.window().starts_with("\xFF\xFE") || bytes.window().starts_with("\xFE\xFF")) {
    throw InputError(file + ": this is UTF-16; expected UTF-8 or ASCII");
  }
  if (bytes.window().starts_with("\xEF\xBB\xBF")) bytes.consume(3);
  ClassicReader classic(builder);
  UnifiedReader unified(builder);
  std::uint64_t number = 1;
  for_each_line(bytes, [&](std::string_view line, bool ended) {
    try {
      if (!unified.read(line) && !classic.read(line)) strange.add(file, number, line);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}:{}: {}", file, number, error.what()));
    }
    if (ended) ++number;
  });
  classic.finish();
  unified.finish();
}

}  // namespace

Logs read_logs(std::span<const std::string> paths) {
  Logs logs{.files = files_in(paths)};
  std::vector<LogPiece> pieces;
  StrangeLines strange;
  std::uint64_t bare_pauses = 0;
  for (const std::string& file : logs.files) {
    PieceBuilder builder(file);
    read_file(file, builder, strange);
    bare_pauses += builder.bare_pauses();
    std::ranges::move(builder.take(), std::back_inserter(pieces));
  }
  logs.runs = join_pieces(std::move(pieces));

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
  return logs;
}

}  // namespace gcsim
