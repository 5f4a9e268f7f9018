// Exact solids: their chords, masses and sources, and their twins in voxels.
#include <gtest/gtest.h>

#include <numbers>
#include <numeric>
#include <random>

#include "common/refusal.hpp"
#include "common/running.hpp"
#include "model/geometry/solid_volumes.hpp"

namespace clatter {
namespace {

using std::numbers::pi;

std::string text_of(Vector v) { return fmt::format("[{}, {}, {}]", v[0], v[1], v[2]); }

/// Sizes and places are multiples of 1/4 as often as not, so that faces are shared and touched.
class RandomScene {
 public:
  explicit RandomScene(unsigned seed) : random_(seed) {}

  double number(double from, double to) {
    const double value = std::uniform_real_distribution(from, to)(random_);
    return random_() % 2 == 0 ? value : std::ceil(4 * value) / 4;
  }
  Vector point(double reach) {
    return {number(-reach, reach), number(-reach, reach), number(-reach, reach)};
  }
  std::string axis() {
    return random_() % 2 == 0 ? std::string(1, "xyz"[random_() % 3])
                              : text_of(point(1) + Vector{0.01, 0, 0});
  }

  std::string shape() {
    const Vector at = point(1);
    const double size = number(0.3, 1.5);
    const std::string turn = random_() % 2 == 0 ? ""
                                                : fmt::format(", turn: {{axis: {}, angle: {}}}",
                                                              axis(), 90 * number(0, 2));
    switch (random_() % 5) {
      case 0:
        return fmt::format("type: box, from: {}, to: {}{}", text_of(at),
                           text_of(at + Vector{size, 1, 0.5}), turn);
      case 1:
        return fmt::format("type: sphere, center: {}, radius: {}", text_of(at), size);
      case 2:
        return fmt::format("type: ellipsoid, center: {}, radii: [{}, 1, 0.5]{}", text_of(at), size,
                           turn);
      case 3:
        return fmt::format("type: cylinder, center: {}, axis: {}, radius: {}, length: 2",
                           text_of(at), axis(), size);
      default:
        return fmt::format("type: cone, center: {}, axis: {}, radii: [{}, {}], length: 2",
                           text_of(at), axis(), size, random_() % 2 * 0.5);
    }
  }

  std::string geometry(const char* fill, const char* even, const char* odd) {
    std::string text = fmt::format(
        "geometry:\n  grid: {{x: [-5, 0, 5], y: [-5, 0.25, 5], z: [-5, 5]}}\n  fill: {}\n  "
        "solids:\n",
        fill);
    for (int i = 0; i < 7; ++i) {
      text +=
          fmt::format("    - {{{}, name: s{}, material: {}", shape(), i, i % 2 == 0 ? even : odd);
      if (i % 3 == 1) text += fmt::format(", within: [{{{}}}]", shape());
      if (i % 3 == 2) text += fmt::format(", without: [{{{}}}, {{{}}}]", shape(), shape());
      text += "}\n";
    }
    return text +
           fmt::format(
               "    - {{type: copies, of: pin, at: [{}, {}], along: [[1, 1, 0], [0, 0, -1]]}}\n"
               "  parts:\n    pin: [{{type: cylinder, center: [0, 0, 0], axis: z, radius: 0.4, "
               "length: 1, material: {}, name: pin}},\n"
               "          {{type: sphere, center: [0, 0, 0.5], radius: 0.4, material: {}, name: "
               "head}}]\n",
               text_of(point(2)), text_of(point(2)), even, odd);
  }

 private:
  std::mt19937 random_;
};

/// Of a line along z in each region, by asking what is at one point after another, and halving each
/// step in which that changes.
std::vector<double> slow_chords(const Geometry& geometry, Vector from, Vector to) {
  const MediumFinder finder(geometry);
  const auto region_at = [&](double share) {
    return geometry.palette[finder.at(from + share * (to - from)).value()].region;
  };
  std::vector<double> chords(geometry.regions.size());
  const std::function<void(double, double)> add = [&](double begin, double end) {
    if (end - begin < 1e-9 || (end - begin < 5e-4 && region_at(begin) == region_at(end))) {
      chords[region_at((begin + end) / 2)] += (end - begin) * length(to - from);
    } else {
      add(begin, (begin + end) / 2);
      add((begin + end) / 2, end);
    }
  };
  add(1e-12, 1 - 1e-12);
  return chords;
}

TEST(Solids, HaveTheChordsOfASlowSearchInDoublePrecision) {
  constexpr std::size_t lines = 12;
  for (unsigned seed = 1; seed <= 8; ++seed) {
    RandomScene scene(seed);
    const char* const particle = seed % 2 == 0 ? "photon" : "electron";
    std::string text = scene.geometry("vacuum", "vacuum", "vacuum") + "source:\n";
    std::vector<std::array<Vector, 2>> ends;
    while (ends.size() < lines) {
      const Vector from{scene.number(-2, 2) + 1e-3, scene.number(-2, 2) + 2e-3, -5};
      const Vector to = ends.size() % 3 == 0 ? from + Vector{0, 0, 10}
                                             : Vector{scene.number(-2, 2), scene.number(-2, 2), 5};
      ends.push_back({from, to});
      text += fmt::format(
          "  - {{type: pencil, particle: {}, energy: 1 MeV, position: {}, direction: {}}}\n",
          particle, text_of(from), text_of(to - from));
    }
    const Deck deck = parse_deck(
        text +
            fmt::format(
                "histories: 300\nphysics: {{electrons: transport}}\n"
                "tallies: {{chords: {{type: regions, score: fluence, particle: {}, by: source}}}}",
                particle),
        "test.yaml");
    const Array found = test::run_deck(deck).tallies[0];
    const std::vector<double>& volumes = found.axes[1].column("volume")->values;
    for (std::size_t line = 0; line < lines; ++line) {
      const double* const own = &found.mean[line * volumes.size()];
      const double whole = length(ends[line][1] - ends[line][0]);
      const double share = std::inner_product(volumes.begin(), volumes.end(), own, 0.0) / whole;
      const std::vector<double> wanted =
          slow_chords(*deck.problem.geometry, ends[line][0], ends[line][1]);
      for (std::size_t region = 0; region < volumes.size(); ++region)
        EXPECT_NEAR(own[region] * volumes[region] / share, wanted[region], 2e-4)
            << "seed " << seed << ", line " << line << ", " << found.axes[1].labels[region];
    }
  }
}

// A run ends only when no particle is left, and throws unless its balance closes.
TEST(Solids, LoseNoParticleAndKeepAnEvenDoseEven) {
  for (unsigned seed = 1; seed <= 2; ++seed) {
    const Result result = test::run_text(RandomScene(seed).geometry("light", "water", "light") +
                                         R"(  boundary: periodic
materials: {light: {base: water, density: 0.02}}
histories: 60000
source: {type: volume, particle: electron, energy: 500 keV}
physics: {electron_cutoff: 50 keV}
tallies: {dose: {type: regions}}
)");
    const Array& dose = result.tallies[0];
    const std::vector<double>& masses = dose.axes[0].column("mass")->values;
    const double even = 0.5 * 1.602177e-10 / std::reduce(masses.begin(), masses.end());
    for (std::size_t region = 0; region < masses.size(); ++region) {
      if (masses[region] > 0.005) {
        EXPECT_NEAR(dose.mean[region], even, 4.5 * dose.error[region])
            << dose.axes[0].labels[region];
      }
    }
  }
}

constexpr const char* coated = R"(
histories: 20000
geometry:
  grid: {x: [-25, 25], y: [-25, 25], z: [-25, 25]}
  fill: vacuum
  solids:
    - {type: sphere, center: [12, 0, 16], radius: 0.0501, material: gold, name: coat}
    - {type: sphere, center: [12, 0, 16], radius: 0.05, material: vacuum, name: hollow}
source: {type: isotropic, position: [12, 0, 16], energy: 20 keV}
physics: {electrons: transport, rayleigh: false}
tallies:
  out: {type: spherical, center: [12, 0, 16], r: [1, 2], score: fluence, energy_bins: [19.99 keV, 20.01 keV]}
)";

TEST(Solids, AttenuateInACoatOfAMicrometreFarFromTheOrigin) {
  const Array out = test::run_text(coated, {"histories=4e5"}).tallies[0];
  const double passes = out.mean[0] * 4 * pi * 7 / 3;
  // NIST: 78.83 cm2/g, of which 2.3 is coherent.
  EXPECT_NEAR(-std::log(passes), 76.5 * 19.32 * 1e-4, 0.003);
}

TEST(Solids, EmitEvenlyFromACoat) {
  const Array paths =
      test::run_text(coated, {"geometry.solids.0.material=vacuum",
                              "source={type: volume, region: coat, per: volume, energy: 20 keV}",
                              "tallies={paths: {type: regions, regions: hollow, score: fluence}}"})
          .tallies[0];
  // The mean over a ball of radius R of 1 / (4 pi r^2) from a point of its surface is 3 / (8 pi
  // R^2).
  EXPECT_NEAR(paths.mean[0] * 8 * pi * 0.05 * 0.05 / 3, 1, 0.035);
}

TEST(Solids, HaveTheMassesOfTheirFormulas) {
  const Deck deck = parse_deck(R"(
histories: 1
geometry:
  grid: {x: {from: -10, to: 10, bins: 7}, y: [-10, 10], z: {from: -10, to: 10, bins: 13}}
  fill: water
  solids:
    - {type: slab, axis: z, from: 8, to: 8.0001, name: foil}
    - {type: cone, center: [5, 5, 0], axis: [1, 2, 3], length: 3, radii: [1, 0], name: cone}
    - {type: cylinder, center: [-5, 0, 0], axis: [1, 1, 1], radius: 0.001, length: 9, name: wire}
    - {type: sphere, center: [5, -5, 0], radius: 2, name: bead, without: [{type: cylinder, axis: y, center: [5, 0, 0], radius: 1}]}
    - {type: box, from: [-1, -1, -8], to: [1, 2, -7], turn: {axis: [1, 0, 1], angle: 30}, name: box}
    - {type: sphere, center: [0, 0, 4], radius: 1.0001, name: coat}
    - {type: sphere, center: [0, 0, 4], radius: 1, material: lead, within: [{type: slab, axis: [1, 1, 0], from: 0, to: 5}]}
source: {type: isotropic, position: [0, 0, 0], energy: 1 MeV}
)",
                               "test.yaml");
  const std::vector<double> volumes = region_sizes(*deck.problem.geometry).volumes;
  const std::vector wanted{0.04,      pi,
                           9e-6 * pi, pi * std::pow(12, 1.5) / 6,
                           6.0,       2 * pi / 3 * (2 * std::pow(1.0001, 3) - 1),
                           2 * pi / 3};
  for (std::size_t i = 0; i < wanted.size(); ++i)
    EXPECT_NEAR(volumes[i + 1] / wanted[i], 1, 1e-3) << deck.problem.geometry->regions[i + 1];
  EXPECT_NEAR(std::reduce(volumes.begin(), volumes.end()), 8000, 1e-6);
}

void expect_alike(const Array& one, const Array& other) {
  ASSERT_EQ(one.mean.size(), other.mean.size());
  for (std::size_t bin = 0; bin < one.mean.size(); ++bin)
    EXPECT_NEAR(one.mean[bin], other.mean[bin],
                4.5 * std::hypot(one.error[bin], other.error[bin]) + 1e-4 * one.mean[bin])
        << one.name << ' ' << bin;
}

constexpr const char* a_box = "[{type: box, from: [-1, -2, 1], to: [1, 0, 2], material: copper}]";

TEST(Solids, AgreeWithTheSameBoxInVoxels) {
  const std::string deck = R"(
histories: 1e5
geometry: {grid: {x: [-3, -1, 1, 3], y: [-3, -2, 0, 3], z: [0, 1, 2, 4]}, fill: water}
source: {type: parallel, energy: 3 MeV, position: [0, 0, -1], direction: [0, 0, 1], size: [4, 4]}
physics: {electron_cutoff: 100 keV}
tallies:
  dose: {z: {from: 0, to: 4, bins: 7}, x: [-3, 0, 3]}
  kerma: {score: kerma}
  regions: {type: regions}
  shells: {type: spherical, center: [0, 0, 2], r: [0, 1, 2], score: kerma}
  electrons: {type: regions, score: fluence, particle: electron}
)";
  const Result painted = test::run_text(deck, {std::string("geometry.shapes=") + a_box});
  const Result solid = test::run_text(deck, {std::string("geometry.solids=") + a_box, "seed=2"});
  for (std::size_t i = 0; i < painted.tallies.size(); ++i)
    expect_alike(painted.tallies[i], solid.tallies[i]);

  const Result without = test::run_text(deck, {std::string("geometry.solids=") + a_box, "seed=2",
                                               "tallies.dose={x: [-3, 3], exclude_solids: true}"});
  EXPECT_NEAR(without.tallies[0].mean[0] / solid.tallies[2].mean[0], 1, 1e-6);
}

TEST(Solids, AreSeenByTracedAndForcedRays) {
  const std::string deck = R"(
histories: 20000
geometry: {grid: {x: [-3, -1, 1, 3], y: [-3, -2, 0, 3], z: [0, 1, 2, 4]}, fill: water}
source: {type: divergent, energy: 150 keV, position: [0, 0, -50], direction: [0, 0, 1], size: [4, 4], distance: 50}
physics: {electrons: local}
variance_reduction: auto
tallies:
  primary: &face {type: detector, center: [0, 0, 9], normal: [0, 0, 1], size: [6, 6], pixels: [2, 2], only: primary}
  scatter: {<<: *face, only: scatter}
)";
  const Result painted = test::run_text(deck, {std::string("geometry.shapes=") + a_box});
  const Result solid = test::run_text(deck, {std::string("geometry.solids=") + a_box, "seed=2"});
  for (std::size_t i = 0; i < 2; ++i) expect_alike(painted.tallies[i], solid.tallies[i]);
}

TEST(Solids, AreRefusedWhereTheyAreInDoubt) {
  const auto refused = [](const std::string& solid, const char* words) {
    return test::refuses([&] { parse_deck(coated, "test.yaml", {"geometry.solids.1=" + solid}); },
                         words);
  };
  EXPECT_TRUE(refused("{type: sphere, center: [0, 0, 24], radius: 2, material: lead}",
                      "reaches outside the grid"));
  EXPECT_TRUE(
      refused("{type: sphere, center: [12, 0, 16], radius: 2, name: both}", "not one medium"));
  EXPECT_TRUE(refused("{type: copies, of: pin, at: [[0, 0, 0]]}", "there are no parts"));
  EXPECT_TRUE(
      refused("{type: slab, axis: z, from: 0, to: 1, turn: {axis: x, angle: 3}, material: lead}",
              "no centre"));
}

}  // namespace
}  // namespace clatter
