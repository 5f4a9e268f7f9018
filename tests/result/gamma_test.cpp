#include "result/analysis/gamma.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

namespace clatter {
namespace {

template <class Dose>
std::vector<double> sampled(const Grid& mesh, Dose dose) {
  const auto [xs, ys, zs] = bin_centers(mesh);
  std::vector<double> values;
  for (const double z : zs) {
    for (const double y : ys) {
      for (const double x : xs) values.push_back(dose(Vector{x, y, z}));
    }
  }
  return values;
}

/// For a dose of uniform gradient g and an offset d, gamma is d / hypot(tolerance, g * distance).
TEST(Gamma, AnObliqueRampPassesUpToTheClosedFormLimit) {
  const Grid mesh{uniform_axis(-1, 1, 8), uniform_axis(-1, 1, 5), Axis{{-1, -0.7, 0, 0.1, 0.6, 1}}};
  const Grid inner{uniform_axis(-0.3, 0.3, 3), uniform_axis(-0.3, 0.3, 4),
                   uniform_axis(-0.3, 0.3, 2)};
  for (const double slope : {0.0, 10.0, 60.0}) {
    const auto ramp = [&](Vector at) { return 100 + slope * dot(at, normalized({1, -2, 2})); };
    const std::vector<double> reference = sampled(inner, ramp);
    const double limit = std::hypot(0.02 * std::ranges::max(reference), slope * 0.2);
    for (const double gamma : {-1.03, -0.96, 0.0, 0.96, 1.03}) {
      const auto shifted = sampled(mesh, [&](Vector at) { return ramp(at) + gamma * limit; });
      const GammaCounts counts = gamma_test(
          mesh, shifted, {bin_centers(inner), reference, std::ranges::max(reference)}, {0.02, 0.2});
      EXPECT_EQ(counts.passed, std::abs(gamma) < 1 ? 24U : 0U) << slope << " " << gamma;
      EXPECT_EQ(counts.passed + counts.failed, 24U);
    }
  }
}

TEST(Gamma, ASharpEdgePassesWhenMovedByLessThanTheDistance) {
  const Grid mesh{uniform_axis(0, 1, 1), uniform_axis(0, 1, 1), uniform_axis(0, 2, 2000)};
  const auto edge_at = [&](double place) {
    return sampled(mesh, [&](Vector at) { return 2 + std::tanh((at[2] - place) / 0.005); });
  };
  const std::vector<double> reference = edge_at(1);
  const PointValues points{bin_centers(mesh), reference, 3};
  EXPECT_EQ(gamma_test(mesh, edge_at(1.15), points, {0.02, 0.2}).failed, 0U);
  // Points fail from the foot of one edge, at 0.991, until the top of the other is within reach,
  // at 1.313. The search may fail one step's worth more.
  const std::size_t failed = gamma_test(mesh, edge_at(1.5), points, {0.02, 0.2}).failed;
  EXPECT_GE(failed, 320U);
  EXPECT_LE(failed, 322U + 20);
}

TEST(Gamma, LowPointsAndPointsOutsideAreNotJudged) {
  const Grid mesh{uniform_axis(0, 1, 1), uniform_axis(0, 1, 1), uniform_axis(0, 3, 3)};
  const std::vector<double> values{100, 50, 50};
  const std::vector<double> measured{100, 80, 9, 60};
  const GammaCounts counts = gamma_test(
      mesh, values, {{{{0.5}, {0.5}, {0.1, 1.5, 2.5, 3.5}}}, measured, 100}, {0.02, 0.2});
  EXPECT_EQ(std::tuple(counts.passed, counts.failed, counts.outside), std::tuple(1, 1, 1));
}

TEST(Gamma, FindsAPeakOfOneVoxelWithinTheDistance) {
  const Axis axis = uniform_axis(0, 0.63, 9);  // no multiple of the search's step
  const Grid mesh{axis, axis, axis};
  std::vector<double> peak(729, 0.0);
  peak[364] = 100;
  // Each of these is the peak's height, so a point passes if the peak is within 0.75 mm of it.
  const std::vector<double> everywhere(729, 100.0);
  EXPECT_EQ(gamma_test(mesh, peak, {bin_centers(mesh), everywhere, 100}, {0.01, 0.075}).passed, 7U);
}

TEST(Gamma, APointOnTheMeshsFaceIsInside) {
  const Grid mesh{uniform_axis(0, 1, 1), uniform_axis(0, 1, 1), uniform_axis(0.1 + 0.2, 3, 3)};
  const std::vector<double> values{50, 50, 50};
  const GammaCounts counts =
      gamma_test(mesh, values, {{{{0}, {1}, {0.3, 1, 3}}}, values, 50}, {0.02, 0.2});
  EXPECT_EQ(counts.passed, 3U);
}

// On a ramp of slope g, a gap in dose of d gives gamma = d / sqrt(tolerance^2 + (g distance)^2).
TEST(GammaValues, AreThoseOfARampGloballyAndLocally) {
  const Grid mesh{uniform_axis(0, 10, 100), Axis{{0, 1}}, Axis{{0, 1}}};
  std::vector<double> ramp;
  for (std::size_t bin = 0; bin < 100; ++bin) ramp.push_back(10 * mesh[0].center(bin));
  const std::vector<double> doses{22, 56};
  const PointValues points{{{{2, 5}, {0.5}, {0.5}}}, doses, 100};
  for (const bool local : {false, true}) {
    const std::vector<double> gammas = gamma_values(mesh, ramp, points, {0.04, 0.3, 0.1, local});
    EXPECT_NEAR(gammas[0], 2 / std::hypot(local ? 0.88 : 4, 3), 0.03);
    EXPECT_NEAR(gammas[1], 6 / std::hypot(local ? 2.24 : 4, 3), 0.03);
  }
}

}  // namespace
}  // namespace clatter
