#include <gtest/gtest.h>

#include "common/refusal.hpp"
#include "common/running.hpp"

namespace clatter {
namespace {

constexpr const char* thin_layer = R"(
histories: 2e4
geometry: {grid: {x: [-1, 1], y: [-1, 1], z: [0, 0.002]}, fill: aluminium}
source: {particle: electron, energy: 1 MeV, type: pencil, position: [0, 0, -1], direction: [0, 0, 1]}
physics: {electron_cutoff: 600 keV}
tallies: {own: {score: dose}, water: {score: dose, medium: water}}
)";

TEST(DoseToWater, IsHigherByTheRatioOfStoppingPowers) {
  const Result result = test::run_text(thin_layer);
  // ESTAR's collision stopping powers at 1 MeV, in MeV cm2/g.
  EXPECT_NEAR(result.tallies[1].mean[0] / result.tallies[0].mean[0], 1.849 / 1.465, 0.004);
}

// ESTAR's collision stopping powers, summed over the slowing down from 1 MeV, give 1.280.
TEST(DoseToWater, IsBraggAndGraysAtAnyCutOffAndBesideAnyTally) {
  for (const std::string cutoff : {"1 keV", "20 keV", "200 keV"}) {
    const Result result = test::run_text(
        thin_layer, {"histories=4e3", "geometry.grid.z=[-1, 1]", "source.position=[0, 0, 0]",
                     "physics={photon_cutoff: 900 keV, electron_cutoff: " + cutoff + "}",
                     cutoff == "20 keV" ? "tallies.cut={z: [0, 0.01, 0.05]}" : "seed=2"});
    EXPECT_NEAR(result.tallies[1].mean[0] / result.tallies[0].mean[0], 1.280, 0.005) << cutoff;
  }
}

TEST(DoseToWater, NeedsElectrons) {
  EXPECT_TRUE(test::refuses(
      [] {
        test::run_text(thin_layer, {"source.particle=photon", "physics={electrons: local}"});
      },
      "needs electron transport"));
}

}  // namespace
}  // namespace clatter
