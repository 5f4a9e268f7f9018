#include <algorithm>
#include <cmath>
#include <numbers>

#include "common/files.hpp"
#include "kernels/probe.hpp"

namespace clatter::test {
namespace {

/// Each sample: the energy, the direction, how far behind the source lies, and the position.
Samples primaries(const std::string& keys) {
  return ProbedProblem({"physics={electrons: local}", "source={particle: photon, " + keys + "}"})
      .sample(Probe::source);
}

double even(double /*x*/) { return 1; }

TEST(Source, ADivergentBeamIsEvenInSolidAngleHoweverWide) {
  for (const double side : {4.0, 60.0}) {
    const Samples samples = primaries(
        "energy: 1 MeV, type: divergent, position: [0, 0, -10], direction: [0, 0, 1], "
        "distance: 10, size: [" +
        std::to_string(side) + ", 20]");
    // The integral of 1 / r^3 over y from -10 to 10.
    const auto density = [](double x) { return 1 / ((x * x + 100) * std::sqrt(x * x + 200)); };
    EXPECT_TRUE(follows(column(samples, [](const Sample& s) { return 10 * s[1] / s[3]; }),
                        quadrature(-side / 2, side / 2, density)));
  }
  for (const double radius : {3.0, 40.0}) {
    const Samples samples = primaries(
        "energy: 1 MeV, type: divergent, position: [0, 0, -10], direction: [0, 0, 1], "
        "distance: 10, radius: " +
        std::to_string(radius));
    EXPECT_TRUE(follows(column(samples, 3), quadrature(10 / std::hypot(10, radius), 1, even)));
  }
}

TEST(Source, AFarBeamStartsNearTheGridOnItsOwnRays) {
  const Samples samples = primaries(
      "energy: 1 MeV, type: divergent, position: [1e6, 0, -1e6], direction: [-1, 0, 1], "
      "distance: 1414213.56, size: [2, 2]");
  EXPECT_TRUE(follows(column(samples, [](const Sample& s) { return (s[5] + s[7]) / std::sqrt(2); }),
                      quadrature(-1, 1, even)));
  EXPECT_LT(std::abs(samples[0][5]), 200);
}

TEST(Source, AParallelDiscIsEvenlyLit) {
  const Samples samples = primaries(
      "energy: 1 MeV, type: parallel, position: [1, 0, -5], direction: [0, 0, 1], radius: 2");
  EXPECT_TRUE(follows(column(samples, [](const Sample& s) { return std::hypot(s[5] - 1, s[6]); }),
                      quadrature(0, 2, [](double r) { return r; })));
}

TEST(Source, LinesComeByTheirWeights) {
  const std::vector<double> energies =
      column(primaries("energy: {lines: [[1 MeV, 1], [2 MeV, 6], [4 MeV, 3]]}, type: isotropic, "
                       "position: [0, 0, 5]"),
             0);
  for (const auto& [energy, share] : {std::pair{1.0, 0.1}, {2.0, 0.6}, {4.0, 0.3}}) {
    EXPECT_TRUE(has_share(std::ranges::count(energies, energy), energies.size(), share));
  }
}

TEST(Source, ASlopingSpectrumIsFollowed) {
  const Scratch folder;
  const std::string file = folder.write("ramp.spectrum", "ramp\n2, 0, 3\n1.0, 1\n2.0, 5\n");
  const Samples samples =
      primaries("energy: {spectrum: " + file + "}, type: isotropic, position: [0, 0, 5]");
  EXPECT_TRUE(follows(column(samples, 0), quadrature(1, 2, [](double e) { return 4 * e - 3; })));
}

TEST(Source, AVolumeEmitsByMass) {
  const Samples samples = primaries("energy: 1 MeV, type: volume");
  EXPECT_TRUE(
      follows(column(samples, 7), quadrature(0, 40, [](double z) { return z < 10 ? 1 : 11.35; })));
  EXPECT_TRUE(follows(column(samples, 5), quadrature(-50, 50, even)));
}

TEST(Source, RotationIsRightHandedAndItsViewsShareTheHistories) {
  const std::string beam =
      "energy: 1 MeV, type: pencil, position: [-60, 0, 5], direction: [1, 0, 0], ";
  const auto degrees = [](const Sample& s) {
    return std::atan2(s[2], s[1]) * 180 / std::numbers::pi;
  };
  EXPECT_TRUE(
      follows(column(primaries(beam + "rotation: {axis: z, center: [0, 0, 0], from: 10, to: 130}"),
                     degrees),
              quadrature(10, 130, even)));
  const std::vector<double> views =
      column(primaries(beam + "rotation: {axis: z, center: [0, 0, 0], from: 0, to: 120, views: 3}"),
             degrees);
  for (const double view : {0, 40, 80}) {
    const auto in_view = [&](double angle) { return std::abs(angle - view) < 1e-3; };
    EXPECT_TRUE(has_share(std::ranges::count_if(views, in_view), views.size(), 1.0 / 3));
  }
}

}  // namespace
}  // namespace clatter::test
