#include "sim/studies/results/finished_results.h"

#include <utility>

#include "sim/studies/results/edits.h"
#include "sim/studies/results/journal.h"
#include "sim/studies/results/merge.h"
#include "sim/studies/results/own_files.h"
#include "sim/studies/results/report.h"
#include "sim/system/drafts.h"

namespace gcsim {

FinishedResults::FinishedResults(FolderLock lock)
    : lock_(std::move(lock)), manifest_(read_results(lock_.folder())), folder_(lock_.folder()) {
  if (manifest_.finished) {
    require_unchanged(folder_, manifest_, manifest_.result_files());
    remove_drafts(folder_);
  } else {
    manifest_ = merge_journals(lock_, manifest_);
  }
  if (manifest_.finished) remove_journals(folder_);
  if (const std::filesystem::path place = place_of_tables(folder_); !place.empty()) folder_ /= place;
}

std::vector<std::string> FinishedResults::replace_report(const std::vector<std::uint64_t>& shown_runs) const {
  const std::vector<std::string> names = report_files();
  std::vector<std::string> own = names;
  own.emplace_back(kChecksumsFile);
  reserve_files(lock_, in_folder(place_of_tables(lock_.folder()), own));

  const DraftFolder draft(folder_);
  const std::optional<std::string> not_drawn =
      write_report(manifest_.study, folder_, draft.path(),
                   {manifest_.gcsim_version, manifest_.command, shown_runs, manifest_.scenario});
  std::vector<std::string> warnings = publish_keeping_edits(draft, {names, not_drawn.has_value()});
  if (not_drawn) warnings.insert(warnings.begin(), *not_drawn);
  return warnings;
}

}  // namespace gcsim
