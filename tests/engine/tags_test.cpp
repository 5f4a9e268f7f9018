// Tags and weights, on every type of tally.
#include <gtest/gtest.h>

#include <numeric>

#include "common/running.hpp"
#include "result/analysis/comparison.hpp"

namespace clatter {
namespace {

constexpr const char* two_sources = R"(
histories: 1e5
geometry:
  grid: {x: &axis {from: -3, to: 3, bins: 3}, y: *axis, z: *axis}
  fill: water
  shapes: [{type: slab, axis: z, from: 1, to: 3, material: bone}]
source:
  - {energy: 80 keV, type: parallel, position: [0, 0, -4], direction: [0, 0, 1], size: [5, 5], weight: 9,
     rotation: {axis: y, from: -30, to: 60, views: 3}}
  - {energy: 2 MeV, type: isotropic, position: [1, 0, 0]}
physics: {electrons: transport, electron_cutoff: 300 keV}
tallies:
  voxels: {score: dose}
  cut: {score: energy, z: [-3, 0, 0.5, 3]}
  organs: {type: regions, score: dose}
  kerma: {type: regions, score: kerma}
  spectrum: {score: fluence, x: [-3, 3], energy_bins: [0, 70 keV, 3 MeV]}
  image: {type: detector, center: [0, 0, 5], normal: [0, 0, 1], size: [20, 20], pixels: [2, 2]}
)";

std::vector<std::string> all_by(const std::string& tag) {
  std::vector<std::string> changes;
  for (const char* name : {"voxels", "cut", "organs", "kerma", "spectrum", "image"})
    changes.push_back(fmt::format("tallies.{}.by={}", name, tag));
  return changes;
}

/// Each part, over its share of the particles, is a run of that part alone.
void expect_part(Result tagged, const std::string& selection, double share, const Result& alone) {
  select_in_all({&tagged, 1}, {selection});
  for (Array& tally : tagged.tallies) multiply(tally, 1 / share);
  for (const Array& tally : alone.tallies) {
    const StatisticalComparison comparison = compare_by_statistics(tagged, alone, tally.name);
    EXPECT_EQ(comparison.agreement, Agreement::consistent) << selection << "\n"
                                                           << comparison.report;
  }
}

TEST(Tags, EachSourceGetsItsOwn) {
  const Result tagged = test::run_text(two_sources, all_by("source"));
  expect_part(tagged, "source=0", 0.9,
              test::run_text(two_sources,
                             {"source.1.weight=0", "seed=2", "physics.electron_cutoff=70 keV"}));
  expect_part(tagged, "source=1", 0.1,
              test::run_text(two_sources, {"source.0.weight=0", "seed=2"}));
}

TEST(Tags, EachViewGetsItsOwn) {
  std::vector<std::string> changes = all_by("view");
  changes.insert(changes.end(), {"source.1=null", "physics.electrons=local"});
  const Result tagged = test::run_text(two_sources, changes);
  for (int view = 0; view < 3; ++view) {
    const double angle = tagged.tallies[0].axes[0].column("angle")->values[view];
    EXPECT_NEAR(angle, 30 * view - 30, 1e-9);
    expect_part(tagged, fmt::format("view={}", view), 1.0 / 3,
                test::run_text(two_sources,
                               {"source.1=null", "physics.electrons=local", "seed=2",
                                fmt::format("source.0.rotation={{axis: y, angle: {}}}", angle)}));
  }
}

TEST(Weights, SourcesSampledUnequallyGiveTheAnalogueAnswer) {
  std::vector<std::string> changes = all_by("source");
  changes.emplace_back("histories=4e5");
  const Result analogue = test::run_text(two_sources, changes);
  changes.insert(changes.end(), {"seed=2", "source.1.importance=36"});
  const Result weighted = test::run_text(two_sources, changes);
  const StatisticalComparison comparison = compare_by_statistics(weighted, analogue, "");
  EXPECT_EQ(comparison.agreement, Agreement::consistent) << comparison.report;
  EXPECT_NEAR(weighted.totals[0].mean[0], 0.9 * 0.08 + 0.1 * 2, 4 * weighted.totals[0].error[0]);

  // The second source has 80% of the histories in place of 10%.
  const auto variance = [](const Result& result) {
    const Values errors = selected(result.tallies[0], "source", "1").error;
    return std::inner_product(errors.begin(), errors.end(), errors.begin(), 0.0);
  };
  EXPECT_NEAR(variance(analogue) / variance(weighted), 8, 4);
}

}  // namespace
}  // namespace clatter
