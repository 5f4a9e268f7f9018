#include "physics/electrons/density_effect.hpp"

#include <cmath>

#include "physics/electrons/kinematics.hpp"
#include "physics/element.hpp"
#include "physics/materials.hpp"

namespace clatter {

DensityEffect::DensityEffect(const Material& material) {
  const double electrons = electrons_per_gram(material);
  const double hbar_c = planck_times_c / (2 * std::numbers::pi);
  const double plasma2 =
      4 * std::numbers::pi * electrons * material.density * electron_radius * hbar_c * hbar_c;
  for (const Constituent& part : material.constituents) {
    const double share = atoms_per_gram(part) / electrons;
    for (const Oscillator& shell : element(part.atomic_number).oscillators) {
      const bool unbound = shell.conducts && material.constituents.size() == 1;
      const double binding = unbound ? 0 : shell.binding_energy;
      levels_.push_back({share * shell.electrons, binding * binding / plasma2});
    }
  }

  // One factor on all binding energies makes the resonances average to the mean excitation
  // energy. Their mean logarithm is convex in the factor's, so Newton's method converges.
  const double wanted = std::log(material.mean_excitation * material.mean_excitation / plasma2);
  double scale2 = 4;
  for (int iteration = 0; iteration < 20; ++iteration) {
    double excess = -wanted;
    double slope = 0;
    for (const Level& level : levels_) {
      excess += level.strength * std::log(level.resonance2(scale2));
      slope += level.strength * scale2 * level.binding2 / level.resonance2(scale2);
    }
    // The slope vanishes in matter so dense that no factor is small enough.
    if (std::abs(excess) < 1e-9 || slope < 1e-2) break;
    scale2 *= std::exp(-excess / slope);
  }
  for (Level& level : levels_) {
    if (level.binding2 > 0) level.binding2 = std::max(scale2 * level.binding2, 1e-12);
  }
}

double DensityEffect::operator()(double energy) const {
  const Kinematics motion(energy);
  // Solves 1 / sum(strength / (binding2 + root)) = momentum2. The left side is concave, so that
  // Newton's method rises to the root; below an insulator's threshold there is none.
  double root = 1e-30;
  for (int iteration = 0; iteration < 50; ++iteration) {
    double sum = 0;
    double slope = 0;
    for (const Level& level : levels_) {
      const double inverse = 1 / (level.binding2 + root);
      sum += level.strength * inverse;
      slope += level.strength * inverse * inverse;
    }
    const double step = sum * (sum * motion.momentum2 - 1) / slope;
    if (!(step > 1e-7 * root)) break;
    root += step;
  }
  double delta = -root * (1 - motion.beta2);
  for (const Level& level : levels_)
    delta += level.strength * std::log1p(root / level.resonance2());
  return std::max(delta, 0.0);
}

}  // namespace clatter
