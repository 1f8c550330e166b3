#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <absl/container/flat_hash_map.h>

namespace gcsim::oracle {

template <class T>
T& at(char* address, std::size_t offset = 0) {
  return *reinterpret_cast<T*>(address + offset);
}

// A loaded libjvm.so, with the symbols that it does not export.
class Libjvm {
 public:
  explicit Libjvm(const std::string& java_home);

  [[nodiscard]] bool has(std::string_view name) const { return symbols_.contains(name); }
  // A flag that this JVM lacks is off.
  [[nodiscard]] bool is_on(std::string_view flag) const { return has(flag) && global<bool>(flag); }
  template <class T>
  [[nodiscard]] T& global(std::string_view name) const {
    return at<T>(address_of(name));
  }
  template <class Signature>
  [[nodiscard]] Signature* function(std::string_view name) const {
    return reinterpret_cast<Signature*>(address_of(name));
  }
  // From the table that the JVM keeps for debuggers.
  [[nodiscard]] std::size_t offset_of(std::string_view type, std::string_view field) const;

 private:
  [[nodiscard]] char* address_of(std::string_view name) const;

  absl::flat_hash_map<std::string_view, char*> symbols_;
};

}  // namespace gcsim::oracle
