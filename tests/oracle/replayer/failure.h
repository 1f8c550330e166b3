#pragma once

#include <cstdio>
#include <string_view>

#include <unistd.h>

namespace gcsim::oracle {

// An exception cannot cross the JVM's frames, and an orderly exit would wait for its threads.
[[noreturn]] inline void fail(std::string_view message) {
  std::fprintf(stderr, "%.*s\n", static_cast<int>(message.size()), message.data());
  std::fflush(nullptr);
  _exit(1);
}

}  // namespace gcsim::oracle
