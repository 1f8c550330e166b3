#pragma once

// For tests that cut and rearrange a recorded log.

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "sim/logs/read_logs.h"
#include "sim/system/byte_reader.h"
#include "tests/support/workspace.h"

namespace gcsim {

using Lines = std::vector<std::string>;

inline Lines lines_of_file(const std::string& path) {
  ByteReader bytes(path);
  while (bytes.grow()) {
  }
  Lines lines;
  for (std::string_view text = bytes.window(); !text.empty(); text.remove_prefix(lines.back().size() + 1)) {
    lines.emplace_back(text.substr(0, text.find('\n')));
  }
  return lines;
}

inline std::string text_of(const Lines& lines, std::size_t from = 0, std::size_t to = std::string::npos) {
  std::string text;
  for (std::size_t i = from; i < std::min(to, lines.size()); ++i) text += lines[i] + '\n';
  return text;
}

inline std::size_t place_of(const Lines& lines, std::string_view part, std::size_t from = 0) {
  while (lines.at(from).find(part) == std::string::npos) ++from;
  return from;
}

// Writes each text to a file of its own, named so that the last comes first.
inline Logs read_texts(const std::vector<std::string>& texts) {
  std::vector<std::string> files;
  for (const std::string& text : texts) {
    files.push_back(fmt::format("gc.log.{}", 9 - files.size()));
    write_file(files.back(), text);
  }
  return read_logs(files);
}

}  // namespace gcsim
