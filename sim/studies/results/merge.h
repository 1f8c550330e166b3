#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "sim/studies/results/folder_lock.h"
#include "sim/studies/results/manifest.h"

namespace gcsim {

// The first lines that belong to the rows which this gcsim puts in a journal, by file.
std::map<std::string, std::string> table_headers(const Manifest& manifest);

// Where the tables and the report of the folder's latest study go, relative to the folder: in the folder itself, unless
// earlier results are still there.
std::filesystem::path place_of_tables(const std::filesystem::path& folder);

// An unfinished study's manifest lacks the caveats that its runs raised, and the one that says how many are missing.
Manifest with_caveats_of_journals(const std::filesystem::path& folder, Manifest unfinished);

// Puts the tables together from the folder's journals, and returns the manifest, which now says that the study is
// finished. A shard that is missing, unfinished or of another study is an InputError that names it.
//
// But a study that other code left unfinished cannot be resumed, so its finished runs get their tables. Its journals
// and its manifest are still needed then: what is returned says that it is unfinished, and has a caveat for that.
Manifest merge_journals(const FolderLock& lock, const Manifest& unfinished);

}  // namespace gcsim
