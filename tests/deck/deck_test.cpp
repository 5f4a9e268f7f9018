// What decks mean.
#include <fmt/format.h>

#include "common/files.hpp"
#include "deck/decks.hpp"
#include "io/deck/resolved.hpp"
#include "model/geometry/mass.hpp"

namespace clatter {

using test::deck_with;

TEST(Decks, EveryExampleIsReadWithoutAWarning) {
  int count = 0;
  for (const auto& file : std::filesystem::directory_iterator(test::source_path("inputs"))) {
    if (file.path().extension() != ".yaml") continue;
    EXPECT_EQ(read_deck(file).warnings, std::vector<std::string>{});
    ++count;
  }
  EXPECT_GE(count, 9);
}

TEST(Decks, DefaultsAreAsDocumented) {
  const Deck deck = deck_with({"batch_size=null"});
  EXPECT_EQ(deck.settings.first_batch_size(), 100000 / 32);
  EXPECT_EQ(deck.output, "deck.h5");
  EXPECT_EQ(deck.settings.seed, 1U);
  ASSERT_EQ(deck.problem.tallies.size(), 1U);
  EXPECT_EQ(deck.problem.tallies[0].score, Score::dose);
  EXPECT_EQ(std::get<Mesh>(deck.problem.tallies[0].places).grid, deck.problem.geometry->grid);
  EXPECT_EQ(deck_with({"batch_size=null", "histories=1e12"}).settings.first_batch_size(),
            max_batch_size);
}

TEST(Decks, ScalarsFollowYaml12) {
  const Deck deck =
      deck_with({"title=No", "seed=010", "histories='1e6'",
                 "materials.y={mass_fractions: {N: 1}, density: '1'}", "geometry.fill=y"});
  EXPECT_EQ(deck.title, "No");
  EXPECT_EQ(deck.settings.seed, 10U);
  EXPECT_EQ(deck.settings.histories, 1'000'000U);
  EXPECT_EQ(deck.problem.geometry->materials[0].constituents[0].atomic_number, 7);
}

TEST(Decks, ABaseSharesItsTablesAndRegionsMergeByName) {
  const Geometry geometry =
      *deck_with({"materials={foam: {base: Water, density: 250 kg/m3}}",
                  "geometry.shapes=[{type: slab, axis: z, from: 0, to: 2, material: FOAM},"
                  "{type: slab, axis: z, from: 2, to: 4, material: aluminum},"
                  "{type: slab, axis: z, from: 4, to: 6, material: Al},"
                  "{type: box, from: [0, -5, 0], to: [5, 5, 10], name: half}]"})
           .problem.geometry;
  EXPECT_EQ(geometry.materials.size(), 2U);
  EXPECT_EQ(geometry.regions, (std::vector<std::string>{"water", "foam", "aluminium", "half"}));
  const std::vector<double> masses = region_sizes(geometry).masses;
  EXPECT_DOUBLE_EQ(masses[1], 25);
  EXPECT_DOUBLE_EQ(masses[3], 200 + 25 + 200 * 2.6989);
}

TEST(Decks, TheirOwnMaterialsOverrideBuiltInOnes) {
  const Deck deck = deck_with({"materials.WATER={base: water, density: 0.998}"});
  EXPECT_EQ(deck.problem.geometry->palette[0].density, 0.998);
}

TEST(Decks, HoldOverAThousandMaterials) {
  std::string materials = "materials={";
  std::string shapes = "geometry.shapes=[";
  for (int i = 0; i < 1200; ++i) {
    materials += fmt::format("m{0}: {{formula: C{1}H2, density: 1.{0:04}}},", i, i + 1);
    shapes += fmt::format("{{type: slab, axis: z, from: {}, to: {}, material: m{}}},", i, i + 1, i);
  }
  const Geometry geometry =
      *deck_with({materials + "}", shapes + "]", "geometry.grid.z={from: 0, to: 1200, bins: 1200}"})
           .problem.geometry;
  EXPECT_EQ(geometry.materials.size(), 1200U);
  EXPECT_EQ(geometry.palette[geometry.voxels.back()].density, 1.1199);
}

TEST(Decks, RectanglesTurnByUp) {
  const auto field = [](const char* direction, const char* up) {
    const Deck deck =
        deck_with({"source.size=[2, 4]", fmt::format("source.direction={}", direction),
                   fmt::format("source.up={}", up)});
    return std::get<Parallel>(deck.problem.sources[0].emitter).field;
  };
  EXPECT_EQ(field("[0, 0, 7]", "null").u, (Vector{1, 0, 0}));
  EXPECT_EQ(field("[0, 0, 7]", "null").v, (Vector{0, 2, 0}));
  EXPECT_EQ(field("[1, 0, 0]", "null").u, (Vector{0, 1, 0}));
  EXPECT_EQ(field("[1, 0, 0]", "null").v, (Vector{0, 0, 2}));
  EXPECT_EQ(field("[0, 0, 1]", "[1, 0, 1]").v, (Vector{2, 0, 0}));
}

TEST(Decks, SourcesAreWeightedTurnedAndEnclosed) {
  const Problem problem =
      deck_with({"geometry.surround=air",
                 "source=[{energy: {lines: [[2 MeV, 3], [1 MeV, 1]]}, type: pencil, position: [0, "
                 "-30, 5],"
                 " direction: [0, 1, 0], rotation: {axis: z, angle: 90}, weight: 3},"
                 "{energy: 1 MeV, type: volume, region: Water}, {energy: 1 MeV, type: volume, "
                 "weight: 0}]"})
          .problem;
  ASSERT_EQ(problem.sources.size(), 3U);
  const Source& pencil = problem.sources[0];
  EXPECT_EQ(pencil.weight, 0.75);
  EXPECT_EQ(pencil.spectrum[0].weight, 0.25);
  EXPECT_EQ(std::get<Pencil>(pencil.emitter).direction, (Vector{-1, 0, 0}));
  EXPECT_FALSE(pencil.rotation);
  EXPECT_EQ(std::get<Volume>(problem.sources[1].emitter).region, 0U);
  EXPECT_EQ(world_box(problem), (Box{{-6, -6, -1}, {31, 6, 11}}));
}

TEST(Decks, AirKermaScalesWithTheFieldsArea) {
  const auto particles = [](const char* size) {
    return deck_with({"scale={air_kerma: 1 mGy, at: [0, 0, 0]}", size}).settings.scale.value_or(0);
  };
  EXPECT_NEAR(particles("source.size=[10, 10]") / particles("source.size=[5, 5]"), 4, 1e-12);
}

TEST(Decks, PathsStartFromTheDeckOrFromTheCurrentFolder) {
  const test::Scratch folder;
  std::filesystem::create_directory(folder / "d\u00E9j\u00E0 vu");
  folder.write("d\u00E9j\u00E0 vu/my beam.csv", "keV,weight\n0.5,1\n60,3\n");
  const auto path = folder.write(
      "d\u00E9j\u00E0 vu/a.yaml",
      "histories: 1\noutput: a.h5\ngeometry: {grid: {x: [0, 1], y: [0, 1], z: [0, 1]}, fill: air}\n"
      "source: {type: volume, energy: {spectrum: my beam.csv, values: lines}}");
  const Deck deck = read_deck(path);
  EXPECT_TRUE(std::filesystem::equivalent(deck.output.parent_path(), path.parent_path()));
  EXPECT_EQ(deck.problem.sources[0].spectrum.size(), 1U);
  EXPECT_NE(deck.warnings.at(0).find("25% of the spectrum lies under 1 keV"), std::string::npos);
  EXPECT_EQ(read_deck(path, {"output=b.h5"}).output, std::filesystem::current_path() / "b.h5");
}

TEST(Decks, WarnOfWhatCannotMeanWhatItSays) {
  const std::string detector =
      "tallies.d={type: detector, center: [0, 0, 30], normal: [0, 0, 1], size: [9, 9], pixels: [2, "
      "2]}";
  EXPECT_EQ(deck_with({detector}).warnings, std::vector<std::string>{});
  for (const auto& [changes, words] : std::vector<std::pair<test::Overrides, std::string>>{
           {{detector, "source.rotation={axis: y}"}, "tallies.d: the source turns"},
           {{detector, "tallies.d.normal=[0, 0, -1]"}, "tallies.d.normal: this points back"},
           {{detector, "geometry.surround=air"}, "tallies.d.center: this lies beyond the surround"},
           {{"geometry.shapes=[{type: slab, axis: z, from: 0.9975, to: 1.0025, material: lead}]"},
            "400 times its volume"},
           {{"source.energy={lines: [[8 keV, 1], [60 keV, 3]]}", "physics.photon_cutoff=10 keV"},
            "photon_cutoff: 25% of the source"},
           {{"stop.relative_error=1%", "batch_size=10000"}, "this run has 10"}}) {
    const std::vector<std::string> warnings = deck_with(changes).warnings;
    ASSERT_EQ(warnings.size(), 1U) << words;
    EXPECT_NE(warnings[0].find(words), std::string::npos) << warnings[0];
  }
}

TEST(Decks, AChangedOneSharesItsGeometry) {
  const Deck first = deck_with({});
  const Deck second = changed_deck(first, parse_overrides({"source.energy=1 MeV", "seed=4"}));
  EXPECT_EQ(second.problem.geometry, first.problem.geometry);
  EXPECT_EQ(resolved_deck(second, 1, 1),
            resolved_deck(deck_with({"source.energy=1 MeV", "seed=4"}), 1, 1));
  EXPECT_TRUE(test::refuses([&] { changed_deck(first, parse_overrides({"geometry.fill=air"})); },
                            "load another"));
}

TEST(Decks, SayOnceThatTheLinacIsGeneric) {
  const std::string beam =
      "{energy: {mode: 6X}, type: pencil, position: [0, 0, 0], direction: [0, 0, 1]}";
  const auto names_it = [](const std::string& note) {
    return note.find("generic") != std::string::npos;
  };
  EXPECT_EQ(
      std::ranges::count_if(deck_with({fmt::format("source=[{0}, {0}]", beam)}).notes, names_it),
      1);
}

TEST(Decks, WarnOfWhatDoesNothing) {
  for (const auto& [change, words] :
       {std::pair{"source.direction=[0, 0, -1]", "the beam misses the grid"},
        {"geometry.shapes=[{type: sphere, center: [0, 0, 0], radius: 0.1, material: lead}]",
         "paints nothing"},
        {"tallies.far={z: [20, 30]}", "all of the mesh lies outside"},
        {"batch_size=1e6", "no uncertainties"}}) {
    const std::vector<std::string> warnings = deck_with({change}).warnings;
    ASSERT_EQ(warnings.size(), 1U) << change;
    EXPECT_NE(warnings[0].find(words), std::string::npos) << warnings[0];
  }
}

}  // namespace clatter
