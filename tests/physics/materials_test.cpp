#include "physics/materials.hpp"

#include <gtest/gtest.h>

#include <set>

#include "physics/references.hpp"
#include "support/errors.hpp"

namespace clatter {

TEST(Materials, NamesAreReadAsPeopleTypeThem) {
  for (const char* name : {"Al", "AL", "aluminum", " Aluminium "}) {
    EXPECT_EQ(test::named(name).name, "aluminium");
  }
  for (const char* name : {"soft tissue", "Soft_Tissue", "soft-tissue", "Tissue, Soft (ICRP)"}) {
    EXPECT_EQ(test::named(name).name, "tissue soft icrp");
  }
  EXPECT_TRUE(test::named("vacuum").constituents.empty());
  EXPECT_FALSE(builtin_material("kryptonite"));
  EXPECT_FALSE(builtin_material(""));
  EXPECT_EQ(atomic_number_of("fm"), 100);
  EXPECT_FALSE(atomic_number_of("water"));
}

TEST(Materials, NoTwoNamesAreAlike) {
  std::set<std::string> keys;
  for (const std::string& name : builtin_material_names()) {
    EXPECT_TRUE(keys.insert(material_key(name)).second) << name;
  }
}

TEST(Materials, FormulasGiveNistsMassFractions) {
  const std::pair<const char*, const char*> cases[] = {
      {"H2O", "water"},         {"H₂O", "water"},           {"[CH2C(CH3)(COOCH3)]100", "pmma"},
      {"CaSO4*2H2O", "gypsum"}, {"CaSO4 · 2H2O", "gypsum"}, {"Bi4(GeO4)3", "bgo"},
      {"Al0.4O0.6", "alumina"}};
  for (const auto& [formula, name] : cases) {
    const std::vector<Constituent> ours = formula_constituents(formula);
    const std::vector<Constituent> nist = test::named(name).constituents;
    ASSERT_EQ(ours.size(), nist.size()) << formula;
    for (std::size_t i = 0; i < ours.size(); ++i) {
      EXPECT_EQ(ours[i].atomic_number, nist[i].atomic_number) << formula;
      EXPECT_NEAR(ours[i].mass_fraction, nist[i].mass_fraction, 1e-4) << formula;
    }
  }
}

TEST(Materials, BadFormulasAreRefused) {
  for (const char* formula : {"", "h2o", "H20x", "C02", "Xx2", "Ca(OH", "CaOH)2", "(H]", "()", "H0",
                              "H1.2.3", "H2O*", "H-2"}) {
    EXPECT_THROW(formula_constituents(formula), InputError) << formula;
  }
  EXPECT_THROW(formula_constituents(std::string(100000, '(')), InputError);
}

TEST(Materials, NormalizingSortsMergesAndThenChangesNothing) {
  const auto once = normalized_constituents({{8, 1}, {1, 2}, {6, 0}, {8, 4}});
  EXPECT_EQ(once, (std::vector<Constituent>{{1, 2.0 / 7}, {8, 5.0 / 7}}));
  EXPECT_EQ(normalized_constituents(once), once);
  EXPECT_THROW(normalized_constituents({{1, -1}, {8, 2}}), InputError);
  EXPECT_THROW(normalized_constituents({{1, 0}}), InputError);
}

TEST(Materials, AKnownCompositionGetsItsPublishedExcitationEnergy) {
  EXPECT_DOUBLE_EQ(mean_excitation_energy(formula_constituents("H2O"), 0.92), 75e-6);
  EXPECT_DOUBLE_EQ(mean_excitation_energy(formula_constituents("H2O"), 8e-4), 71.6e-6);
  EXPECT_DOUBLE_EQ(mean_excitation_energy(formula_constituents("Pb"), 5), 823e-6);
}

// ESTAR's values for these come from additivity too. A trace of helium hides the match.
TEST(Materials, AdditivityFollowsIcru37) {
  for (const char* name :
       {"caesium iodide", "calcium carbonate", "barium fluoride", "pvc", "glucose"}) {
    Material material = test::named(name);
    material.constituents.push_back({2, 1e-9});
    EXPECT_NEAR(mean_excitation_energy(material.constituents, material.density),
                material.mean_excitation, 0.1e-6)
        << name;
  }
}

}  // namespace clatter
