#include "sim/system/output_file.h"

#include <gtest/gtest.h>

#include "model/base/input_error.h"
#include "tests/support/workspace.h"

namespace gcsim {
namespace {

namespace fs = std::filesystem;

TEST(OutputFile, ReplacesWhatALinkPointsAtAndKeepsItsPermissions) {
  const Workspace workspace;
  fs::create_directory("links");
  fs::create_symlink("../file", "links/link");
  write_whole_file("links/link", "first");
  EXPECT_EQ(read_file("file"), "first");

  constexpr fs::perms kPrivate = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions("file", kPrivate);
  OutputFile file("links/link");
  file.write("second");
  EXPECT_EQ(read_file("file"), "first");
  file.complete();
  EXPECT_EQ(read_file("file"), "second");
  EXPECT_EQ(fs::status("file").permissions(), kPrivate);
  EXPECT_TRUE(fs::is_symlink("links/link"));
}

TEST(OutputFile, RefusesABadPathBeforeAnythingIsWritten) {
  const Workspace workspace;
  write_file("folder/file", "mine");
  fs::create_symlink("loop", "loop");
  for (const char* const path : {"folder", "folder/file/x", "absent/x", "absent/", "loop", ""}) {
    EXPECT_THROW(OutputFile{path}, InputError) << path;
  }
  EXPECT_THROW(OutputFile("folder/file", OutputFile::Appears::at_once), InputError);
  EXPECT_EQ(read_file("folder/file"), "mine");
}

}  // namespace
}  // namespace gcsim
