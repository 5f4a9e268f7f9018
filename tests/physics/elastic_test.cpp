#include "physics/electrons/elastic.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "physics/curve.hpp"
#include "physics/electrons/goudsmit_saunderson.hpp"
#include "physics/electrons/hard_collisions.hpp"
#include "physics/references.hpp"

namespace clatter {
namespace {

using enum ParticleKind;

constexpr double no_hard_collisions = 1e3;

double energy_at_speed(double beta) { return electron_mass * (1 / std::sqrt(1 - beta * beta) - 1); }

/// The quantiles at the midpoints of a fine grid in log odds, and the probability of each.
struct Deflections {
  std::vector<double> t;
  std::vector<double> weights;

  Deflections(const ElasticScattering& scattering, double path) {
    const auto probability = [](double i) { return 1 / (1 + std::exp(16 - 0.016 * i)); };
    std::vector<double> probabilities;
    for (int i = 0; i < 2000; ++i) {
      probabilities.push_back(probability(i + 0.5));
      weights.push_back(probability(i + 1) - probability(i));
    }
    t = deflection_quantiles(scattering, path, probabilities);
  }

  [[nodiscard]] double mean(const std::function<double(double)>& f) const {
    double sum = 0;
    for (std::size_t i = 0; i < t.size(); ++i) sum += weights[i] * f(t[i]);
    return sum;
  }
};

/// Follows each collision, drawn from the continuous formula by rejection.
std::vector<double> simulated_deflections(int z, double energy, double path, int count) {
  const Material material = test::named(builtin_materials()[z].name);
  const Kinematics motion(energy);
  const double eta = screening_parameter(z, energy);
  Curve mott;
  for (int i = 0; i <= 200; ++i) {
    mott.x.push_back(2 * std::pow(i / 200.0, 2));
    mott.y.push_back(mott_ratio(z, electron, energy, mott.x.back()));
  }
  const double bound = std::ranges::max(mott.y);
  const double rutherford = electrons_per_gram(material) * (z + 1) * rutherford_area /
                            (motion.momentum2 * motion.beta2 * 2 * eta * (1 + eta));
  std::mt19937_64 random(z);
  const auto uniform = [&] { return std::ldexp(random() >> 11, -53); };
  std::poisson_distribution<int> candidates(bound * rutherford * path);
  std::vector<double> deflections(count);
  for (double& total : deflections) {
    for (int left = candidates(random); left > 0; --left) {
      const double u = uniform();
      const double t = 2 * eta * u / (1 - u + eta);
      if (bound * uniform() > mott(t)) continue;
      const double sines = std::sqrt(std::abs(total * (2 - total) * t * (2 - t)));
      total += t - total * t + sines * std::cos(std::numbers::pi * uniform());
    }
  }
  return deflections;
}

}  // namespace

TEST(Mott, BecomesMcKinleyAndFeshbachsFormulaInLightElements) {
  for (const auto& [kind, sign] : {std::pair{electron, 1}, {positron, -1}}) {
    for (const double beta : {0.43, 0.8, 0.99}) {
      for (const double s : {0.01, 0.11, 0.5, 0.83, 1.0}) {
        const double second_order = std::numbers::pi * 3 * fine_structure * beta * s * (1 - s);
        EXPECT_NEAR(mott_ratio(3, kind, energy_at_speed(beta), 2 * s * s),
                    1 - beta * beta * s * s + sign * second_order, 2e-3);
      }
    }
  }
}

// Values at 30, 60, ... 150 degrees of the published fit that Geant4's G4MottData.hh holds.
TEST(Mott, AgreesWithThePublishedFitForGold) {
  const std::pair<double, std::array<double, 5>> published[] = {
      {0.4, {1.010, 1.123, 1.392, 1.739, 2.025}},
      {0.7, {1.163, 1.556, 1.761, 1.678, 1.469}},
      {0.9, {1.297, 1.758, 1.849, 1.414, 0.788}}};
  for (const auto& [beta, ratios] : published) {
    for (int i = 0; i < 5; ++i) {
      const double t = 1 - std::cos((i + 1) * std::numbers::pi / 6);
      EXPECT_NEAR(mott_ratio(79, electron, energy_at_speed(beta), t) / ratios[i], 1, 0.02) << beta;
    }
  }
}

TEST(Elastic, TheTransportCrossSectionHasItsClosedFormInHydrogen) {
  const Material hydrogen = test::named("hydrogen");
  for (const double energy : {0.001, 0.1, 50.0}) {
    const Kinematics motion(energy);
    const double eta = screening_parameter(1, energy);
    const double scale =
        2 * electrons_per_gram(hydrogen) * rutherford_area / (motion.momentum2 * motion.beta2);
    const double logarithm = std::log1p(1 / eta) - 1 / (1 + eta) - motion.beta2 +
                             std::numbers::pi * fine_structure * std::sqrt(motion.beta2);
    const ElasticScattering ours =
        elastic_scattering(hydrogen, electron, energy, no_hard_collisions);
    EXPECT_NEAR(ours.transport / (scale * logarithm), 1, 1e-3);
    EXPECT_NEAR(ours.total * 2 * eta * (1 + eta) / scale, 1, 1e-3);
  }
}

TEST(Elastic, HardCollisionsAreNotCountedTwice) {
  const Material water = test::named("water");
  for (const ParticleKind kind : {electron, positron}) {
    const double hard = electrons_per_gram(water) * hard_collision_deflection(kind, 10, 0.01);
    EXPECT_NEAR((elastic_scattering(water, kind, 10, 0.01).transport + hard) /
                    elastic_scattering(water, kind, 10, no_hard_collisions).transport,
                1, 1e-9);
  }
}

TEST(Elastic, AtomicElectronsCountInFullAtSmallAnglesAndNotBeyondTheirReach) {
  const Material beryllium = test::named("beryllium");
  const ElasticScattering whole = elastic_scattering(beryllium, electron, 13, no_hard_collisions);
  const ElasticScattering soft = elastic_scattering(beryllium, electron, 13, 0.1);
  const auto after_losing = [](double loss) {
    return 1 - std::sqrt((13 - loss) * (13 + 2 * electron_mass) /
                         (13 * (13 - loss + 2 * electron_mass)));
  };
  for (int i = 0; i < DeflectionCells::count; ++i) {
    const double t = DeflectionCells::t_at(i + 0.5);
    const bool is_soft = t < after_losing(0.1);
    if (!is_soft && t < after_losing(6.5)) continue;
    EXPECT_NEAR(soft.cells[i] / whole.cells[i], is_soft ? 1 : 4.0 / 5, 1e-9) << t;
  }
}

TEST(GoudsmitSaunderson, HasTheLegendreMomentsOfTheTheory) {
  for (const char* name : {"hydrogen", "water", "lead"}) {
    for (const double energy : log_spaced(lowest_energy, highest_energy, 9)) {
      const ParticleKind kind = energy < 1 ? electron : positron;
      const ElasticScattering single = elastic_scattering(test::named(name), kind, energy, 0.01);
      for (const double thickness : {0.002, 0.02, 0.2, 2.0}) {
        SCOPED_TRACE(testing::Message() << name << ", " << energy << " MeV, " << thickness);
        const double path = thickness / single.transport;
        const Deflections multiple(single, path);
        EXPECT_TRUE(std::ranges::is_sorted(multiple.t));
        for (const unsigned order : {1, 2, 8}) {
          const auto deficit = [&](double t) { return 1 - std::legendre(order, 1 - t); };
          double rate = 0;
          for (int i = 0; i < DeflectionCells::count; ++i) {
            rate += single.cells[i] * deficit(DeflectionCells::t_at(i + 0.5));
          }
          EXPECT_NEAR(multiple.mean(deficit) / -std::expm1(-rate * path), 1, 3e-3) << order;
        }
      }
    }
  }
}

TEST(GoudsmitSaunderson, AgreesWithFollowingEachCollision) {
  const std::vector<double> probabilities{0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99, 0.999};
  constexpr int count = 30000;
  for (const auto& [z, energy, collisions] :
       {std::tuple{82, 0.02, 0.7}, {6, 0.05, 4.0}, {82, 1.0, 15.0}, {13, 1.0, 100.0}}) {
    const ElasticScattering single = elastic_scattering(test::named(builtin_materials()[z].name),
                                                        electron, energy, no_hard_collisions);
    const double path = collisions / single.total;
    const std::vector<double> quantiles = deflection_quantiles(single, path, probabilities);
    const std::vector<double> simulated = simulated_deflections(z, energy, path, count);
    for (std::size_t i = 0; i < quantiles.size(); ++i) {
      const double p = std::max(probabilities[i], std::exp(-collisions));
      const double below =
          std::ranges::count_if(simulated, [&](double t) { return t <= quantiles[i]; });
      EXPECT_NEAR(below / count, p, 4 * std::sqrt(p * (1 - p) / count)) << z << " at " << energy;
    }
  }
}

}  // namespace clatter
