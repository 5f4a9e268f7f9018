// Variance reduction against the analogue run. Every run also checks its own energy balance.
#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

#include "common/running.hpp"
#include "result/analysis/comparison.hpp"

namespace clatter {
namespace {

constexpr const char* beam_on_layers = R"(
histories: 1e6
variance_reduction: auto
materials: {inflated: {base: lung, density: 0.26}}
geometry:
  grid: {x: &axis {from: -10, to: 10, bins: 10}, y: *axis, z: *axis}
  fill: air
  shapes:
    - {type: sphere, center: [0, 0, 0], radius: 9, material: water}
    - {type: box, from: [-4, -4, -2], to: [4, 0, 0], material: bone}
    - {type: box, from: [-4, 0, -2], to: [4, 4, 2], material: inflated}
source: {energy: 2 MeV, type: divergent, position: [0, -50, 0], direction: [0, 1, 0], size: [5, 5], distance: 50,
         rotation: {axis: z, from: 0, to: 90}}
physics: {electrons: transport, photon_cutoff: 10 keV}
tallies:
  map: {score: dose}
  slices: {score: energy, z: *axis}
)";

const std::vector<std::string> by_kerma{"source.energy=60 keV", "source.size=[20, 20]",
                                        "physics.electrons=local", "tallies.map.score=kerma"};

std::vector<std::string> with(std::vector<std::string> changes,
                              const std::vector<std::string>& more) {
  changes.insert(changes.end(), more.begin(), more.end());
  return changes;
}

void expect_analogue_answer(const std::vector<std::string>& changes) {
  const Result reduced = test::run_text(beam_on_layers, changes);
  const Result analogue =
      test::run_text(beam_on_layers, with(changes, {"variance_reduction=none"}));
  EXPECT_NE(reduced.run.digest, analogue.run.digest);
  const StatisticalComparison comparison = compare_by_statistics(
      test::run_text(beam_on_layers, with(changes, {"seed=2"})), analogue, "");
  EXPECT_EQ(comparison.agreement, Agreement::consistent) << comparison.report;
}

TEST(VarianceReduction, RouletteGivesTheAnalogueDoseBinByBin) { expect_analogue_answer({}); }

// At 8 MeV in lead there are pairs and fluorescence too.
TEST(VarianceReduction, SplittingGivesTheAnalogueDoseInLungAndBesideBone) {
  const std::string split =
      "variance_reduction={photon_splitting: 7, electron_roulette: true, photon_roulette: 1 MeV}";
  expect_analogue_answer({split, "histories=3e5"});
  expect_analogue_answer({"variance_reduction={photon_splitting: 3}", "histories=5e4",
                          "source.energy=8 MeV", "geometry.shapes.1.material=lead",
                          "physics.electrons=local"});
}

TEST(VarianceReduction, PointsOnTracksGiveTheWholeTracksKerma) {
  expect_analogue_answer(with(by_kerma, {"histories=4e5"}));
}

// The same seed gives the same tracks, so only the points' own noise is left.
TEST(VarianceReduction, PointsAddUpToTheLengthOfATrack) {
  const Result result = test::run_text(
      beam_on_layers,
      with(by_kerma, {"histories=1e5", "geometry.fill=vacuum", "geometry.shapes=null",
                      "source.type=parallel", "source.distance=null", "source.rotation=null",
                      "tallies.map.score=fluence", "variance_reduction={track_spacing: 3 cm}"}));
  const Values& fluence = result.tallies[0].mean;
  EXPECT_NEAR(8 * std::reduce(fluence.begin(), fluence.end()), 20, 0.1);
}

TEST(VarianceReduction, RouletteGainsAsMuchAsItLoses) {
  const Result result = test::run_text(beam_on_layers, {"histories=2e5"});
  const auto total = [&](const std::string& name) {
    return std::ranges::find(result.totals, name, &Array::name)->at(0);
  };
  const Estimate gained = total("roulette_gained");
  const Estimate lost = total("roulette_lost");
  EXPECT_GT(lost.mean, 0.01);
  EXPECT_NEAR(gained.mean, lost.mean, 4 * std::hypot(gained.error, lost.error));
  double all = 0;
  for (const Array& each : result.totals) all += each.mean[0];
  EXPECT_NEAR(all, 2 * (total("source").mean + gained.mean), 1e-12);
}

TEST(VarianceReduction, SeedsScatterAsTheErrorBarsSay) {
  constexpr int seeds = 24;
  const std::vector<std::string> split{
      "variance_reduction={photon_splitting: 5, electron_roulette: true}",
      "tallies.map={type: regions, score: dose}", "geometry.shapes.0.name=body",
      "geometry.shapes.2.name=lung"};
  for (const std::vector<std::string>& changes : {std::vector<std::string>{}, by_kerma, split}) {
    Deck deck = parse_deck(beam_on_layers, "test.yaml", with(changes, {"histories=3e4"}));
    Scene scene = test::engine().load(deck.problem.geometry, deck.problem.physics);
    std::vector<Array> maps;
    for (deck.settings.seed = 0; deck.settings.seed < seeds; ++deck.settings.seed) {
      maps.push_back(scene.start(deck.problem.sources, deck.problem.tallies, deck.settings)
                         .finish()
                         .tallies[0]);
    }
    double ratios = 0;
    int bins = 0;
    for (std::size_t bin = 0; bin < maps[0].mean.size(); ++bin) {
      double mean = 0;
      double claimed = 0;
      double seen = 0;
      for (const Array& map : maps) mean += map.mean[bin] / seeds;
      for (const Array& map : maps) {
        claimed += std::pow(map.error[bin], 2) / seeds;
        seen += std::pow(map.mean[bin] - mean, 2) / (seeds - 1);
      }
      if (claimed == 0) continue;
      ratios += seen / claimed;
      ++bins;
    }
    // Neighbouring voxels share tracks, so count a quarter of them as independent.
    EXPECT_NEAR(ratios / bins, 1, 4 * std::sqrt(2.0 / (seeds - 1) / std::max(bins / 4.0, 3.0)));
  }
}

}  // namespace
}  // namespace clatter
