#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "sim/traces/binary/event_encoder.h"
#include "sim/traces/binary/stretch_finder.h"

struct ZSTD_CCtx_s;

namespace gcsim::gctb {

// Makes one folded block after another.
class BlockEncoder {
 public:
  // Pages are better left as they are in a file that is compressed as a whole.
  explicit BlockEncoder(bool may_compress);

  // Appends a block with the first of the events to `out`, and returns how many it has room for.
  std::size_t encode(std::span<const Event> events, std::string& out);

 private:
  void append_page(std::string_view page, bool compress, std::string& out);

  EventEncoder events_;
  EventEncoder outline_;
  StretchFinder finder_;
  std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> zstd_;
  bool may_compress_;
};

}  // namespace gcsim::gctb
