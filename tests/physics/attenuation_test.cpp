#include "physics/photons/attenuation.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "common/files.hpp"
#include "physics/references.hpp"
#include "support/embedded.hpp"
#include "support/files.hpp"

namespace clatter {

TEST(Attenuation, AgreesWithNist) {
  for (const std::string name : {"water", "air", "aluminium", "lead", "bone"}) {
    Material material = test::named(name);
    if (name == "bone") {  // NIST tabulates the bone of ICRU Report 44
      material.constituents = {{1, 0.034},  {6, 0.155},  {7, 0.042},  {8, 0.435}, {11, 0.001},
                               {12, 0.002}, {15, 0.103}, {16, 0.003}, {20, 0.225}};
    }
    const auto rows = test::numeric_rows(embedded_file("validation/nist/photons-" + name + ".csv"));
    ASSERT_GT(rows.size(), 30);
    std::vector<double> energies;
    for (const auto& row : rows) energies.push_back(row[0]);
    const std::vector<double> absorption = mass_energy_absorption(material, energies);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const double energy = energies[i];
      const bool near_edge = std::ranges::any_of(absorption_edges(material), [&](double edge) {
        return std::abs(energy / edge - 1) < 0.15;
      });
      const double tolerance = near_edge || energy < 0.01 ? 0.03 : 0.01;
      EXPECT_NEAR(mass_attenuation(material, energy).total() / rows[i][1], 1, tolerance)
          << name << " at " << energy;
      EXPECT_NEAR(absorption[i] / rows[i][2], 1, tolerance) << name << " at " << energy;
    }
  }
}

TEST(Attenuation, PairProductionAgreesWithXcomFromItsThresholdUp) {
  for (const std::string name : {"water", "lead"}) {
    const auto path = test::outside_path("reference/nist/xcom_" + name + ".csv");
    if (!std::filesystem::exists(path)) GTEST_SKIP() << "no " << path;
    for (const auto& row : test::numeric_rows(read_file(path))) {
      if (row[0] > 50) continue;
      const MassAttenuation ours = mass_attenuation(test::named(name), row[0]);
      EXPECT_NEAR(ours.pair, row[4], 0.01 * row[4] + 1e-9) << name << " at " << row[0];
      EXPECT_NEAR(ours.triplet, row[5], 0.01 * row[5] + 1e-9) << name << " at " << row[0];
    }
  }
}

TEST(Attenuation, VacuumHasNone) {
  EXPECT_EQ(mass_attenuation(test::named("vacuum"), 1).total(), 0);
  EXPECT_EQ(mass_energy_absorption(test::named("vacuum"), std::vector{1.0}), std::vector{0.0});
}

}  // namespace clatter
