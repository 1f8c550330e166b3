#include "sim/studies/results/folder_name.h"

#include <absl/strings/ascii.h>

namespace gcsim {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kParent = "results";
// HASH is this many digits for the settings, and as many for the whole study.
constexpr std::size_t kHalfHash = 6;

std::string name_by_settings(const Manifest& manifest) {
  return slug_of(manifest.study.name) + '-' + manifest.settings_hash().substr(0, kHalfHash);
}

}  // namespace

std::string slug_of(std::string_view name) {
  constexpr std::size_t kLongest = 60;
  std::string slug;
  for (const char c : name.substr(0, kLongest)) {
    if (absl::ascii_isalnum(c) || c == '_') {
      slug += c;
    } else if (!slug.empty() && !slug.ends_with('-')) {
      slug += '-';
    }
  }
  if (slug.ends_with('-')) slug.pop_back();
  return slug.empty() ? "study" : slug;
}

fs::path default_folder(const Manifest& manifest) {
  return fs::path(kParent) / (name_by_settings(manifest) + manifest.hash.substr(0, kHalfHash));
}

std::vector<fs::path> possible_default_folders(const Manifest& manifest) {
  const std::string start = name_by_settings(manifest);
  std::vector<fs::path> folders;
  std::error_code no_such_folder;
  for (const fs::path& folder : fs::directory_iterator(kParent, no_such_folder)) {
    if (folder.filename().native().starts_with(start)) folders.push_back(folder);
  }
  return folders;
}

}  // namespace gcsim
