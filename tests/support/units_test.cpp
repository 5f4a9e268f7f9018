#include "support/units.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "common/refusal.hpp"
#include "support/text.hpp"

namespace clatter {

TEST(Units, APrefixOnlyMovesTheDecimalPoint) {
  EXPECT_EQ(parse_quantity("56.4 keV", Dimension::energy), 0.0564);
  EXPECT_EQ(parse_quantity("5.64e4eV", Dimension::energy), 0.0564);
  EXPECT_EQ(parse_quantity("72eV", Dimension::energy), 72e-6);
  EXPECT_EQ(parse_quantity("0.7 mm", Dimension::length), 0.07);
  EXPECT_EQ(parse_quantity("260 kg/m3", Dimension::density), 0.26);
  EXPECT_EQ(parse_quantity("1.1 %", Dimension::fraction), 0.011);
  EXPECT_EQ(parse_quantity("1.5 h", Dimension::time), 5400);
}

TEST(Units, RefusesWhatIsNoQuantity) {
  const auto energy = [](const char* text) {
    return [=] { parse_quantity(text, Dimension::energy); };
  };
  EXPECT_TRUE(test::refuses(energy("60"), "needs a unit"));
  EXPECT_TRUE(test::refuses(energy("60 cm"), "keV, MeV"));
  EXPECT_TRUE(test::refuses(energy("1,25 MeV"), "comma"));
  for (const char* text : {".nan", "inf keV", "1e999 keV", "keV", "", "1.2.3 keV", "--1 keV"}) {
    EXPECT_TRUE(test::refuses(energy(text), "not a finite number")) << text;
  }
}

TEST(Units, ExactTextReadsBackToTheSameBits) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 5000; ++i) {
    const double value = std::pow(10, std::uniform_real_distribution(-8.0, 8.0)(random));
    const auto dimension = static_cast<Dimension>(i % 8);
    ASSERT_EQ(parse_quantity(exact_quantity(value, dimension), dimension), value);
  }
  EXPECT_EQ(exact_quantity(0.0564, Dimension::energy), "56.4 keV");
}

TEST(Text, CountsAreExact) {
  for (const char* text :
       {"1000000000", "1e9", "1.0e+9", "1_000_000_000", "0.1E10", "0x3B9ACA00"}) {
    EXPECT_EQ(parse_count(text), 1'000'000'000U) << text;
  }
  EXPECT_EQ(parse_count("010"), 10U);
  EXPECT_EQ(parse_count("0.0"), 0U);
  EXPECT_EQ(parse_count("1.8446744073709551615e19"), 18446744073709551615U);
  for (const char* text :
       {"1.5", "-1", "1e-1", "18446744073709551616", "1e400", "e5", ".", "1 000"}) {
    EXPECT_FALSE(parse_count(text)) << text;
  }
}

TEST(Text, ReadsTheEncodingsOfEditors) {
  EXPECT_EQ(as_utf8("\xEF\xBB\xBF\xC2\xB5m"), "\u00B5m");
  EXPECT_EQ(as_utf8("\xB5m"), "\u00B5m");
  EXPECT_EQ(as_utf8({"\xFF\xFE\xB5\x00m\x00\x3D\xD8\x00\xDE", 10}), "\u00B5m\U0001F600");
  EXPECT_EQ(split_lines("a\r\nb\rc\n\nd"), (std::vector<std::string_view>{"a", "b", "c", "", "d"}));
}

TEST(Text, SuggestsOnlyNearWords) {
  const std::vector<std::string> keys{"center", "energy", "radius"};
  EXPECT_EQ(closest_word("centre", keys), "center");
  EXPECT_EQ(closest_word("ENRGY", keys), "energy");
  EXPECT_FALSE(closest_word("colour", keys));
}

}  // namespace clatter
