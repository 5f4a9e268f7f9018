#include "physics/electrons/collision_loss.hpp"

#include <algorithm>
#include <cmath>

#include "physics/electrons/hard_collisions.hpp"
#include "physics/materials.hpp"

namespace clatter {
namespace {

/// Rohrlich and Carlson's F(tau), the part of the stopping number that depends on the charge.
double charge_term(ParticleKind kind, const Kinematics& motion) {
  using std::numbers::ln2;
  const double tau = motion.tau;
  if (kind == ParticleKind::electron) {
    return (1 - motion.beta2) * (1 + tau * tau / 8 - (2 * tau + 1) * ln2);
  }
  const double y = 1 / (tau + 2);
  return 2 * ln2 - motion.beta2 / 12 * (23 + y * (14 + y * (10 + 4 * y)));
}

}  // namespace

CollisionLoss::CollisionLoss(const Material& material)
    : electrons_per_gram_(electrons_per_gram(material)),
      mean_excitation_(material.mean_excitation),
      density_effect_(material) {}

double CollisionLoss::stopping_power(ParticleKind kind, double energy, double threshold) const {
  const Kinematics motion(energy);
  double number = 2 * std::log(energy / mean_excitation_) + std::log1p(motion.tau / 2) +
                  charge_term(kind, motion) - density_effect_(energy);
  // Bethe's formula peaks where the stopping number is 2 (about 2 keV in lead) and then turns
  // negative. This continuation keeps the stopping power at its peak.
  if (number < 2) number = 2 * std::exp(number / 2 - 1);

  const double total = rutherford_area * electron_mass / motion.beta2 * number;
  const double soft = total - hard_collision_loss(kind, energy, threshold);
  // The floor matters only for a threshold near the mean excitation energy or below it.
  return electrons_per_gram_ * std::max(soft, 0.1 * total);
}

}  // namespace clatter
