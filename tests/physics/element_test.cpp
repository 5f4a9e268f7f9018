#include "physics/element.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "physics/kinematics.hpp"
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
