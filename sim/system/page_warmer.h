#pragma once

#include <cstddef>
#include <future>
#include <span>
#include <vector>

namespace gcsim {

// Has the kernel hand over pages on another thread, before they are first written to. That takes a fifth of the time of
// a run whose heap grows large. No byte changes, so it does no harm if the memory has moved or gone by then.
class PageWarmer {
 public:
  // Does nothing while it is still busy, or if there is too little to be worth a thread.
  void warm(std::vector<std::span<const std::byte>> ranges);

 private:
  std::future<void> warming_;
};

}  // namespace gcsim
