#include "sim/system/drafts.h"

#include <random>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "sim/system/file_calls.h"

namespace gcsim {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPrefix = ".gcsim-draft-";

void move_files(const fs::path& from, const fs::path& to) {
  const std::vector<fs::directory_entry> entries(fs::directory_iterator{from}, {});
  make_folder(to);
  for (const fs::directory_entry& entry : entries) {
    if (entry.is_directory()) move_files(entry, to / entry.path().filename());
  }
  for (const fs::directory_entry& entry : entries) {
    if (!entry.is_directory()) fs::rename(entry, to / entry.path().filename());
  }
}

}  // namespace

fs::path new_draft_in(const fs::path& folder) {
  std::random_device random;
  return folder / fmt::format("{}{:08x}{:08x}", kPrefix, random(), random());
}

bool is_draft(const fs::path& path) { return path.filename().native().starts_with(kPrefix); }

void remove_drafts(const fs::path& folder) {
  std::error_code ignored;
  for (const fs::path& path : fs::directory_iterator(folder, ignored)) {
    if (is_draft(path)) fs::remove_all(path, ignored);
  }
}

DraftFolder::DraftFolder(fs::path destination)
    : destination_(std::move(destination)), path_(new_draft_in(destination_)) {
  make_folder(destination_);
  make_folder(path_);
}

DraftFolder::~DraftFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

void DraftFolder::publish() const { move_files(path_, destination_); }

}  // namespace gcsim
