#pragma once

// What the tests of several collectors do to each of them.

#include <string>

#include "tests/model/support/test_jvm.h"

namespace gcsim {

// A young collection copies r, its children a and b, and theirs aa, ab, ba and bb. Returns their names, lowest first.
std::string order_of_copying_a_tree(TestJvm& jvm);

// The time that a young collection spends on many weak references, of which every `kept_every`th has a live referent.
// Fails the test unless just the others are cleared.
Duration time_to_clear_weak_references(TestJvm& jvm, unsigned kept_every);

}  // namespace gcsim
