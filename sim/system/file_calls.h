#pragma once

// The system calls behind every file that gcsim reads or writes.

#include <filesystem>
#include <string>
#include <string_view>

#include "sim/system/descriptor.h"

namespace gcsim {

// Children do not inherit it. After a failure it is not open, and errno says why.
Descriptor open_file(const std::filesystem::path& path, int flags);

// With its parents. Returns whether it is new.
bool make_folder(const std::filesystem::path& path);

// Whether anything has that name, even a link to nothing.
bool is_there(const std::filesystem::path& path);

// `name` is for the error.
void write_all(const Descriptor& file, std::string_view bytes, const std::filesystem::path& name);

// The message for an `errno` of opening or reading.
std::string cannot_be_read(const std::filesystem::path& path, int error);

// Throws an InputError if the fault lies in the path, and a std::runtime_error if it is the host's, like a full disk.
[[noreturn]] void fail_to_write(const std::filesystem::path& path, int error);

// Waits until the content of a file, or the names in a folder, would outlast a failure of the machine.
void save_to_disk(const std::filesystem::path& path);
void save_to_disk(const Descriptor& file, const std::filesystem::path& name);

}  // namespace gcsim
