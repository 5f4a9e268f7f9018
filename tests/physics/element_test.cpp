#include "physics/element.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "physics/electrons/kinematics.hpp"
#include "physics/references.hpp"

namespace clatter {

TEST(Curve, FollowsPowerLawsAndKeepsEdges) {
  const Curve curve = along_power_laws({{1, 2, 2, 4}, {8, 1, 16, 4}}, 1e-4);
  EXPECT_EQ(curve(0.99), 0);
  EXPECT_NEAR(curve(1.3) * std::pow(1.3, 3), 8, 8e-4);
  EXPECT_NEAR(curve(2 - 1e-9), 1, 1e-6);
  EXPECT_EQ(curve(2), 16);
  EXPECT_EQ(curve(5), 4);
}

TEST(Elements, AllObeyTheSumRules) {
  for (int z = 1; z <= heaviest_element; ++z) {
    const Element& atom = element(z);
    SCOPED_TRACE(atom.name);
    EXPECT_NEAR(atom.form_factor(0), z, 1e-3 * z);
    EXPECT_EQ(atom.scattering_function(0), 0);
    EXPECT_NEAR(atom.scattering_function(200), z, 1e-3 * z);
    double in_profiles = 0;
    for (const ComptonShell& shell : atom.compton_shells) in_profiles += shell.electrons;
    EXPECT_EQ(in_profiles, z);
    double in_oscillators = 0;
    for (const Oscillator& shell : atom.oscillators) in_oscillators += shell.electrons;
    EXPECT_EQ(in_oscillators, z);
    EXPECT_EQ(atom.pair(1.02), 0);
    EXPECT_EQ(atom.triplet(2.04), 0);
  }
}

// Each subshell from 4d on, with 2 j + 1 and the atoms that have it in their ground state.
TEST(Elements, NoComptonShellHoldsMoreThanItHasRoomFor) {
  for (int z = 36; z <= heaviest_element; ++z) {
    std::vector<int> room{2, 2, 2, 4, 2, 2, 4, 4, 6, 2, 2, 4};  // krypton
    const bool has_5d = z == 57 || z == 58 || z == 64 || z >= 71;
    const bool has_6d = (z >= 89 && z <= 93) || z == 96;
    for (const auto& [electrons, present] : {std::pair{4, z >= 39},
                                             {6, z >= 42},
                                             {6, z >= 58},
                                             {8, z >= 63},
                                             {2, z >= 37 && z != 46},
                                             {2, z >= 49},
                                             {4, z >= 51},
                                             {4, has_5d},
                                             {6, z >= 75},
                                             {6, z >= 91},
                                             {8, z >= 95},
                                             {2, z >= 55},
                                             {2, z >= 81},
                                             {4, z >= 83},
                                             {4, has_6d},
                                             {2, z >= 87}}) {
      if (present) room.push_back(electrons);
    }
    const std::vector<ComptonShell>& shells = element(z).compton_shells;
    ASSERT_EQ(shells.size(), room.size()) << z;
    for (std::size_t i = 0; i < room.size(); ++i) EXPECT_LE(shells[i].electrons, room[i]) << z;
  }
}

TEST(Elements, ComptonShellsGoWithTheirOwnProfiles) {
  std::vector<double> lead;
  for (std::size_t i = 14; i < 19; ++i) lead.push_back(element(82).compton_shells[i].electrons);
  EXPECT_EQ(lead, (std::vector<double>{6, 8, 2, 2, 4}));  // 4f, 5s and 5p

  // Praseodymium's 4f is bound more loosely than its 5s, yet its electrons are far faster.
  const ComptonShell& f = element(59).compton_shells[14];
  const ComptonShell& s = element(59).compton_shells[15];
  EXPECT_EQ(f.electrons, 3);
  EXPECT_LT(f.binding_energy, s.binding_energy / 2);
  EXPECT_LT(f.profile(0), s.profile(0) / 3);
}

TEST(Elements, ShellsOpenAtTheirEdgesAndStayWithinTheTotal) {
  for (int z = 1; z <= heaviest_element; ++z) {
    const Element& atom = element(z);
    SCOPED_TRACE(atom.name);
    for (const InnerShell& shell : atom.inner_shells) {
      const double edge = shell.binding_energy;
      if (edge < lowest_energy) continue;
      const double jump = atom.photoelectric(edge) - atom.photoelectric(edge * (1 - 1e-12));
      EXPECT_NEAR(jump / shell.photoelectric(edge), 1, 0.01);
      for (const Transition& line : shell.transitions) EXPECT_LT(line.photon_energy, edge);
    }
    for (const double energy : log_spaced(lowest_energy, highest_energy, 50)) {
      double inner = 0;
      for (const InnerShell& shell : atom.inner_shells) inner += shell.photoelectric(energy);
      EXPECT_LT(inner, 1.01 * atom.photoelectric(energy)) << energy;
    }
  }
}

TEST(Elements, HydrogenHasItsExactFormFactorAndProfile) {
  const Element& hydrogen = element(1);
  for (const double p : {0.0, 0.03, 0.25, 0.9, 2.2, 3.5}) {  // in atomic units
    const double profile = 8 / (3 * std::numbers::pi * std::pow(1 + p * p, 3));
    EXPECT_NEAR(hydrogen.compton_shells[0].profile(p * fine_structure) * fine_structure / profile,
                1, 0.01);
    EXPECT_NEAR(hydrogen.form_factor(p * fine_structure) * std::pow(1 + p * p / 4, 2), 1, 0.01);
  }
}

TEST(Elements, TheScatteringFunctionGivesTheIncoherentCrossSection) {
  for (const int z : {1, 8, 20, 82}) {
    for (const double energy : {0.002, 0.03, 1.0}) {
      const double k = energy / electron_mass;
      const auto spectrum = [&](double t) {
        const double kept = 1 / (1 + k * t);
        const double q = k * std::sqrt(2 * t);
        return kept * kept * (kept + 1 / kept - t * (2 - t)) * element(z).scattering_function(q);
      };
      EXPECT_NEAR(
          rutherford_area / 2 * test::integral(spectrum, 1e-8, 2) / element(z).incoherent(energy),
          1, 0.01)
          << z << " at " << energy;
    }
  }
}

}  // namespace clatter
