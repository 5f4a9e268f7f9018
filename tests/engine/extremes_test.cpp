// Decks at the ends of what is allowed.
#include <gmock/gmock.h>

#include <cmath>

#include "common/running.hpp"
#include "common/small_deck.hpp"
#include "engine/memory.hpp"
#include "engine/run.hpp"
#include "io/deck/deck.hpp"
#include "support/errors.hpp"

namespace clatter {
namespace {

Result run_extreme(const std::vector<std::string>& overrides) {
  return test::run_text(test::small_deck, overrides);
}

TEST(Extremes, PhotonsOfTheLowestEnergyAreAttenuated) {
  const Result result = run_extreme({"source.energy=1 keV", "physics.rayleigh=false",
                                     "tallies={a: {score: energy, z: [0, 1 um]}}"});
  constexpr double nist_water = 4078;  // 1/cm
  EXPECT_NEAR(result.tallies[0].mean[0] / 1e-3, -std::expm1(-nist_water * 1e-4), 0.01);
}

TEST(Extremes, AThinBinAtTheFaceOfAHugeVoxelKeepsItsEdges) {
  const Result result = run_extreme({"geometry.fill=vacuum", "geometry.grid.z=[0, 1000]",
                                     "tallies={a: {score: fluence, z: [0, 5 um]}}"});
  EXPECT_NEAR(result.tallies[0].mean[0], 1.0 / (10 * 10), 1e-4);
}

TEST(Extremes, TalliesThatFitTheDeviceButNotTheHostAreRefused) {
  Problem problem = parse_deck(test::small_deck, "small.yaml", {}).problem;
  std::get<Mesh>(problem.tallies[0].places).grid.fill(uniform_axis(0, 1, 100'000));
  DeviceInfo boundless = Device().info();
  boundless.global_bytes = boundless.max_buffer_bytes = std::uint64_t{1} << 62;
  EXPECT_THAT([&] { require_memory(problem, {}, boundless); },
              testing::ThrowsMessage<SystemError>(testing::HasSubstr("host's memory")));
}

}  // namespace
}  // namespace clatter
