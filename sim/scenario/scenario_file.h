#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/scenario/scenario.h"
#include "sim/scenario/trace_heads.h"
#include "sim/system/json/json_node.h"

namespace gcsim {

// A scenario as JSON, which overrides and axes change before it is read.
class ScenarioFile {
 public:
  // A file if there is one of that name, and otherwise a bundled scenario.
  static ScenarioFile load(const std::string& path_or_name);
  // `source` names the text in messages, and is the path that traces are relative to.
  static ScenarioFile parse(std::string_view text, const std::string& source);

  // Puts `value` at a dotted path, such as "machine.processors". An item of a list goes by its name or its index.
  void set(const std::string& path, const json::Node& value);
  // The same for a value of an axis. A workload that was named brings the keys that belong to it.
  void set_axis(const std::string& path, const json::Node& value);
  void erase(const std::string& path);
  // If `costs` names a file, relative to `folder`, puts what that holds in its place.
  void take_in_costs(const std::string& folder);
  // The same for each workload that is given by a name.
  void take_in_workloads(const std::string& folder);
  void append_options(std::span<const std::string> options);
  void add_caveats(std::span<const std::string> caveats);
  void note_collector_source(std::string place) { collector_source_ = std::move(place); }

  // The trace's path in the result is relative to the current folder.
  [[nodiscard]] Scenario read() const;
  // The one that the scenario names, or else the nearest to its recording's, or else the default. Unlike `read`, this
  // needs no other key to be right yet.
  [[nodiscard]] const Jdk& jdk() const;
  [[nodiscard]] const json::Node& root() const { return root_; }
  [[nodiscard]] const std::string& source() const { return source_; }

  // The scenario with each workload that it sweeps, or else as it is.
  [[nodiscard]] std::vector<ScenarioFile> with_each_workload() const;
  // The same scenario in a fixed order of keys, with the defaults of this release written out.
  [[nodiscard]] json::Node resolved() const;

 private:
  ScenarioFile(json::Node root, std::string source) : root_(std::move(root)), source_(std::move(source)) {}

  // These two leave the names of workloads as they are.
  static ScenarioFile open(const std::string& path, const std::string& bundled_name);
  static ScenarioFile parse_alone(std::string_view text, const std::string& source);

  // What `set_axis` takes.
  [[nodiscard]] Json program_named(const std::string& name, const std::filesystem::path& folder) const;
  [[nodiscard]] std::string path_of(const std::string& trace) const;
  [[nodiscard]] std::optional<TraceInfo> head_of_trace() const;
  // None if the scenario names its own.
  [[nodiscard]] std::optional<unsigned> recorded_processors() const;

  std::shared_ptr<TraceHeads> heads_ = std::make_shared<TraceHeads>();  // Its copies share them.
  json::Node root_;
  std::string source_;
  std::optional<std::string> collector_source_;
};

}  // namespace gcsim
