#pragma once

// What each fuzzer defines. Its inputs are files as users have them, so a finding can be given to gcsim as it is.

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "tests/fuzz/mutations.h"

namespace gcsim::fuzz {

// May throw InputError. Anything else that goes wrong is a finding.
void try_input(std::string_view input);

void mutate(std::string& input, Mutations& mutations);

// Adds what can be derived to the seeds from tests/fuzz/seeds. It may write files in the current folder.
void add_seeds(std::vector<std::string>& seeds);

// libFuzzer's dictionary.
std::vector<std::string> words();

// For all of them: a file in memory, which holds `content` until the next call; and the content of a file.
std::filesystem::path file_with(std::string_view content);
std::string content_of(const std::filesystem::path& file);

}  // namespace gcsim::fuzz
