#include "tests/oracle/replayer/libjvm.h"

#include <cstdint>
#include <filesystem>
#include <span>

#include <dlfcn.h>
#include <elf.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "tests/oracle/replayer/failure.h"

namespace gcsim::oracle {
namespace {

char* map_for_good(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY);
  struct stat info {};
  if (file < 0 || fstat(file, &info) != 0) fail("cannot read " + path);
  return static_cast<char*>(mmap(nullptr, static_cast<std::size_t>(info.st_size), PROT_READ, MAP_PRIVATE, file, 0));
}

std::string library_in(const std::string& java_home) {
  for (const char* folder : {"/jre/lib/amd64", "/lib", "/lib/jvm/lib"}) {
    std::string path = java_home + folder + "/server/libjvm.so";
    if (std::filesystem::exists(path)) return path;
  }
  fail(java_home + " has no server/libjvm.so");
}

}  // namespace

Libjvm::Libjvm(const std::string& java_home) {
  const std::string path = library_in(java_home);
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL);
  if (library == nullptr) fail(dlerror());
  Dl_info loaded{};
  dladdr(dlsym(library, "JNI_CreateJavaVM"), &loaded);

  char* image = map_for_good(path);
  const auto& header = at<Elf64_Ehdr>(image);
  const std::span sections(&at<Elf64_Shdr>(image, header.e_shoff), header.e_shnum);
  for (const Elf64_Shdr& section : sections) {
    if (section.sh_type != SHT_SYMTAB) continue;
    const char* names = image + sections[section.sh_link].sh_offset;
    const std::span table(&at<Elf64_Sym>(image, section.sh_offset), section.sh_size / sizeof(Elf64_Sym));
    symbols_.reserve(table.size());
    for (const Elf64_Sym& symbol : table) {
      if (symbol.st_value == 0) continue;
      symbols_.emplace(names + symbol.st_name, static_cast<char*>(loaded.dli_fbase) + symbol.st_value);
    }
  }
  if (symbols_.empty()) fail(path + " has no symbol table");
}

char* Libjvm::address_of(std::string_view name) const {
  const auto found = symbols_.find(name);
  if (found == symbols_.end()) fail(fmt::format("libjvm lacks the symbol {}", name));
  return found->second;
}

std::size_t Libjvm::offset_of(std::string_view type, std::string_view field) const {
  const auto column = [this](const char* name) {
    return global<std::uint64_t>(std::string("gHotSpotVMStructEntry") + name);
  };
  const std::size_t type_at = column("TypeNameOffset");
  const std::size_t field_at = column("FieldNameOffset");
  const std::size_t stride = column("ArrayStride");
  for (char* row = global<char*>("gHotSpotVMStructs"); at<char*>(row, type_at) != nullptr; row += stride) {
    if (at<char*>(row, type_at) == type && at<char*>(row, field_at) == field) {
      return at<std::uint64_t>(row, column("OffsetOffset"));
    }
  }
  fail(fmt::format("libjvm does not describe {}::{}", type, field));
}

}  // namespace gcsim::oracle
