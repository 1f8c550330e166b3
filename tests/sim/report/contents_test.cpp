#include "sim/studies/results/contents.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/workspace.h"

namespace gcsim {
namespace {

TEST(ColumnsPage, IsCurrent) { expect_generated_file_is_current("docs/columns.md", columns_page()); }

}  // namespace
}  // namespace gcsim
