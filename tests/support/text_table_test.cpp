#include "support/text_table.hpp"

#include <gtest/gtest.h>

namespace clatter {
namespace {

TEST(TextTable, AlignsByCharactersAndKeepsEachRowOnOneLine) {
  TextTable table({{"organ", TextTable::Align::left}, {"g"}});
  table.add_row({"tête", "4500"});
  table.add_row({"a\nb"});
  EXPECT_EQ(table.text(1), " organ     g\n tête   4500\n a b\n");
}

}  // namespace
}  // namespace clatter
