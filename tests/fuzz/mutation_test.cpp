// Damaged inputs give an InputError or a sensible value, and never anything else.
#include <gtest/gtest.h>

#include <random>

#include "common/files.hpp"
#include "fuzz/targets.hpp"

namespace clatter {
namespace {

std::string damaged(std::string bytes, std::mt19937_64& random) {
  const std::array slips{"-",  "0", "9999999999", "e308", "e-320", "nan", ",",
                         "\n", " ", "\"",         "[",    "#",     "\xFF"};
  for (std::size_t edits = 1 + random() % 2; edits > 0 && !bytes.empty(); --edits) {
    const std::size_t at = random() % bytes.size();
    switch (random() % 4) {
      case 0:
        bytes[at] = static_cast<char>(bytes[at] ^ 1 << random() % 8);
        break;
      case 1:
        bytes.erase(at, 1 + random() % 8);
        break;
      case 2:
        bytes.insert(at, slips[random() % slips.size()]);
        break;
      default:
        bytes.insert(at, bytes.substr(random() % bytes.size(), 12));
    }
  }
  return bytes;
}

}  // namespace

TEST(Parsers, SurviveDamagedInput) {
  const test::Scratch folder;
  std::mt19937_64 random(6);
  for (const test::FuzzTarget& target : test::fuzz_targets()) {
    for (const std::string& seed : target.seeds) {
      ASSERT_TRUE(test::accepts(target, folder.path(), seed)) << target.name << ": " << seed;
      int refused = 0;
      for (int trial = 0; trial < 500; ++trial) {
        const std::string bytes = damaged(seed, random);
        ASSERT_NO_THROW(refused += !test::accepts(target, folder.path(), bytes))
            << target.name << ": " << bytes;
      }
      EXPECT_GT(refused, 0) << target.name;
    }
  }
}

}  // namespace clatter
