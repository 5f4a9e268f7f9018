#include <algorithm>
#include <cmath>

#include "kernels/probe.hpp"
#include "physics/element.hpp"
#include "physics/photons/attenuation.hpp"

namespace clatter::test {
namespace {

constexpr double mass = electron_mass;

double klein_nishina(double energy, double t) {
  const double ratio = 1 / (1 + energy / mass * t);
  return ratio * ratio * (ratio + 1 / ratio - t * (2 - t));
}

double transfer(double energy, double t) { return energy / mass * std::sqrt(2 * t); }

TEST(Compton, FreeElectronsFollowKleinAndNishina) {
  ProbedProblem problem({"physics.compton=free"});
  for (const double energy : {0.0013, 0.06, 0.7, 47.0}) {
    const Samples samples = problem.sample(Probe::compton, 0, energy);
    EXPECT_TRUE(follows(column(samples, 1),
                        quadrature(0, 2, [&](double t) { return klein_nishina(energy, t); })))
        << energy;
    EXPECT_NEAR(samples[0][0], energy / (1 + energy / mass * samples[0][1]), 1e-6 * energy);
  }
}

TEST(Compton, BoundElectronsFollowTheScatteringFunction) {
  ProbedProblem problem({"physics.compton=bound"});
  for (const double energy : {0.01, 0.1}) {
    const auto density = [&](double t) {
      return klein_nishina(energy, t) * element(82).scattering_function(transfer(energy, t));
    };
    EXPECT_TRUE(follows(column(happened(problem.sample(Probe::compton, problem.lead, energy)), 1),
                        quadrature(0, 2, density)));
  }
}

/// The impulse approximation's density in t and in the scattered energy (Brusa et al., 1996).
double impulse_density(const Material& material, double energy, double t, double scattered) {
  const double line = energy / (1 + energy / mass * t);
  const auto q_squared = [&](double e) {
    return energy * energy + e * e - 2 * energy * e * (1 - t);
  };
  const auto p_z = [&](double e) {
    return (energy * e * t - mass * (energy - e)) / (mass * std::sqrt(q_squared(e)));
  };
  const double p = p_z(scattered);
  const double slope = std::sqrt(q_squared(line)) / energy *
                       (1 + line * (line - energy * (1 - t)) / q_squared(line));
  double profile = 0;
  for (const auto& [z, share] : material.constituents) {
    for (const ComptonShell& shell : element(z).compton_shells) {
      if (energy - scattered <= shell.binding_energy || std::abs(p) > 0.99) continue;
      profile += share / element(z).atomic_weight * shell.electrons * shell.profile(std::abs(p));
    }
  }
  return klein_nishina(energy, t) * (1 + slope * std::clamp(p, -0.2, 0.2)) * profile *
         (p_z(scattered * (1 + 1e-7)) - p) / (1e-7 * scattered);
}

TEST(Compton, DopplerBroadeningFollowsTheImpulseApproximation) {
  ProbedProblem problem;
  constexpr double energy = 0.06;
  Quadrature angles;
  Quadrature shifts;  // from the Compton line, in units of the momentum transfer
  const auto shift = [&](double t, double scattered) {
    return (scattered - energy / (1 + energy / mass * t)) / std::sqrt(t);
  };
  const Quadrature sides = quadrature(
      0, 0.015, [](double /*x*/) { return 1.0; }, 400);
  for (const auto& [t, width] : quadrature(
           0, 2, [](double /*t*/) { return 1.0; }, 400)) {
    angles.emplace_back(t, 0);
    for (std::size_t i = 0; i < 2 * sides.size(); ++i) {
      const double x = i % 2 == 0 ? sides[i / 2].first : -sides[i / 2].first;
      const double scattered = energy / (1 + energy / mass * t) + x * std::sqrt(t);
      const double weight = width * sides[i / 2].second * std::sqrt(t) *
                            impulse_density(problem.material(problem.water), energy, t, scattered);
      if (shifts.size() <= i) shifts.emplace_back(x, 0);
      shifts[i].second += weight;
      angles.back().second += weight;
    }
  }
  const Samples samples = happened(problem.sample(Probe::compton, problem.water, energy, 500'000));
  EXPECT_TRUE(follows(column(samples, 1), angles));
  EXPECT_TRUE(follows(column(samples, [&](const Sample& s) { return shift(s[1], s[0]); }), shifts));
}

TEST(Compton, EvenTheFastestElectronsOfLeadLeaveAPhotonOfLessEnergy) {
  const Samples samples =
      happened(ProbedProblem().sample(Probe::compton, ProbedProblem::lead, 0.1, 1'000'000));
  const auto [least, most] = std::ranges::minmax(column(samples, 0));
  EXPECT_GT(least, 0);
  EXPECT_LT(most, 0.1);
}

TEST(Rayleigh, FollowsThomsonTimesTheFormFactor) {
  ProbedProblem problem;
  for (const auto& [material, energy] : {std::pair{0, 0.005}, {0, 0.06}, {1, 0.02}, {1, 2.0}}) {
    const auto density = [&, number = material, e = energy](double t) {
      double sum = 0;
      for (const auto& [z, share] : problem.material(number).constituents) {
        sum +=
            share / element(z).atomic_weight * std::pow(element(z).form_factor(transfer(e, t)), 2);
      }
      return sum * (1 + (1 - t) * (1 - t));
    };
    EXPECT_TRUE(follows(column(happened(problem.sample(Probe::rayleigh, material, energy)), 1),
                        quadrature(0, 2, density)))
        << energy;
  }
}

TEST(CrossSections, TheAttemptsThatAreKeptGiveTheTabulatedValuesOnBothSidesOfEdges) {
  for (const char* model : {"physics.compton=doppler", "physics.compton=bound"}) {
    ProbedProblem problem({model});
    const double k_edge = element(82).inner_shells[0].binding_energy;
    for (const int material : {problem.water, problem.lead}) {
      for (const double energy : {0.0021, 0.0155, k_edge * 0.9999, k_edge * 1.0001, 1.3, 41.0}) {
        SCOPED_TRACE(testing::Message() << model << ", material " << material << ", " << energy);
        const MassAttenuation mu = mass_attenuation(problem.material(material), energy);
        const Sample sums = problem.sample(Probe::cross_sections, material, energy, 1)[0];
        EXPECT_NEAR(sums[0], mu.photoelectric, 2e-3 * mu.photoelectric);
        EXPECT_NEAR(sums[3] - sums[2], mu.pair + mu.triplet, 1e-4 * mu.total());
        constexpr std::size_t trials = 50'000;
        const auto kept = [&](Probe probe) {
          return happened(problem.sample(probe, material, energy, trials)).size();
        };
        EXPECT_TRUE(
            has_share(kept(Probe::compton), trials, mu.incoherent / (sums[2] - sums[1]), 0.003));
        // Rayleigh scattering dips sharply at an edge, more finely than the grid.
        const double slack = std::abs(energy / k_edge - 1) < 0.01 ? 0.02 : 0.003;
        EXPECT_TRUE(
            has_share(kept(Probe::rayleigh), trials, mu.coherent / (sums[1] - sums[0]), slack));
      }
    }
  }
}

TEST(Photoelectric, LeadShinesAsPublished) {
  const Element& lead = element(82);
  constexpr double energy = 0.1;
  const Samples samples = ProbedProblem().sample(Probe::photoelectric, ProbedProblem::lead, energy);
  const auto count = [&](auto predicate) { return std::ranges::count_if(samples, predicate); };
  for (const InnerShell& shell : lead.inner_shells) {
    EXPECT_TRUE(has_share(
        count([&](const Sample& s) { return s[0] == static_cast<float>(shell.binding_energy); }),
        samples.size(), shell.photoelectric(energy) / lead.photoelectric(energy), 1e-3));
  }
  EXPECT_EQ(count([](const Sample& s) { return s[1] + s[2] > s[0]; }), 0);
  // Krause (1979) gives the yields 0.967 for K and 0.360 for L3, uncertain by 1 and 3 per cent.
  const auto k_vacancy = [](const Sample& s) { return s[0] > 0.08; };
  const auto l3_vacancy = [](const Sample& s) { return s[0] > 0.012 && s[0] < 0.014; };
  EXPECT_TRUE(has_share(count([](const Sample& s) { return std::max(s[1], s[2]) > 0.07; }),
                        count(k_vacancy), 0.967, 0.01));
  EXPECT_TRUE(has_share(count([&](const Sample& s) { return l3_vacancy(s) && s[1] > 0; }),
                        count(l3_vacancy), 0.360, 0.03));
}

TEST(Photoelectric, ElectronsFollowSauter) {
  ProbedProblem problem;
  for (const double energy : {0.005, 0.1, 3.0}) {
    const double gamma = 1 + energy / mass;
    const double beta = std::sqrt(1 - 1 / (gamma * gamma));
    const auto density = [&](double t) {
      const double lag = 1 - beta * (1 - t);
      return t * (2 - t) / std::pow(lag, 4) * (1 + gamma * (gamma - 1) * (gamma - 2) * lag / 2);
    };
    EXPECT_TRUE(follows(column(problem.sample(Probe::photoelectric, 0, energy), 3),
                        quadrature(0, 2, density)));
  }
}

TEST(Pair, SharesItsEnergyAsBetheAndHeitler) {
  ProbedProblem problem;
  for (const double energy : {1.5, 6.0, 50.0}) {
    const auto density = [&](double kinetic) {
      const double share = (kinetic + mass) / energy;
      const double delta = 136 / std::cbrt(82) * mass / energy / (share * (1 - share));
      const double far = 21.12 - 4.184 * std::log(delta + 0.952);
      const double phi_1 = delta > 1 ? far : 20.867 - 3.242 * delta + 0.625 * delta * delta;
      const double phi_2 = delta > 1 ? far : 20.209 - 1.930 * delta - 0.086 * delta * delta;
      const double offset = 4 * std::log(82) / 3;
      const double screened = (share * share + (1 - share) * (1 - share)) * (phi_1 - offset) +
                              2 * share * (1 - share) / 3 * (phi_2 - offset);
      return energy < 2.1 ? 1 : std::max(screened, 0.0);
    };
    const Samples samples = problem.sample(Probe::pair, problem.lead, energy);
    EXPECT_TRUE(follows(column(samples, 0), quadrature(0, energy - 2 * mass, density))) << energy;
    EXPECT_NEAR(samples[0][0] + samples[0][4], energy - 2 * mass, 1e-6 * energy);
  }
}

}  // namespace
}  // namespace clatter::test
