#include "sim/studies/excerpt/source_study.h"

#include <nlohmann/json.hpp>

#include "model/base/input_error.h"
#include "sim/studies/results/finished_results.h"
#include "sim/system/digest.h"
#include "sim/system/json/json_node.h"

namespace gcsim {
namespace {

Manifest finished_simulations_in(const std::filesystem::path& folder) {
  Manifest manifest = FinishedResults(FolderLock(folder)).manifest();
  if (!manifest.finished)
    throw InputError(folder.string() + ": this study is unfinished, so no runs can be taken from it");
  if (manifest.study.kind == StudyKind::log) {
    throw InputError(folder.string() +
                     ": these are the results of a log; to choose or join logs, name them to `gcsim log`");
  }
  return manifest;
}

}  // namespace

SourceStudy::SourceStudy(const std::filesystem::path& results)
    : folder(results), manifest(finished_simulations_in(results)), runs(results) {}

std::string SourceStudy::workload_identity() const {
  const Json scenario = Json::parse(manifest.scenario);
  if (manifest.is_excerpt()) return scenario.value(kWorkloadIdentityKey, manifest.hash);
  if (manifest.inputs.empty()) return sha256(scenario.value("workload", Json()).dump());
  std::string digests;
  for (const InputFile& input : manifest.inputs) digests += input.sha256.value_or(manifest.hash);
  return sha256(digests);
}

std::string SourceStudy::jvm_identity() const {
  Json scenario = Json::parse(manifest.scenario);
  if (manifest.is_excerpt()) return scenario.value(kJvmIdentityKey, manifest.hash);
  for (const char* const key : {"$schema", "name", "description", "caveats", "tables", "workload", "seed",
                                "replications", "collector", "jdk", "sweep", "compare", "baseline"}) {
    scenario.erase(key);
  }
  return sha256(scenario.dump() + manifest.source);
}

}  // namespace gcsim
