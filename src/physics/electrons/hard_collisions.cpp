#include "physics/electrons/hard_collisions.hpp"

#include <array>
#include <cmath>

namespace clatter {
namespace {

// With e the share of the energy lost, dsigma/de is collision_scale times
//   Moller: 1/e^2 + 1/(1-e)^2 + direct - exchange / (e (1-e))
//   Bhabha: (b0 + b1 e + b2 e^2 + b3 e^3 + b4 e^4) / e^2

double collision_scale(const Kinematics& motion) {
  return rutherford_area / (motion.beta2 * motion.tau);
}

struct MollerTerms {
  double direct;
  double exchange;
};

MollerTerms moller_terms(const Kinematics& motion) {
  const double gamma2 = motion.gamma * motion.gamma;
  return {motion.tau * motion.tau / gamma2, (2 * motion.tau + 1) / gamma2};
}

std::array<double, 5> bhabha_terms(const Kinematics& motion) {
  const double y = 1 / (motion.gamma + 1);
  const double x = 1 - 2 * y;
  const double beta2 = motion.beta2;
  return {1, -beta2 * (2 - y * y), beta2 * x * (3 + y * y), -beta2 * x * x * (1 + x),
          beta2 * x * x * x};
}

/// The integral from `low` to 1 of Bhabha's shape times e^moment.
double bhabha_integral(const Kinematics& motion, double low, int moment) {
  double sum = 0;
  int power = moment - 1;
  for (const double term : bhabha_terms(motion)) {
    sum += term * (power == 0 ? -std::log(low) : (1 - std::pow(low, power)) / power);
    ++power;
  }
  return sum;
}

}  // namespace

double collision_spectrum(ParticleKind kind, double energy, double loss) {
  const Kinematics motion(energy);
  const double e = loss / energy;
  double shape = 0;
  if (kind == ParticleKind::electron) {
    const auto [direct, exchange] = moller_terms(motion);
    shape = 1 / (e * e) + 1 / ((1 - e) * (1 - e)) + direct - exchange / (e * (1 - e));
  } else {
    const std::array<double, 5> b = bhabha_terms(motion);
    shape = (b[0] + e * (b[1] + e * (b[2] + e * (b[3] + e * b[4])))) / (e * e);
  }
  return collision_scale(motion) * shape / energy;
}

double hard_collision_cross_section(ParticleKind kind, double energy, double threshold) {
  if (threshold >= largest_loss(kind, energy)) return 0;
  const Kinematics motion(energy);
  const double e = threshold / energy;
  if (kind == ParticleKind::positron)
    return collision_scale(motion) * bhabha_integral(motion, e, 0);
  const auto [direct, exchange] = moller_terms(motion);
  return collision_scale(motion) *
         (1 / e - 1 / (1 - e) + direct * (0.5 - e) - exchange * std::log((1 - e) / e));
}

double hard_collision_loss(ParticleKind kind, double energy, double threshold) {
  if (threshold >= largest_loss(kind, energy)) return 0;
  const Kinematics motion(energy);
  const double e = threshold / energy;
  const double scale = collision_scale(motion) * energy;
  if (kind == ParticleKind::positron) return scale * bhabha_integral(motion, e, 1);
  const auto [direct, exchange] = moller_terms(motion);
  return scale * (2 - 1 / (1 - e) - std::log(2 * e) - (1 + exchange) * std::log(2 * (1 - e)) +
                  direct * (0.25 - e * e) / 2);
}

double hard_collision_deflection(ParticleKind kind, double energy, double threshold) {
  if (threshold >= largest_loss(kind, energy)) return 0;
  // The midpoint rule in log(W / (E - W + m c^2)) resolves both ends of the range.
  constexpr int points = 48;
  const double top = energy + electron_mass;
  const auto stretched = [&](double loss) { return std::log(loss / (top - loss)); };
  const double first = stretched(threshold);
  const double step = (stretched(largest_loss(kind, energy)) - first) / points;
  double sum = 0;
  for (int i = 0; i < points; ++i) {
    const double loss = top / (1 + std::exp(-first - (i + 0.5) * step));
    const double sin2 = 2 * electron_mass * loss / (energy * (energy - loss + 2 * electron_mass));
    sum += collision_spectrum(kind, energy, loss) * sin2 / (1 + std::sqrt(1 - sin2)) * loss *
           (1 - loss / top);
  }
  return sum * step;
}

double annihilation_cross_section(double energy) {
  const Kinematics motion(energy);
  const double gamma = motion.gamma;
  const double momentum = std::sqrt(motion.momentum2);
  return rutherford_area / (2 * (gamma + 1)) *
         ((gamma * gamma + 4 * gamma + 1) / motion.momentum2 * std::asinh(momentum) -
          (gamma + 3) / momentum);
}

}  // namespace clatter
