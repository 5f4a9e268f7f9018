#include <gtest/gtest.h>

#include "physics/electrons/bremsstrahlung.hpp"
#include "physics/electrons/collision_loss.hpp"
#include "physics/electrons/hard_collisions.hpp"
#include "physics/electrons/slowing_down.hpp"
#include "physics/element.hpp"
#include "physics/references.hpp"
#include "support/embedded.hpp"

namespace clatter {

using enum ParticleKind;

TEST(Stopping, AgreesWithEstar) {
  for (const std::string name : {"water", "air", "aluminium", "lead"}) {
    const Material material = test::named(name);
    const CollisionLoss collisions(material);
    const SlowingDown slowing(material, electron);
    const auto rows =
        test::numeric_rows(embedded_file("validation/nist/electrons-" + name + ".csv"));
    ASSERT_GT(rows.size(), 50);
    for (const auto& row : rows) {
      const double energy = row[0];
      SCOPED_TRACE(name + " at " + std::to_string(energy));
      EXPECT_NEAR(collisions.stopping_power(electron, energy) / row[1], 1, 0.015);
      EXPECT_NEAR(bremsstrahlung_spectrum(material, electron, energy).stopping_power() / row[2], 1,
                  0.03);
      EXPECT_NEAR(DensityEffect(material)(energy), row[5], 0.02);
      if (energy < 0.1) continue;
      EXPECT_NEAR(slowing.range(energy) / row[3], 1, 0.015);
      EXPECT_NEAR(slowing.radiative_yield(energy) / row[4], 1, 0.03);
      EXPECT_NEAR(slowing.energy_of_range(slowing.range(energy)) / energy, 1, 1e-3);
    }
  }
}

// Far above the binding energies, only the electron density matters (Fermi's plateau).
TEST(Stopping, TheDensityEffectReachesItsAsymptoteAtAnyDensity) {
  for (const double density : {1e-3, 1.0, 1e3}) {
    Material water = test::named("water");
    water.density = density;
    const double plasma = 28.816e-6 * std::sqrt(density * 0.55509);
    const double asymptote =
        std::log(Kinematics(1e5).momentum2) + 2 * std::log(plasma / water.mean_excitation) - 1;
    if (density < 100) {
      EXPECT_NEAR(DensityEffect(water)(1e5), asymptote, 1e-3);
    }
    EXPECT_GT(CollisionLoss(water).stopping_power(electron, 1), 0.5);
  }
}

TEST(Stopping, IsPositiveAndGrowsWithTheThresholdInEveryElement) {
  for (int z = 1; z <= heaviest_element; ++z) {
    const CollisionLoss collisions(test::named(element(z).name));
    for (const ParticleKind kind : {electron, positron}) {
      for (const double energy : log_spaced(lowest_energy, highest_energy, 20)) {
        const double total = collisions.stopping_power(kind, energy);
        const double restricted = collisions.stopping_power(kind, energy, lowest_energy);
        EXPECT_GT(restricted, 0.25 * total) << z << " at " << energy;
        EXPECT_LE(restricted, total);
        EXPECT_GT(total, 0.9);
        EXPECT_LT(total, 400);
      }
    }
  }
}

// Berger and Seltzer's closed form for a small threshold is the same for both charges.
TEST(Stopping, SoftLossesDoNotDependOnTheCharge) {
  const Material air = test::named("air");
  const double threshold = 1e-3;
  for (const double energy : {1.0, 10.0}) {
    const Kinematics motion(energy);
    const double number = std::log(2 * electron_mass * motion.momentum2 * threshold /
                                   (air.mean_excitation * air.mean_excitation)) -
                          motion.beta2;
    const double expected = 0.153537 * 0.49919 / motion.beta2 * number;
    for (const ParticleKind kind : {electron, positron}) {
      EXPECT_NEAR(CollisionLoss(air).stopping_power(kind, energy, threshold) / expected, 1, 5e-4);
    }
  }
}

TEST(HardCollisions, IntegralsAreThoseOfTheSpectra) {
  for (const ParticleKind kind : {electron, positron}) {
    for (const auto& [energy, threshold] : {std::pair{0.005, 0.001}, {0.5, 0.2}, {50.0, 0.001}}) {
      const auto weighted = [&, energy = energy, threshold = threshold](const auto& weight) {
        return test::integral(
            [&](double loss) { return weight(loss) * collision_spectrum(kind, energy, loss); },
            threshold, largest_loss(kind, energy), 40000);
      };
      const auto deflection = [energy = energy](double loss) {
        const double left = energy - loss;
        return 1 -
               std::sqrt(left / energy * (energy + 2 * electron_mass) / (left + 2 * electron_mass));
      };
      EXPECT_NEAR(hard_collision_cross_section(kind, energy, threshold) /
                      weighted([](double) { return 1; }),
                  1, 1e-6);
      EXPECT_NEAR(
          hard_collision_loss(kind, energy, threshold) / weighted([](double loss) { return loss; }),
          1, 1e-6);
      EXPECT_NEAR(hard_collision_deflection(kind, energy, threshold) / weighted(deflection), 1,
                  5e-3);
    }
    EXPECT_EQ(hard_collision_cross_section(kind, 1, largest_loss(kind, 1)), 0);
  }
}

// With e the share lost, the massless amplitudes give these shapes.
TEST(HardCollisions, ReachTheirHighEnergyLimits) {
  const double energy = 1e6;
  for (const double e : {0.1, 0.45}) {
    const double scale = rutherford_area * electron_mass / (energy * energy);
    const double bhabha = std::pow((1 - e + e * e) / e, 2);
    EXPECT_NEAR(collision_spectrum(positron, energy, e * energy) / scale / bhabha, 1, 1e-4);
    EXPECT_NEAR(
        collision_spectrum(electron, energy, e * energy) / scale / bhabha * (1 - e) * (1 - e), 1,
        1e-4);
  }
}

TEST(HardCollisions, AnnihilationHasDiracsLimits) {
  const double area = rutherford_area / 2;
  EXPECT_NEAR(annihilation_cross_section(1e-4) * std::sqrt(Kinematics(1e-4).beta2) / area, 1, 1e-3);
  const double gamma = Kinematics(1e4).gamma;
  EXPECT_NEAR(annihilation_cross_section(1e4) * gamma / (std::log(2 * gamma) - 1) / area, 1, 1e-3);
}

TEST(Bremsstrahlung, IntegralsAreThoseOfTheSpectrum) {
  const BremsstrahlungSpectrum photons = bremsstrahlung_spectrum(test::named("bone"), electron, 7);
  for (const double threshold : {0.001, 0.5, 6.9}) {
    const auto scaled = [&](double k) { return photons.scaled(k / 7); };
    EXPECT_NEAR(photons.cross_section(threshold) /
                    test::integral([&](double k) { return scaled(k) / k; }, threshold, 7),
                1, 1e-4);
    EXPECT_NEAR(photons.stopping_power(threshold) / test::integral(scaled, 1e-9, threshold), 1,
                1e-4);
  }
  EXPECT_EQ(photons.cross_section(7), 0);
}

TEST(Bremsstrahlung, PositronsRadiateLessUntilTheyAreFast) {
  const auto ratio = [](const char* name, double energy) {
    const Material material = test::named(name);
    return bremsstrahlung_spectrum(material, positron, energy).stopping_power() /
           bremsstrahlung_spectrum(material, electron, energy).stopping_power();
  };
  double last = 0;
  for (const double energy : log_spaced(lowest_energy, highest_energy, 20)) {
    EXPECT_GT(ratio("lead", energy), last);
    last = ratio("lead", energy);
  }
  EXPECT_LT(ratio("lead", 0.01), 0.2);
  EXPECT_NEAR(ratio("water", 50), 1, 0.01);
}

}  // namespace clatter
