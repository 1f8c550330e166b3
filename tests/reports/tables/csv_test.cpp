#include "reports/tables/csv.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

namespace gcsim {
namespace {

TEST(CellText, LeavesNumbersAloneAndDisarmsTheRest) {
  EXPECT_EQ(as_cell_text("-1.5"), "-1.5");
  EXPECT_EQ(as_cell_text("\t=cmd|x"), "'=cmd|x");
  EXPECT_EQ(as_cell_text("-Xmx1g,\"a\"\n"), "'-Xmx1g;'a' ");
}

TEST(CellText, DisarmsWordsThatOnlyCTakesForNumbers) {
  EXPECT_EQ(as_cell_text("-inf"), "'-inf");
  EXPECT_EQ(as_cell_text("-nan(A1)"), "'-nan(A1)");
}

}  // namespace
}  // namespace gcsim
