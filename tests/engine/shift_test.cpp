// A result does not depend on where the deck puts its origin.
#include <gtest/gtest.h>

#include <cmath>
#include <numeric>
#include <random>

#include "common/refusal.hpp"
#include "common/running.hpp"

namespace clatter {
namespace {

/// Electrons fly along z, in the given sense, from a face into a foil of gold and the water behind.
Result foil_at(double face, double sense, double foil, const char* energy) {
  const auto slab = [&](double depth) { return std::minmax({face, face + sense * depth}); };
  std::array edges{face, face + sense * foil, face + sense * 30};
  std::ranges::sort(edges);
  return test::run_text(fmt::format(R"(
histories: 30000
geometry:
  grid: {{x: [-5, 5], y: [-5, 5], z: [{}, {}, {}]}}
  fill: water
  shapes: [{{type: slab, axis: z, from: {}, to: {}, material: gold}}]
source: {{particle: electron, energy: {}, type: pencil, position: [0, 0, {}], direction: [0, 0, {}]}}
physics: {{electron_cutoff: 5 keV}}
tallies: {{energy: {{type: regions, score: energy}}}}
)",
                                    edges[0], edges[1], edges[2], slab(foil).first,
                                    slab(foil).second, energy, face - sense, sense));
}

void expect_alike(const Result& a, const Result& b, double face) {
  const Array& ours = a.tallies[0];
  const Array& other = b.tallies[0];
  for (std::size_t bin = 0; bin < 2; ++bin) {
    EXPECT_NEAR(other.mean[bin], ours.mean[bin],
                4.5 * std::hypot(ours.error[bin], other.error[bin]))
        << "with the face at " << face;
  }
}

TEST(Shifts, BackscatterFromGoldIsTheSameAtAnyFace) {
  const Result usual = foil_at(0, -1, 29, "30 keV");
  // Half of the electrons come back, with 70% of their energy (Reimer, Scanning Electron
  // Microscopy).
  EXPECT_NEAR(usual.totals[9].mean[0] / 0.03, 0.36, 0.04);
  expect_alike(usual, foil_at(30, -1, 29, "30 keV"), 30);
  std::mt19937_64 random(11);
  for (int trial = 0; trial < 4; ++trial) {
    const double face = std::uniform_real_distribution(-200.0, 200.0)(random);
    expect_alike(usual, foil_at(face, trial % 2 ? 1 : -1, 29, "30 keV"), face);
  }
}

TEST(Shifts, WaterBehindAFoilGetsTheSameAnywhere) {
  const Result usual = foil_at(0, 1, 10e-4, "200 keV");
  ASSERT_GT(usual.tallies[0].mean[0], 0.02);
  std::mt19937_64 random(12);
  for (int trial = 0; trial < 6; ++trial) {
    const double face = std::uniform_real_distribution(-1.0, 1.0)(random) * std::pow(4, trial);
    expect_alike(usual, foil_at(face, trial % 2 ? 1 : -1, 10e-4, "200 keV"), face);
  }
}

TEST(Shifts, FluenceInVacuumIsEvenInThinBinsFarAway) {
  std::mt19937_64 random(13);
  for (int trial = 0; trial < 6; ++trial) {
    const double z = trial == 0 ? 150 : std::uniform_real_distribution(1.0, 190.0)(random);
    const Result result = test::run_text(
        test::small_deck,
        {"histories=3e5", "geometry.fill=vacuum", "geometry.grid.z=[0, 200]",
         fmt::format("tallies={{a: {{score: fluence, z: {{from: {}, to: {}, bins: 10}}}}}}", z,
                     z + 10e-4)});
    for (const double fluence : result.tallies[0].mean) EXPECT_NEAR(fluence * 100, 1, 2e-3) << z;
  }
}

TEST(Shifts, WhatSinglePrecisionCannotHoldIsRefused) {
  for (const char* change : {"geometry.grid.z=[0, 0.0001, 100, 100.0001]",
                             "tallies={a: {z: {from: 9, to: 9.000001, bins: 10}}}"}) {
    EXPECT_TRUE(test::refuses([&] { parse_deck(test::small_deck, "a.yaml", {change}); },
                              "single precision"))
        << change;
  }
}

}  // namespace
}  // namespace clatter
