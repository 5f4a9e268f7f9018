// Bad decks get a message with the place, the cause and the cure.
#include "deck/decks.hpp"
#include "support/text.hpp"

namespace clatter {

using test::refuses_deck;

TEST(BadDecks, AMessageNamesFileLineKeyAndCure) {
  EXPECT_TRUE(
      test::refuses([] { parse_deck(replaced(test::small_deck, "energy", "enrgy"), "deck.yaml"); },
                    "deck.yaml:12: source.enrgy: unknown key; did you mean \"energy\"?"));
  EXPECT_TRUE(refuses_deck({"physics.raleigh=null"}, "--set physics.raleigh: unknown key"));
}

TEST(BadDecks, AScoringVolumeLeavesNoHoleInAMesh) {
  EXPECT_TRUE(
      refuses_deck({"geometry.shapes=null",
                    "geometry.solids=[{type: sphere, center: [0, 0, 1], radius: 0.2, name: probe}]",
                    "tallies.a={exclude_solids: true}"},
                   "has only a name"));
}

TEST(BadDecks, OneWrongValueIsRefused) {
  for (const auto& [change, words] : std::vector<std::pair<const char*, const char*>>{
           {"histories=null", "`histories` is missing"},
           {"histories=0", "from 1 to"},
           {"histories=1.5", "whole number"},
           {"histories=1e16", "to 1000000000000000"},
           {"batches=4", "not both"},
           {"stop={}", "add `relative_error"},
           {"stop={relative_error: 2}", "100% or more"},
           {"stop={time: 10}", "needs a unit"},
           {"stop={relative_error: 1%, tally: dosse}", "did you mean \"dose\""},
           {"scale={air_kerma: 1 mGy, at: [0, 9, 0]}", "in a photon beam"},
           {"materials.a={mass_fractions: {H: 11, O: 89}, density: 1}", "H: 11.2%"},
           {"materials.a={mass_fractions: {H: 0.1, O: 0.8}, density: 1}", "sum to 0.9"},
           {"materials.a={mass_fractions: {Xx: 1}, density: 1}", "not an element"},
           {"materials.a={formula: H2O, density: -1}", "above 0"},
           {"materials.a={formula: H2O, density: .nan}", "not a finite number"},
           {"materials={a: {base: b}, b: {base: a}}", "circle"},
           {"geometry.fill=watre", "did you mean \"water\""},
           {"geometry.grid.z=[0, 2, 1]", "rising order"},
           {"geometry.grid.z={from: 0, to: 1 keV, bins: 2}", "not a unit"},
           {"geometry.grid.z=[0, 0.0001, 100, 100.0001]", "single precision"},
           {"geometry.grid={x: &a {from: 0, to: 1, bins: 1e4}, y: *a, z: *a}", "past the limit"},
           {"geometry.shapes=[{type: sphere, center: [0, 0, 0], radius: 1}]", "add a `material`"},
           {"geometry.shapes=[{type: box, radius: 1}]", "it takes from and to"},
           {"geometry.surround={material: air, from: [0, 0, 0], to: [9, 9, 9]}",
            "must hold the grid"},
           {"geometry.boundary=periodic", "must start inside"},
           {"source.energy=60", "needs a unit"},
           {"source.energy=60 MeV", "out of range"},
           {"source.energy={spectrum: absent.csv}", "is not there"},
           {"source.energy={spectrum: .}", "not a plain file"},
           {"source.direction=[0, 0, 0]", "cannot be zero"},
           {"source.up=[0, 0, 2]", "along the normal"},
           {"source.distance=100", "not a key of type parallel"},
           {"source={type: brachi, model: 6711}", "did you mean \"brachy\""},
           {"source.weight=0", "nothing is emitted"},
           {"source.particle=positron", "use transport"},
           {"source.rotation={axis: z, angle: 9, views: 2}", "one fixed turn"},
           {"physics.photon_cutoff=0.5 keV", "out of range"},
           {"physics.photon_cutoff=60 keV", "not below the highest source energy"},
           {"physics.electron_step=2", "0.01 to 1"},
           {"physics.rayleigh=no", "true, false"},
           {"tallies.a/b={}", "without /"},
           {"tallies.a={score: count}", "cannot score count"},
           {"tallies.a={energy_bins: [0, 1 MeV]}", "use kerma or fluence"},
           {"tallies.a={score: energy, medium: air}", "use dose or kerma"},
           {"tallies.a={score: fluence, x: &a {from: 0, to: 1, bins: 65536}, y: *a, z: *a,"
            " energy_bins: {from: 0, to: 1 MeV, bins: 65536}}",
            "past the limit"},
           {"engine.vector_width=3", "1, 4, 8, 16"},
           {"histories", "KEY=VALUE"},
           {"source.size.2.x=1", "a list of 2"}}) {
    EXPECT_TRUE(refuses_deck({change}, words)) << change;
  }
}

TEST(BadDecks, APeriodicGridIsAnEndlessMedium) {
  const auto periodic = [](const char* change) {
    return test::Overrides{"geometry.boundary=periodic", "source.position=[0, 0, 0]", change};
  };
  EXPECT_EQ(test::deck_with(periodic("seed=2")).problem.geometry->boundary, Boundary::periodic);
  EXPECT_TRUE(refuses_deck(periodic("geometry.surround=air"), "remove `surround`"));
  EXPECT_TRUE(refuses_deck(periodic("geometry.fill=vacuum"), "for ever"));
  EXPECT_TRUE(refuses_deck(periodic("tallies.a={type: detector, center: [0, 0, 1], normal: [0, 0, "
                                    "1], size: [1, 1], pixels: [1, 1]}"),
                           "no place in a periodic grid"));
}

TEST(BadDecks, AVolumeSourceNeedsMass) {
  EXPECT_TRUE(refuses_deck({"geometry.fill=vacuum", "source={type: volume, energy: 1 MeV}"},
                           "only vacuum"));
  EXPECT_TRUE(
      refuses_deck({"source={type: volume, energy: 1 MeV, region: lead}"}, "no voxel is in"));
}

}  // namespace clatter
