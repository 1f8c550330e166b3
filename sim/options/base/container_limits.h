#pragma once

#include <optional>
#include <string_view>

#include "model/config/jvm_setup.h"
#include "sim/options/base/diagnostics.h"

namespace gcsim {

template <class T>
struct Stated {
  T value;
  Place place;
};

// What a JVM in a container takes for the machine. Models OSContainer (8u472).
struct ContainerLimits {
  std::optional<Stated<Bytes>> memory;
  std::optional<Stated<unsigned>> processors;
  std::optional<Place> processor_share;  // Counts only where the processors have no limit, and on some JDKs.

  // `name` is one that the functions below give. A limit of another name, or one that cannot be read, is a caveat.
  void read(std::string_view name, std::string_view value, const Place& place, Diagnostics& diagnostics);
};

// Empty if that option of `docker run`, or that dotted path of keys, is no limit.
std::string_view docker_limit_named(std::string_view option);
std::string_view deployment_limit_named(std::string_view path);

}  // namespace gcsim
