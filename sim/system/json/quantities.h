#pragma once

// Sizes and times as people write them. What cannot be read is an InputError that says what was expected.

#include <string>
#include <string_view>

#include "model/base/units.h"

namespace gcsim {

// "4096", "64k", "1.5g", "64 MB", "64MiB". As for java, every unit is a power of 1024. Parts of a byte are dropped.
Bytes parse_size(std::string_view text);

// "20ms", "1.5 s", "250ps". The units are ps, ns, us (or µs), ms, s, min and h. Only "0" may have none.
Picoseconds parse_time(std::string_view text);

// In the largest unit that leaves a whole number: "64m", "1500us".
std::string spell(Bytes size);
std::string spell(Picoseconds time);
std::string spell(Duration time);

}  // namespace gcsim
