#pragma once

// Which study a results folder belongs to, and how it passes to another.

#include <cstdint>
#include <filesystem>

#include "sim/studies/results/folder_lock.h"
#include "sim/studies/results/manifest.h"

namespace gcsim {

enum class Claim : std::uint8_t { begun, resumed, finished };

// Makes the folder that of the `wanted` study, or throws an InputError. Finished results that are to be replaced stay
// for now, and the new manifest waits among the shards.
Claim claim_folder(const FolderLock& lock, Manifest wanted, bool overwrite);

// If a manifest is waiting, it takes the place of the earlier results, which are removed.
void replace_earlier_results(const FolderLock& lock);

// Undoes the claim of the study with this hash, unless it has a finished run or someone is at work on it.
void withdraw_claim(const FolderLock& lock, const std::string& hash);

// Also if there is no such folder.
bool holds_nothing(const std::filesystem::path& folder);

}  // namespace gcsim
