#include "sim/results/finished_results.h"

#include <utility>

#include "reports/page/report.h"
#include "sim/files/drafts.h"
#include "sim/results/journal.h"
#include "sim/results/merge.h"
#include "sim/results/own_files.h"

namespace gcsim {

FinishedResults::FinishedResults(FolderLock lock) : lock_(std::move(lock)), manifest_(read_results(folder())) {
  if (manifest_.finished) {
    require_unchanged(folder(), manifest_, manifest_.result_files());
    remove_drafts(folder());
  } else {
    manifest_ = merge_journals(lock_, manifest_);
  }
  remove_journals(folder());
}

std::optional<std::string> FinishedResults::replace_report(const std::vector<std::uint64_t>& shown_runs) const {
  reserve_files(lock_, report_files());
  const DraftFolder draft(folder());
  std::optional<std::string> warning =
      write_report(manifest_.study, folder(), draft.path(), {manifest_.gcsim_version, manifest_.command, shown_runs});
  // The page goes first and comes back last, so a folder that has it has all the rest.
  remove_own_files(lock_, {std::string(kPageFile)});
  std::vector<std::string> earlier = report_files();
  std::erase_if(earlier, [&](const std::string& name) { return is_directory(folder() / name); });
  remove_own_files(lock_, std::move(earlier));
  draft.publish();
  return warning;
}

}  // namespace gcsim
