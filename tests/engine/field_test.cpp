// Electrons and positrons in a magnetic field.
#include <gtest/gtest.h>

#include <numbers>
#include <numeric>

#include "common/refusal.hpp"
#include "common/running.hpp"
#include "model/magnetic_field.hpp"
#include "result/analysis/summary.hpp"

namespace clatter {
namespace {

constexpr const char* spiral = R"(
histories: 500
geometry: {grid: {x: [-3, 3], y: [-3, 3], z: [0, 30, 31]}, fill: vacuum}
source: {particle: electron, energy: 2 MeV, type: pencil, position: [0, 0, 0], direction: [0.8, 0, 0.6]}
physics: {magnetic_field: {strength: 1.5 T, direction: [0, 0, 1]}}
tallies: {energy: {type: regions, score: energy}}
)";

/// Where that beam is at a height, if it is of electrons. Positrons have the opposite y.
Vector helix_at(double height) {
  const double per_radian = std::sqrt(2 * (2 + 2 * 0.51099895)) / (2.99792458 * 1.5);
  const double angle = height / 0.6 / per_radian;
  return {0.8 * per_radian * std::sin(angle), 0.8 * per_radian * (1 - std::cos(angle)), height};
}

double total_named(const Result& result, const char* name) {
  return std::ranges::find(result.totals, name, &Array::name)->mean[0];
}

// 21 cm are 10.2 turns, whose radius is 0.44 cm.
TEST(Fields, GiveEachChargeItsOwnHelix) {
  for (const auto& [particle, start] :
       {std::pair{"electron", 0}, {"positron", 0}, {"electron", -9}}) {
    const bool positron = particle[0] == 'p';
    const Deck deck =
        parse_deck(spiral, "test.yaml",
                   {fmt::format("source.particle={}", particle),
                    fmt::format("source.position=[0, 0, {}]", start), "geometry.grid.z=[-9, 31]",
                    "tallies={end: {type: phase_space, center: [0, 0, 21], normal: [0, 0, 1], "
                    "size: [4, 4], file: unused.IAEAphsp}}"});
    const Vector wanted = helix_at(21 - start);
    std::size_t count = 0;
    double worst = 0;
    const auto check = [&](std::span<const CrossingParticle> all) {
      for (const CrossingParticle& each : all) {
        worst = std::max(worst, std::hypot(each.values[1] - wanted[0],
                                           each.values[2] - (positron ? -wanted[1] : wanted[1])));
      }
      count += all.size();
    };
    test::engine().start(deck.problem, deck.settings, {.record = check}).finish();
    EXPECT_EQ(count, 500);
    EXPECT_LT(worst, 4e-4);
  }
}

TEST(Fields, KeepTheHelixOnTheWayInAndWhereTurnsAreSkipped) {
  for (const double start : {0, -40}) {
    const Vector at = helix_at(30 - start);
    const Result result = test::run_text(
        spiral,
        {fmt::format("source.position=[0, 0, {}]", start), "geometry.grid.z=[0, 30, 30.0001]",
         "geometry.shapes=[{type: slab, axis: z, from: 30, to: 31, material: water}]",
         fmt::format("tallies.spot={{score: energy, x: [{}, {}], y: [{}, {}]}}", at[0] - 2e-3,
                     at[0] + 2e-3, at[1] - 2e-3, at[1] + 2e-3)});
    EXPECT_GT(result.tallies[1].mean[0], 0.95 * total_named(result, "deposited")) << start;
    EXPECT_GT(total_named(result, "deposited"), 2e-4);
  }
}

TEST(Fields, BookWhatCirclesForEverOrIsSweptAside) {
  const Result trapped =
      test::run_text(spiral, {"source.position=[0, 0, 5]", "source.direction=[1, 0, 0]"});
  EXPECT_NEAR(total_named(trapped, "trapped"), 2, 1e-6);
  EXPECT_NE(summary(trapped).find("circle for ever"), std::string::npos);
  EXPECT_NEAR(total_named(test::run_text(
                              spiral, {"source.position=[-9, 0, 5]", "source.direction=[1, 0, 0]"}),
                          "missed"),
              2, 1e-6);
}

// A plane makes electrons take every side of their polygons.
TEST(Fields, CarryElectronsAsFarThroughAirWhetherTurnsAreSkippedOrNot) {
  std::vector<std::string> air{
      "histories=6000",
      "geometry={grid: {x: [-3, 3], y: [-3, 3], z: {from: 0, to: 60, bins: 6}}, fill: air}",
      "source.energy=300 keV", "physics.electron_cutoff=20 keV",
      "tallies={depth: {score: energy}}"};
  const Array skipped = test::run_text(spiral, air).tallies[0];
  air.emplace_back(
      "tallies.plane={type: detector, particle: electron, center: [0, 0, 59], normal: [0, 0, 1], "
      "size: [9, 9], pixels: [1, 1]}");
  const Array walked = test::run_text(spiral, air).tallies[0];
  for (std::size_t bin = 0; bin < 6; ++bin)
    EXPECT_NEAR(skipped.mean[bin], walked.mean[bin],
                4.5 * std::hypot(skipped.error[bin], walked.error[bin]));
}

// A field along z only turns directions about z, so no layer's energy depends on it.
TEST(Fields, NormalToAGapChangeNoLayer) {
  std::vector<std::string> gap{
      "histories=1e5",
      "geometry={grid: {x: [-500, 500], y: [-500, 500], z: [0, 0.06, 10.06, 10.56]}, fill: water}",
      "geometry.shapes=[{type: slab, axis: z, from: 0.06, to: 10.06, material: air}]",
      "source.energy=500 keV",
      "source.direction=[0, 0, 1]",
      "tallies={depth: {score: energy}}"};
  const Array with = test::run_text(spiral, gap).tallies[0];
  gap.emplace_back("physics=null");
  const Array without = test::run_text(spiral, gap).tallies[0];
  for (std::size_t bin = 0; bin < 3; ++bin)
    EXPECT_NEAR(with.mean[bin], without.mean[bin],
                3.5 * std::hypot(with.error[bin], without.error[bin]));
}

TEST(Fields, ReachAsFarAsASurroundOfVacuumAndNoPlaneLiesBeyond) {
  const Vector at = helix_at(40);
  std::vector<std::string> beyond{
      fmt::format("tallies={{spot: {{type: detector, particle: electron, center: [{}, {}, 40], "
                  "normal: [0, 0, 1], size: [0.01, 0.01], pixels: [1, 1]}}}}",
                  at[0], at[1])};
  EXPECT_TRUE(test::refuses([&] { parse_deck(spiral, "test.yaml", beyond); }, "to hold the plane"));
  beyond.emplace_back("geometry.surround={material: vacuum, from: [-3, -3, 0], to: [3, 3, 41]}");
  const Array spot = test::run_text(spiral, beyond).tallies[0];
  EXPECT_NEAR(std::reduce(spot.mean.begin(), spot.mean.end()), 2, 1e-4);
}

TEST(Fields, MakeElectronsMoveHoweverShortTheirRange) {
  EXPECT_EQ(test::run_text(
                spiral, {"geometry.fill=water", "source.particle=photon", "source.energy=100 keV"})
                .run.electrons,
            ElectronMode::transport);
}

TEST(Fields, OfNoStrengthAreNone) {
  EXPECT_EQ(
      test::run_text(spiral, {"geometry.fill=water", "physics.magnetic_field.strength=0 T"})
          .run.digest,
      test::run_text(spiral, {"geometry.fill=water", "physics.magnetic_field=null"}).run.digest);
  EXPECT_TRUE(test::refuses(
      [] {
        parse_deck(spiral, "test.yaml", {"source.particle=photon", "physics.electrons=local"});
      },
      "bends only electrons that move"));
}

TEST(Fields, RuleOutACalibrationInTheBuildUp) {
  const std::string linac =
      "source={type: linac, machine: mr-linac, mode: 7FFF, isocenter: [0, 0, 5], monitor_units: 1, "
      "jaws: {x: [-2, 2], y: [-2, 2]}, calibration: {dose: 1 cGy, depth: max, ssd: 142}}";
  EXPECT_TRUE(test::refuses(
      [&] {
        parse_deck(spiral, "test.yaml", {"physics=null", linac});
      },
      "shortens the build-up"));
}

// IEC's Y points to the gantry. A patient who lies head first has the head there, which is DICOM's
// z.
TEST(Fields, OfAMachineStayWithTheRoom) {
  const auto field_at = [](double gantry, double couch) {
    return magnetic_field_of(
               parse_deck(spiral, "test.yaml",
                          {"physics=null",
                           fmt::format(
                               "source={{type: linac, machine: mr-linac, mode: 7FFF, isocenter: "
                               "[0, 0, 5], monitor_units: 1, gantry: {}, couch: {}, collimator: 90,"
                               " jaws: {{x: [-2, 2], y: [-2, 2]}}, calibration: {{dose: 1 cGy, "
                               "depth: 10, ssd: 133.5}}}}",
                               gantry, couch)})
                   .problem)
        .value();
  };
  EXPECT_LT(length(field_at(70, 0) - Vector{0, 0, -1.5}), 1e-9);
  // The couch turns anticlockwise as seen from above, which brings the patient's left towards the
  // gantry.
  EXPECT_LT(length(field_at(0, 90) - Vector{-1.5, 0, 0}), 1e-9);
}

}  // namespace
}  // namespace clatter
