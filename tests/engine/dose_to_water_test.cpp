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

TEST(DoseToWater, NeedsElectrons) {
  EXPECT_TRUE(test::refuses(
      [] {
        test::run_text(thin_layer, {"source.particle=photon", "physics={electrons: local}"});
      },
      "needs electron transport"));
}

}  // namespace
}  // namespace clatter
