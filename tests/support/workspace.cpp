#include "tests/support/workspace.h"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

#include <gtest/gtest.h>

namespace gcsim {

namespace fs = std::filesystem;

Workspace::Workspace() : previous_(fs::current_path()) {
  std::string name = fs::temp_directory_path() / "gcsim-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = fs::canonical(name);
  fs::current_path(path_);
}

Workspace::~Workspace() {
  std::error_code ignored;
  fs::current_path(previous_, ignored);
  fs::remove_all(path_, ignored);
}

void write_file(const fs::path& path, std::string_view content) {
  if (path.has_parent_path()) fs::create_directories(path.parent_path());
  if (!(std::ofstream(path, std::ios::binary) << content)) throw std::runtime_error("cannot write " + path.string());
}

std::string read_file(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream content;
  content << file.rdbuf();
  return content.str();
}

fs::path source_path(const fs::path& relative) { return GCSIM_SOURCE_DIR / relative; }

void expect_generated_file_is_current(const fs::path& relative, const std::string& content) {
  if (std::getenv("GCSIM_UPDATE_DOCS") != nullptr) write_file(source_path(relative), content);
  EXPECT_EQ(read_file(source_path(relative)), content) << "GCSIM_UPDATE_DOCS=1 scripts/test writes " << relative;
}

}  // namespace gcsim
