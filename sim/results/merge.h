#pragma once

#include <map>
#include <string>

#include "sim/results/folder_lock.h"
#include "sim/results/manifest.h"

namespace gcsim {

// The first lines that belong to the rows which this gcsim puts in a journal, by file.
std::map<std::string, std::string> table_headers(const Manifest& manifest);

// Puts the tables together from the folder's journals, and returns the manifest, which now says that the study is
// finished. A shard that is missing, unfinished or of another study is an InputError that names it.
Manifest merge_journals(const FolderLock& lock, const Manifest& unfinished);

}  // namespace gcsim
