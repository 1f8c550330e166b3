#include "sim/logs/read_logs.h"

#include <algorithm>
#include <deque>
#include <filesystem>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/base/input_error.h"
#include "sim/logs/base/limits.h"
#include "sim/logs/join/join_segments.h"
#include "sim/logs/join/run_builder.h"
#include "sim/logs/parse/classic_format.h"
#include "sim/logs/parse/console_lines.h"
#include "sim/logs/parse/log_lines.h"
#include "sim/logs/parse/other_collectors.h"
#include "sim/logs/parse/other_output.h"
#include "sim/logs/parse/unified_format.h"
#include "sim/system/file_reader.h"

namespace gcsim {
namespace {

// Each file, with the index of the first path that gives it.
std::map<std::string, std::size_t> files_in(std::span<const std::string> paths) {
  std::map<std::string, std::size_t> files;
  for (std::size_t index = 0; index < paths.size(); ++index) {
    const std::string& path = paths[index];
    std::error_code ignored;
    if (!std::filesystem::is_directory(path, ignored)) {
      files.try_emplace(path, index);
      continue;
    }
    for (const std::filesystem::path& entry : entries_of(path)) {
      if (is_regular_file(entry, ignored)) files.try_emplace(entry.string(), index);
    }
  }
  return files;
}

// The pattern gc.log.* misses gc.log, which has the newest entries.
void name_missed_files(Logs& logs) {
  std::set<std::filesystem::path> newest;
  for (const std::string& file : logs.files) {
    const std::size_t dot = file.find_last_not_of("0123456789");
    if (dot != std::string::npos && file[dot] == '.') newest.emplace(file.substr(0, dot));
  }
  for (const std::filesystem::path& path : newest) {
    std::error_code ignored;
    const auto is_it = [&](const std::string& file) { return equivalent(path, file, ignored); };
    if (!is_regular_file(path, ignored) || std::ranges::any_of(logs.files, is_it)) continue;
    logs.caveats.push_back(fmt::format(
        "The file {0} was not given, though it may be the log's newest piece; {0}* names them all.", path.string()));
  }
}

// Reads the lines that one container or process has in a file.
class SourceReader {
 public:
  SourceReader(SegmentStore& store, const LinePlace& place, std::string_view source)
      : builder_(store, place, std::string(source)) {}

  // Returns whether a JVM logs such a line.
  bool read(const LogLine& line) {
    if (unified_.read(line.text) || classic_.read(line.text, line.ended)) return true;
    reject_line_of_other_collector(line.text);
    return read_console_line(line.text, builder_) || unified_.read_undecorated(line.text) ||
           read_other_output(line.text, builder_.segment()) || has_unified_decorations(line.text);
  }

  void finish() {
    classic_.finish();
    unified_.finish();
    builder_.cut();
  }

 private:
  SegmentBuilder builder_;
  ClassicReader classic_{builder_};
  UnifiedReader unified_{builder_};
};

// `name` must outlive the segments.
void read_file(ByteReader& bytes, const std::string& name, SegmentStore& store, LogDamage& damage) {
  LinePlace place{&name};
  std::map<std::string, SourceReader, std::less<>> sources;
  const auto at_this_line = [&](auto action) {
    try {
      action();
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}:{}: {}", name, place.line, error.what()));
    }
  };
  for_each_log_line(bytes, [&](const LogLine& line) {
    place.line = line.number;
    at_this_line([&] {
      // A prefix that differs in every line names no source.
      const std::string_view key =
          sources.size() < limits::kLogSegments || sources.contains(line.source) ? line.source : "";
      auto source = sources.find(key);
      if (source == sources.end()) source = sources.try_emplace(std::string(key), store, place, key).first;
      if (!source->second.read(line)) damage.add_strange_line(place, line.text);
    });
  });
  for (auto& source : sources) at_this_line([&] { source.second.finish(); });
}

// A JVM whose segments have only young collections does not name its old generation, but another of the same logs may.
void guess_old_generations(std::vector<LoggedRun>& runs) {
  const auto named = std::ranges::find_if(
      runs, [](const LoggedRun& run) { return run.collector && run.dialect().shares_young_generation(); });
  for (LoggedRun& run : runs) {
    if (named == runs.end() || run.collector || run.par_new != named->par_new) continue;
    if (std::ranges::any_of(run.collections, &LoggedCollection::has_sizes)) run.collector = named->collector;
  }
}

}  // namespace

Logs read_logs(std::span<const std::string> paths) {
  Logs logs;
  SegmentStore store;
  LogDamage damage;
  std::deque<std::string> names;
  std::map<std::string, std::size_t> path_of_name;  // An archive holds several names.
  for (const auto& file : files_in(paths)) {
    logs.files.push_back(file.first);
    ByteReader::for_each_file(file.first, [&](ByteReader& bytes) {
      path_of_name.try_emplace(names.emplace_back(bytes.name()), file.second);
      read_file(bytes, names.back(), store, damage);
    });
  }
  std::vector<LogSegment> jvms = join_segments(store.take());
  for (LogSegment& jvm : jvms) {
    if (std::optional<LoggedRun> run = build_run(std::move(jvm), damage)) logs.runs.push_back(std::move(*run));
  }
  guess_old_generations(logs.runs);
  std::ranges::stable_sort(logs.runs, {}, [&](const LoggedRun& run) { return path_of_name.at(run.file); });
  logs.caveats = damage.caveats();
  if (logs.runs.empty()) {
    throw InputError(
        fmt::format("{}: found no collection; {}{}{}", fmt::join(paths, ", "),
                    store.has_header() ? "the JVM had not collected yet" : "expected the GC log of a HotSpot JVM",
                    logs.caveats.empty() ? "" : ". ", fmt::join(logs.caveats, " ")));
  }
  name_missed_files(logs);
  return logs;
}

}  // namespace gcsim
