#include "sim/studies/results/edits.h"

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include <fmt/format.h>

#include "reports/text/readable.h"
#include "sim/system/digest.h"
#include "sim/system/file_reader.h"
#include "sim/system/output_file.h"

namespace gcsim {
namespace {

namespace fs = std::filesystem;

using Checksums = std::map<fs::path, std::string>;
// Files that differ only in their ending, as a figure's do. They stay or go together.
using Group = std::set<fs::path>;

// It has a date in it, and so gets no checksum.
bool is_pdf(const fs::path& name) { return name.extension() == ".pdf"; }

std::string checksum_in(const Checksums& checksums, const fs::path& name) {
  const auto found = checksums.find(name);
  return found == checksums.end() ? "" : found->second;
}

Checksums read_checksums(const fs::path& folder) {
  Checksums checksums;
  std::istringstream text(read_whole_file(folder / kChecksumsFile));
  for (std::string checksum, name; text >> checksum >> name;) checksums[name] = checksum;
  return checksums;
}

void write_checksums(const fs::path& folder, const Checksums& checksums) {
  std::string text;
  for (const auto& [name, checksum] : checksums) text += fmt::format("{} {}\n", checksum, name.string());
  write_whole_file(folder / kChecksumsFile, text);
}

class Publisher {
 public:
  Publisher(const DraftFolder& draft, std::span<const std::string> former_names)
      : draft_(draft), folder_(draft.destination()), written_(read_checksums(folder_)) {
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(draft.path())) {
      if (entry.is_directory()) continue;
      const fs::path name = entry.path().lexically_relative(draft.path());
      if (!is_pdf(name)) drafted_[name] = checksum_of_text(entry);
      add(name);
    }
    for (const std::string& name : former_names) {
      if (!is_directory(folder_ / name)) add(name);
    }
  }

  std::vector<std::string> publish(bool lacks_drawings) {
    const bool only_adds = lacks_drawings && has_drawings();
    Checksums checksums = only_adds ? written_ : drafted_;
    for (const auto& [stem, group] : groups_) {
      if (only_adds) {
        add_missing(group, checksums);
      } else if (is_current(group)) {
        leave(group);
      } else {
        replace(group);
      }
    }
    // In this order, a kill leaves no file that its checksum would call edited.
    const fs::path earlier = clear_the_way();
    if (checksums != written_) write_checksums(folder_, checksums);
    draft_.publish();

    std::vector<std::string> warnings;
    if (only_adds) warnings.push_back(folder_.string() + " keeps its earlier figures, and the files that go with them");
    if (!kept_.empty()) {
      warnings.push_back(
          fmt::format("your edits to {} are kept; to have a file written anew, remove it", readable_list(kept_)));
    }
    if (!earlier.empty()) {
      warnings.push_back(fmt::format("{} had to make way for new ones; any edits that you made are in {}",
                                     counted(set_aside_.size(), "earlier file"), earlier.string()));
    }
    return warnings;
  }

 private:
  void add(const fs::path& name) { groups_[fs::path(name).replace_extension()].insert(name); }

  [[nodiscard]] bool has_drawings() const {
    const auto is_drawing = [&](const fs::path& name) {
      return (is_pdf(name) || name.extension() == ".svg") && is_there(folder_ / name);
    };
    return std::ranges::any_of(groups_,
                               [&](const auto& entry) { return std::ranges::any_of(entry.second, is_drawing); });
  }

  [[nodiscard]] bool is_known(const Group& group) const {
    return std::ranges::any_of(group, [&](const fs::path& name) { return written_.contains(name); });
  }

  [[nodiscard]] bool is_current(const Group& group) const {
    return is_known(group) && std::ranges::all_of(group, [&](const fs::path& name) {
             return checksum_in(written_, name) == checksum_in(drafted_, name);
           });
  }

  [[nodiscard]] bool may_be_edited(const fs::path& name) const {
    if (is_pdf(name) || !is_there(folder_ / name)) return false;
    if (!is_regular_file(folder_ / name)) return true;
    const std::string checksum = checksum_of_text(folder_ / name);
    return checksum != checksum_in(written_, name) && checksum != checksum_in(drafted_, name);
  }

  void add_missing(const Group& group, Checksums& checksums) const {
    for (const fs::path& name : group) {
      if (is_there(folder_ / name)) {
        fs::remove(draft_.path() / name);
      } else if (drafted_.contains(name)) {
        checksums[name] = drafted_.at(name);
      }
    }
  }

  void leave(const Group& group) {
    for (const fs::path& name : group) {
      if (is_there(folder_ / name)) fs::remove(draft_.path() / name);
      if (may_be_edited(name)) kept_.push_back(folder_ / name);
    }
  }

  void replace(const Group& group) {
    const bool is_worth_keeping =
        !is_known(group) || std::ranges::any_of(group, [&](const fs::path& name) { return may_be_edited(name); });
    for (const fs::path& name : group) {
      if (!is_there(folder_ / name)) continue;
      outdated_.push_back(name);
      if (is_worth_keeping) set_aside_.insert(name);
    }
  }

  // Returns the folder of those that were set aside, if any were.
  fs::path clear_the_way() {
    fs::path earlier;
    const auto is_taken = [&](const fs::path& name) { return is_there(earlier / name); };
    for (int number = 1; !set_aside_.empty(); ++number) {
      earlier = folder_ / fmt::format("earlier-{}", number);
      if (std::ranges::none_of(set_aside_, is_taken) && (!is_there(earlier) || is_directory(earlier))) break;
    }
    // A page goes first and comes back last, so a folder that has it has all the rest. An edited file goes last, since
    // after a kill it is what says that its group is worth keeping.
    std::stable_partition(outdated_.begin(), outdated_.end(),
                          [&](const fs::path& name) { return !may_be_edited(name); });
    std::stable_partition(outdated_.begin(), outdated_.end(),
                          [](const fs::path& name) { return !name.has_parent_path(); });
    for (const fs::path& name : outdated_) {
      if (set_aside_.contains(name)) {
        make_folder((earlier / name).parent_path());
        fs::rename(folder_ / name, earlier / name);
      } else {
        fs::remove(folder_ / name);
      }
    }
    return earlier;
  }

  const DraftFolder& draft_;
  const fs::path& folder_;
  const Checksums written_;
  Checksums drafted_;
  std::map<fs::path, Group> groups_;

  std::vector<std::string> kept_;
  std::vector<fs::path> outdated_;
  std::set<fs::path> set_aside_;  // Of those.
};

}  // namespace

std::vector<std::string> publish_keeping_edits(const DraftFolder& draft, const Publication& how) {
  return Publisher(draft, how.former_names).publish(how.lacks_drawings);
}

}  // namespace gcsim
