#include "model/spaces/touched_pages.h"

#include <functional>

#include <boost/icl/interval_set.hpp>
#include <boost/icl/right_open_interval.hpp>

#include "model/config/heap_limits.h"

namespace gcsim {
namespace {

using PageRange = boost::icl::right_open_interval<std::uint64_t>;

PageRange pages_under(Address start, Address end) {
  return start < end ? PageRange(to_bytes(start) / kPageSize, align_up(to_bytes(end), kPageSize) / kPageSize)
                     : PageRange();
}

}  // namespace

struct TouchedPages::Ranges {
  boost::icl::interval_set<std::uint64_t, std::less, PageRange> pages;
};

TouchedPages::TouchedPages() : ranges_(std::make_unique<Ranges>()) {}
TouchedPages::~TouchedPages() = default;

std::uint64_t TouchedPages::touch(Address start, Address end) {
  const std::uint64_t before = cardinality(ranges_->pages);
  return cardinality(ranges_->pages += pages_under(start, end)) - before;
}

void TouchedPages::release(Address start, Address end) { ranges_->pages -= pages_under(start, end); }

}  // namespace gcsim
