#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "sim/system/file_calls.h"

namespace gcsim {

// A file that gcsim writes, with no buffer of its own. A symbolic link stays one, and a pipe, a device or
// standard output is simply written to. Failures are those of `fail_to_write`.
class OutputFile {
 public:
  enum class Appears : std::uint8_t {
    when_complete,  // Until then an older file of that name is untouched, and a process that dies leaves nothing.
    at_once,        // There must be no older file.
  };

  explicit OutputFile(std::filesystem::path path, Appears appears = Appears::when_complete);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes) const { write_all(descriptor_, bytes, name_); }
  // A pipe keeps the bytes that it was given.
  void overwrite(std::uint64_t offset, std::string_view bytes) const;
  // Takes the place of an older file now, and stays open.
  void appear();
  void complete();

  [[nodiscard]] int descriptor() const { return descriptor_.number(); }
  [[noreturn]] void fail(int error) const { fail_to_write(name_, error); }

 private:
  void open_draft();
  void name_draft();
  void publish_draft();

  std::filesystem::path name_;
  std::filesystem::path target_;
  std::filesystem::path draft_;  // Empty if the target itself is written.
  bool is_nameless_ = false;
  Descriptor descriptor_;
};

void write_whole_file(const std::filesystem::path& path, std::string_view content);

// Gives a complete file the name of another, and its permissions. Even if the machine fails, one of them is left.
void replace_file(const std::filesystem::path& older, const std::filesystem::path& newer);

// Renames it earlier-N-NAME, with the first number that is free, and returns that path.
std::filesystem::path set_aside(const std::filesystem::path& file);

// Whether an OutputFile of that name would take the place of anything that a file says now.
bool would_replace_content(const std::filesystem::path& path);

// Where a chain of symbolic links ends, whether or not there is a file.
std::filesystem::path behind_links(std::filesystem::path path);

// Throws an InputError if both name one file.
void refuse_to_replace_input(const std::filesystem::path& input, const std::filesystem::path& output);

}  // namespace gcsim
