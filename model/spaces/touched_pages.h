#pragma once

#include <cstdint>
#include <memory>

#include "model/base/layout.h"

namespace gcsim {

// The pages of the heap that have been written to. The operating system gives a page memory only then, and whoever
// writes first waits for that.
class TouchedPages {
 public:
  TouchedPages();
  TouchedPages(const TouchedPages&) = delete;
  TouchedPages& operator=(const TouchedPages&) = delete;
  ~TouchedPages();

  // Returns how many of the pages under the range were new.
  std::uint64_t touch(Address start, Address end);
  // For memory that the JVM has given back.
  void release(Address start, Address end);

 private:
  struct Ranges;
  std::unique_ptr<Ranges> ranges_;
};

}  // namespace gcsim
