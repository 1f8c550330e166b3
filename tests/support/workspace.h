#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace gcsim {

// A new temporary folder, which is the current one for as long as this lives.
class Workspace {
 public:
  Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;
  ~Workspace();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path previous_;
  std::filesystem::path path_;
};

// Makes the folders that it needs.
void write_file(const std::filesystem::path& path, std::string_view content);
std::string read_file(const std::filesystem::path& path);

// A file of the project, such as "docs/columns.md".
std::filesystem::path source_path(const std::filesystem::path& relative);

// Fails the test unless the project's file has this content. With GCSIM_UPDATE_DOCS set, it writes the file instead.
void expect_generated_file_is_current(const std::filesystem::path& relative, const std::string& content);

}  // namespace gcsim
