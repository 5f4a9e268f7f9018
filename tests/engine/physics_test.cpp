// Whole runs against what theory says of them. Every run also checks its own energy balance.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "common/running.hpp"
#include "compile/run_plans.hpp"
#include "engine/engine_choice.hpp"
#include "engine/pass.hpp"
#include "engine/run.hpp"
#include "engine/simulation.hpp"
#include "io/deck/deck.hpp"
#include "physics/photons/attenuation.hpp"

namespace clatter {
namespace {

class Transport : public testing::Test {
 protected:
  Result run(const std::string& text, const std::vector<std::string>& overrides = {}) {
    deck_ = parse_deck(text, "test.yaml", overrides);
    return test::run_deck(deck_);
  }

  /// Of the palette entry of a voxel, in 1/cm.
  [[nodiscard]] double attenuation(std::size_t voxel, double energy) const {
    const Geometry& geometry = *deck_.problem.geometry;
    const Medium& medium = geometry.palette[geometry.voxels[voxel]];
    return medium.density * mass_attenuation(geometry.materials[medium.material], energy).total();
  }

  Deck deck_;
};

constexpr const char* layers = R"(
histories: 4e5
geometry:
  grid: {x: [-5, 5], y: [-5, 5], z: [0, 0.001, 1, 1.5, 1.51, 4, 9]}
  fill: water
  shapes:
    - {type: slab, axis: z, from: 0, to: 0.001, material: gold}
    - {type: slab, axis: z, from: 1, to: 1.5, material: vacuum}
    - {type: slab, axis: z, from: 1.5, to: 1.51, material: lead}
    - {type: slab, axis: z, from: 4, to: 9, material: air}
source: {particle: photon, energy: 88 keV, type: pencil, position: [0, 0, -5], direction: [0, 0, 1]}
physics: {electrons: local}
tallies:
  behind: {type: detector, score: count, center: [0, 0, 9], normal: [0, 0, 1], size: [2, 2], pixels: [1, 1]}
)";

TEST_F(Transport, UnscatteredPhotonsFallExponentiallyOnBothSidesOfAnEdge) {
  for (const double energy : {0.088, 0.0885, 3.0}) {
    const Array behind = run(layers, {fmt::format("source.energy={} MeV", energy)}).tallies[0];
    const Axis& z = deck_.problem.geometry->grid[2];
    double depth = 0;
    for (std::size_t i = 0; i < z.bins(); ++i) depth += attenuation(i, energy) * z.width(i);
    EXPECT_NEAR(behind.mean[0], std::exp(-depth), 4 * behind.error[0]) << energy;
  }
}

TEST_F(Transport, OverAThousandMaterialsEachAttenuate) {
  constexpr int count = 1100;
  std::string materials;
  std::string shapes;
  for (int i = 0; i < count; ++i) {
    const double iodine = 0.02 * (i + 1) / count;
    materials += fmt::format("m{}: {{mass_fractions: {{O: {}, I: {}}}, density: {}}}, ", i,
                             1 - iodine, iodine, 0.5 + 0.1 * (i % 11));
    shapes += fmt::format("{{type: slab, axis: z, from: {}, to: {}, material: m{}}}, ",
                          4.0 * i / count, 4.0 * (i + 1) / count, i);
  }
  const Array behind =
      run(layers, {"materials={" + materials + "}", "geometry.shapes=[" + shapes + "]",
                   "source.energy=50 keV", "physics.photon_cutoff=25 keV",
                   fmt::format("geometry.grid.z={{from: 0, to: 4, bins: {}}}", count)})
          .tallies[0];
  ASSERT_GE(deck_.problem.geometry->materials.size(), count);
  double depth = 0;
  for (int i = 0; i < count; ++i) depth += attenuation(i, 0.05) * 4 / count;
  EXPECT_NEAR(behind.mean[0], std::exp(-depth), 4 * behind.error[0]);
}

TEST_F(Transport, AddingTalliesChangesNoOther) {
  const std::string depth = "tallies.depth={type: mesh, score: energy}";
  const std::vector<std::string> base{"histories=5000", "source.energy=2 MeV",
                                      "physics.electrons=transport", depth};
  std::vector<std::string> more = base;
  more.insert(more.end(), {"tallies.cut={type: mesh, score: energy, z: {from: 0, to: 9, bins: 13}}",
                           "tallies.fluence={type: mesh, score: fluence, x: [-1, 0.3, 1]}"});
  const Result with_more = run(layers, more);
  EXPECT_EQ(run(layers, base).tallies[1].mean, with_more.tallies[1].mean);
  const Values& cut = with_more.tallies[2].mean;
  EXPECT_NEAR(std::reduce(cut.begin(), cut.end()), with_more.totals[1].mean[0], 1e-12);
}

TEST_F(Transport, NoParticleSticksAlongFacesOrThroughCorners) {
  const std::string deck = R"(
histories: 2000
geometry:
  grid:
    x: {from: -1, to: 1, bins: 6}
    y: {from: -1, to: 1, bins: 6}
    z: {from: -1, to: 1, bins: 6}
  fill: vacuum
  shapes: [{type: box, from: [0.67, -1, 0.67], to: [1, -0.67, 1], material: lead}]
source: {particle: photon, energy: 1 MeV, type: pencil, position: [-1, -1, -1], direction: [1, 1, 1]}
physics: {electrons: transport}
tallies: {track: {type: mesh, score: fluence, x: [-1, 1], y: [-1, 1], z: [-1, 1]}}
)";
  for (const auto& [start, direction, length] :
       {std::tuple{"[-1, -1, -1]", "[1, 1, 1]", std::sqrt(12)},
        {"[0, 0, 1]", "[0, 0, -1]", 2.0},
        {"[-1, -1, 0]", "[1, 1, 0]", std::sqrt(8)},
        {"[1, 1, -3]", "[0, 0, 1]", 2.0}}) {
    std::vector<std::string> beam{fmt::format("source.position={}", start),
                                  fmt::format("source.direction={}", direction)};
    EXPECT_NEAR(8 * run(deck, beam).tallies[0].mean[0], length, 1e-5) << start;
    beam.emplace_back("source.particle=electron");
    EXPECT_EQ(run(deck, beam).totals[1].mean[0], 0);
  }
}

// Fano's theorem: with one composition and an even source per mass, the dose is even too.
TEST_F(Transport, DoseIsFlatAcrossAThousandfoldStepInDensity) {
  const Result result = run(R"(
histories: 3e5
materials: {vapour: {base: water, density: 0.001}}
geometry:
  grid:
    x: [0, 0.03, 0.06]
    y: [0, 0.06]
    z: [0, 0.01, 0.04]
  fill: water
  shapes: [{type: box, from: [0, 0, 0.01], to: [0.03, 0.06, 0.04], material: vapour}]
  boundary: periodic
source: {particle: electron, energy: 500 keV, type: volume}
physics: {photon_cutoff: 400 keV}
)");
  const double mass = 0.06 * (0.06 * 0.04 - 0.999 * 0.03 * 0.03);
  const double expected = 0.5 * gray_per_mev_per_gram / mass;
  for (std::size_t voxel = 0; voxel < 4; ++voxel) {
    EXPECT_NEAR(result.tallies[0].mean[voxel] / expected, 1, 0.005) << voxel;
  }
}

TEST_F(Transport, HalvingStepsOrVoxelsHardlyMovesADepthCurve) {
  const std::string deck = R"(
histories: 2e5
geometry:
  grid: {x: [-5, 5], y: [-5, 5], z: {from: 0, to: 0.2, bins: 10}}
  fill: aluminium
source: {particle: electron, energy: 1 MeV, type: pencil, position: [0, 0, 0], direction: [0, 0, 1]}
tallies: {depth: {type: mesh, score: energy, z: {from: 0, to: 0.2, bins: 10}}}
)";
  const Array usual = run(deck).tallies[0];
  for (const char* halved : {"physics={electron_step: 0.5}", "geometry.grid.z.bins=20"}) {
    const Array finer = run(deck, {halved}).tallies[0];
    for (std::size_t bin = 0; bin < usual.mean.size(); ++bin) {
      EXPECT_NEAR(finer.mean[bin], usual.mean[bin],
                  0.005 * std::ranges::max(usual.mean) +
                      2 * std::hypot(finer.error[bin], usual.error[bin]));
    }
  }
}

TEST_F(Transport, LongStepsInCoarseVoxelsGiveTheDepthCurveOfShortOnes) {
  const std::string deck = R"(
histories: 1e5
geometry:
  grid: {x: &across {from: -5, to: 5, bins: 40}, y: *across, z: &depth {from: 0, to: 4, bins: 16}}
  fill: water
  shapes: [{type: slab, axis: z, from: 1, to: 1.5, material: bone}]
source: {particle: electron, energy: 8 MeV, type: pencil, position: [0, 0, 0], direction: [0, 0, 1]}
tallies: {depth: {score: energy, z: *depth}}
)";
  const Array usual = run(deck).tallies[0];
  const Array finer = run(deck, {"physics.electron_step=0.2"}).tallies[0];
  for (std::size_t bin = 0; bin < usual.mean.size(); ++bin) {
    EXPECT_NEAR(
        finer.mean[bin], usual.mean[bin],
        0.005 * std::ranges::max(usual.mean) + 2 * std::hypot(finer.error[bin], usual.error[bin]));
  }
}

TEST_F(Transport, HistoriesPastFourBillionHaveStreamsOfTheirOwn) {
  run(layers, {"histories=10"});
  const auto sums = [&](std::initializer_list<std::pair<std::uint64_t, std::uint64_t>> ranges) {
    const CompiledProblem compiled(deck_.problem);
    const Device& device = test::engine().device();
    const std::vector<std::uint8_t> cells(compiled.world.media().begin(),
                                          compiled.world.media().end());
    const ProblemBuffers buffers{compiled.run.setup,
                                 {device, compiled.scene.tables().quads()},
                                 {device, compiled.run.tables.quads()},
                                 Buffer<std::uint8_t>(device, cells).memory()};
    Simulation simulation(device, buffers, compiled.run, resolve_engine({}, device.info()), 1000);
    for (const auto& [first, count] : ranges) simulation.transport(first, count);
    return simulation.open_batch().read();
  };
  constexpr std::uint64_t wrap = std::uint64_t{1} << 32;
  EXPECT_EQ(sums({{wrap - 500, 1000}}), sums({{wrap - 500, 500}, {wrap, 500}}));
  EXPECT_NE(sums({{wrap, 500}}), sums({{0, 500}}));
}

}  // namespace
}  // namespace clatter
