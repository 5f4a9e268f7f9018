#include <cmath>
#include <numeric>

#include "kernels/probe.hpp"
#include "physics/electrons/bremsstrahlung.hpp"
#include "physics/electrons/goudsmit_saunderson.hpp"
#include "physics/electrons/hard_collisions.hpp"

namespace clatter::test {
namespace {

double momentum(double kinetic) { return std::sqrt(kinetic * (kinetic + 2 * electron_mass)); }

TEST(KnockOn, FollowsMollerAndBhabhaAndKeepsMomentum) {
  ProbedProblem problem;
  for (const ParticleKind kind : {ParticleKind::electron, ParticleKind::positron}) {
    for (const double energy : {0.03, 0.4, 20.0}) {
      const Samples samples =
          problem.sample(kind == ParticleKind::electron ? Probe::moller : Probe::bhabha, 0, energy);
      const auto density = [&](double loss) { return collision_spectrum(kind, energy, loss); };
      EXPECT_TRUE(follows(column(samples, 0),
                          quadrature(problem.threshold, largest_loss(kind, energy), density)));
      for (std::size_t i = 0; i < 100; ++i) {
        const Sample& s = samples[i];
        ASSERT_NEAR(momentum(s[0]) * (1 - s[1]) + momentum(energy - s[0]) * (1 - s[2]),
                    momentum(energy), 1e-5 * momentum(energy));
      }
    }
  }
}

TEST(Bremsstrahlung, FollowsSeltzerAndBergerAndTheForwardLobe) {
  ProbedProblem problem;
  for (const auto& [material, kinetic] : {std::pair{0, 0.05}, {0, 17.0}, {1, 1.1}}) {
    const double energy = kinetic;
    const Curve scaled =
        bremsstrahlung_spectrum(problem.material(material), ParticleKind::electron, energy).scaled;
    const Samples photons = happened(problem.sample(Probe::bremsstrahlung, material, energy));
    EXPECT_TRUE(follows(column(photons, 0), quadrature(lowest_energy, energy, [&](double k) {
                          return scaled(k / energy) / k;
                        })));
    const double beta = momentum(energy) / (energy + electron_mass);
    EXPECT_TRUE(follows(column(photons, 1), quadrature(0, 2, [&](double t) {
                          return std::pow(1 - beta * (1 - t), -2);
                        })));
  }
}

TEST(Annihilation, InFlightFollowsHeitlerAndKeepsMomentum) {
  ProbedProblem problem;
  for (const double energy : {0.02, 1.0, 30.0}) {
    const double gamma = 1 + energy / electron_mass;
    const double available = energy + 2 * electron_mass;
    const double least = 1 / (gamma + 1 + std::sqrt(gamma * gamma - 1));
    const auto half = [&](double x) {
      return -(gamma + 1) * (gamma + 1) + (gamma * gamma + 4 * gamma + 1) / x - 1 / (x * x);
    };
    const Samples samples = problem.sample(Probe::annihilation, 0, energy);
    EXPECT_TRUE(
        follows(column(samples, [&](const Sample& s) { return std::min(s[0], s[4]) / available; }),
                quadrature(least, 0.5, [&](double x) { return half(x) + half(1 - x); })));
    for (std::size_t i = 0; i < 100; ++i) {
      const Sample& s = samples[i];
      ASSERT_NEAR(s[0] * s[1] + s[4] * s[5], 0, 1e-4 * available);
      ASSERT_NEAR(s[0] * s[3] + s[4] * s[7], momentum(energy), 1e-4 * available);
    }
  }
}

TEST(Hinge, FollowsGoudsmitAndSaundersonForTheStepThatItStandsFor) {
  ProbedProblem problem;

  for (const auto& [material, energy] : {std::pair{0, 16.0}, {1, 0.5}, {0, 0.0213}, {1, 7.3}}) {
    const Samples samples = problem.sample(Probe::hinge, material, energy, 400'000);
    const double step = samples[0][1];
    const ElasticScattering elastic = elastic_scattering(
        problem.material(material), ParticleKind::electron, energy, problem.threshold);
    const std::vector<double> t = column(samples, 0);
    const double mean = std::reduce(t.begin(), t.end()) / t.size();
    const double error =
        std::sqrt(std::transform_reduce(t.begin(), t.end(), t.begin(), 0.0)) / t.size();
    EXPECT_NEAR(mean, 1 - std::exp(-step * elastic.transport), 4 * error + 0.003 * mean);

    // Between the table's rows a hinge mixes two distributions, and only its mean is exact.
    if (energy != 16 && energy != 0.5) continue;
    std::vector<double> probabilities(4000);
    for (std::size_t i = 0; i < probabilities.size(); ++i)
      probabilities[i] = (i + 0.5) / probabilities.size();
    Quadrature expected;
    for (const double quantile : deflection_quantiles(elastic, step, probabilities))
      expected.emplace_back(quantile, 1);
    EXPECT_TRUE(follows(t, expected)) << energy;
  }
}

}  // namespace
}  // namespace clatter::test
