#include "sim/studies/results/own_files.h"

#include <algorithm>
#include <optional>

#include "model/base/input_error.h"
#include "sim/system/digest.h"
#include "sim/system/file_calls.h"

namespace gcsim {

namespace fs = std::filesystem;

std::vector<std::string> own_files(const FolderLock& lock) {
  std::vector<std::string> files;
  for (const fs::path& place : {lock.folder(), lock.folder() / kShardsFolder}) {
    if (const std::optional<Manifest> manifest = read_manifest_file(place / kManifestFile)) {
      std::ranges::copy(manifest->all_files(), std::back_inserter(files));
    }
  }
  return files;
}

std::vector<std::string> in_folder(const fs::path& folder, std::span<const std::string> names) {
  std::vector<std::string> paths;
  if (!folder.empty()) paths.push_back(folder);
  for (const std::string& name : names) paths.push_back(folder / name);
  return paths;
}

void refuse_foreign_file(const fs::path& path) {
  if (is_there(path)) {
    throw InputError(path.string() +
                     ": gcsim did not write this, and will not replace it; move it, or choose another folder");
  }
}

void reserve_files(const FolderLock& lock, std::span<const std::string> names) {
  const std::vector<std::string> own = own_files(lock);
  const auto is_ours = [&](const std::string& name) { return std::ranges::count(own, name) > 0; };
  Manifest manifest = read_results(lock.folder());
  const std::size_t listed = manifest.other_files.size();
  for (const std::string& name : names) {
    if (!is_ours(name) && !is_ours(fs::path(name).parent_path())) refuse_foreign_file(lock.folder() / name);
    if (std::ranges::count(std::span(manifest.other_files).first(listed), name) == 0)
      manifest.other_files.push_back(name);
  }
  if (manifest.other_files.size() > listed) write_manifest(manifest_in(lock.folder()), manifest);
}

std::vector<std::string> remove_own_files(const FolderLock& lock, std::vector<std::string> names) {
  std::ranges::sort(names, std::greater{});  // A folder comes after its files.
  std::erase_if(names, [&](const std::string& name) {
    std::error_code not_empty;
    fs::remove(lock.folder() / name, not_empty);
    return !is_there(lock.folder() / name);
  });
  return names;
}

void require_unchanged(const fs::path& folder, const Manifest& manifest, std::span<const std::string> names) {
  for (const std::string& name : names) {
    const auto written = manifest.checksums.find(name);
    if (written == manifest.checksums.end() || !is_there(folder / name)) continue;
    if (checksum_of_text(folder / name) == written->second) continue;
    throw InputError(
        (folder / name).string() +
        ": this file has been cut short or changed since gcsim wrote it (a spreadsheet rounds numbers when "
        "it saves); restore it, or repeat the study's command with --overwrite");
  }
}

}  // namespace gcsim
