#include <bit>
#include <cmath>
#include <numbers>

#include "kernels/probe.hpp"

namespace clatter::test {

TEST(Core, PhiloxGivesItsAuthorsKnownAnswer) {
  const auto words = std::bit_cast<std::array<std::uint32_t, 8>>(
      ProbedProblem().sample(Probe::philox, 0, 1, 1).front());
  // From Random123's known answers, for the counter and key taken from the digits of pi.
  EXPECT_EQ(words, (std::array<std::uint32_t, 8>{0xD16CFE09, 0x94FDCCEB, 0x5001E420, 0x24126EA1}));
}

TEST(Core, PortableFunctionsAgreeWithTheLibrary) {
  for (const Sample& sample : ProbedProblem().sample(Probe::functions, 0, 1, 20'000)) {
    const double power = sample[1];
    const double angle = 2 * std::numbers::pi * sample[3];
    ASSERT_NEAR(power / std::exp(double{sample[0]}), 1, 4e-7);
    ASSERT_NEAR(sample[2], std::log(power), 3e-7 * std::abs(std::log(power)));
    ASSERT_NEAR(sample[4], std::cos(angle), 1.5e-6);
    ASSERT_NEAR(sample[5], std::sin(angle), 1.5e-6);
  }
}

TEST(Core, VariatesHaveTheirDistributions) {
  const Samples samples = ProbedProblem().sample(Probe::variates);
  const auto flat = [](double /*x*/) { return 1.0; };
  EXPECT_TRUE(follows(column(samples, 4), quadrature(0, 1, flat)));
  EXPECT_TRUE(
      follows(column(samples, 0), quadrature(0, 30, [](double x) { return std::exp(-x); })));
  for (const std::size_t axis : {1, 2, 3}) {
    EXPECT_TRUE(follows(column(samples, axis), quadrature(-1, 1, flat)));
  }
  // Two successive numbers of one stream: their product is that of independent ones.
  EXPECT_TRUE(follows(column(samples, [](const Sample& s) { return s[4] * std::exp(-s[0]); }),
                      quadrature(0, 1, [](double x) { return -std::log(x); })));
}

TEST(Core, DeflectionKeepsItsAngleAndUnitLengthAlsoAtThePoles) {
  std::vector<double> azimuths;
  for (const Sample& s : ProbedProblem().sample(Probe::deflection, 0, 1, 50'000)) {
    ASSERT_NEAR(s[1] * s[5] + s[2] * s[6] + s[3] * s[7], 1 - s[0], 3e-6);
    ASSERT_NEAR(std::hypot(s[5], s[6], s[7]), 1, 3e-7);
    if (s[1] == 1) azimuths.push_back(std::atan2(s[7], s[6]) / std::numbers::pi);
  }
  EXPECT_TRUE(follows(azimuths, quadrature(-1, 1, [](double /*x*/) { return 1.0; })));
}

}  // namespace clatter::test
