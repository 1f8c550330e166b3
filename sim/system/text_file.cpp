#include "sim/system/text_file.h"

#include <cerrno>
#include <fstream>
#include <system_error>

namespace gcsim {

void write_text_file(const std::filesystem::path& path, std::string_view text) {
  std::ofstream file(path, std::ios::binary);
  file << text;
  file.close();
  if (!file) throw std::system_error(errno, std::generic_category(), "cannot write " + path.string());
}

}  // namespace gcsim
