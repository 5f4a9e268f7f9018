#include "result/analysis/reference_dose.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <random>

namespace clatter {
namespace {

/// A cube of 30 bins a side about the origin, with Gaussian noise of a share of each value.
template <class Dose>
Array noisy(Dose dose, double noise, unsigned seed) {
  const Axis axis = uniform_axis(-15, 15, 30);
  Array tally{.axes = mesh_axes({axis, axis, axis}), .batches = 32};
  std::mt19937_64 random(seed);
  std::normal_distribution normal;
  for (std::size_t bin = 0; bin < 27'000; ++bin) {
    const double truth =
        dose(Vector{axis.center(bin % 30), axis.center(bin / 30 % 30), axis.center(bin / 900)});
    tally.mean.push_back(truth * (1 + noise * normal(random)));
    tally.error.push_back(truth * noise);
  }
  return tally;
}

double plateau(Vector at) { return length(at) < 10 ? 2 : 0.1; }

TEST(ReferenceDose, NoiseDoesNotRaiseIt) {
  for (unsigned seed = 0; seed < 10; ++seed) {
    const Array tally = noisy(plateau, 0.05, seed);
    ASSERT_GT(std::ranges::max(tally.mean), 2.3);
    EXPECT_NEAR(reference_dose(tally).value, 2, 0.03) << seed;
  }
}

TEST(ReferenceDose, NeitherAirNorOneLuckyBinMovesIt) {
  Array tally = noisy(plateau, 0.01, 1);
  const double plain = reference_dose(tally).value;
  const double error = relative_error_near_peak(tally);
  EXPECT_NEAR(error, 0.01, 1e-4);

  tally.gas.assign(tally.mean.size(), 0);
  tally.gas[5] = 1;
  tally.mean[5] = 600;
  tally.error[5] = 1;
  EXPECT_EQ(reference_dose(tally).value, plain);
  EXPECT_EQ(relative_error_near_peak(tally), error);
  tally.mean[77] = tally.error[77] = 5.9;
  EXPECT_EQ(reference_dose(tally).value, plain);
}

TEST(ReferenceDose, ASharpPeakThatIsSureStands) {
  const Array tally = noisy(
      [](Vector at) {
        return 1 / (0.1 + length(at - Vector{0.5, 0.5, 0.5}));
      },
      0.01, 1);
  EXPECT_NEAR(reference_dose(tally).value, 10, 0.4);
  EXPECT_EQ(reference_dose(tally).bins, 1U);
}

TEST(ReferenceDose, OnlyBinsAboveHalfOfItAreJudged) {
  Array tally{.axes = {numbered_axis("names", 3)}, .mean = {10, 6, 4}, .error = {0.1, 0.42, 4}};
  EXPECT_DOUBLE_EQ(relative_error_near_peak(tally), 0.05);
  multiply(tally, 0);
  EXPECT_TRUE(std::isnan(relative_error_near_peak(tally)));
}

}  // namespace
}  // namespace clatter
