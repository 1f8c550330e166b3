#pragma once

// gcsim removes or replaces only those files of a results folder that a manifest there lists.

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "sim/studies/results/folder_lock.h"
#include "sim/studies/results/manifest.h"

namespace gcsim {

// Relative to the folder, whether they are there or not.
std::vector<std::string> own_files(const FolderLock& lock);

// The folder, unless its name is empty, and then each name as a path in it.
std::vector<std::string> in_folder(const std::filesystem::path& folder, std::span<const std::string> names);

// Throws an InputError if there is anything of that name.
void refuse_foreign_file(const std::filesystem::path& path);

// Enters files or folders in the manifest as gcsim's own, before they are written. One that is there already, and is
// not gcsim's, is an InputError.
void reserve_files(const FolderLock& lock, std::span<const std::string> names);

// Returns those that are left: the folders that hold files of the user's.
std::vector<std::string> remove_own_files(const FolderLock& lock, std::vector<std::string> names);

// Throws an InputError if one of these results is there, but does not say what it said when it was written.
void require_unchanged(const std::filesystem::path& folder, const Manifest& manifest,
                       std::span<const std::string> names);

}  // namespace gcsim
