// The collision stopping power of Berger and Seltzer (ICRU Report 37): Bethe's theory with the
// density effect and without shell corrections, as in ESTAR.
#pragma once

#include <limits>

#include "physics/electrons/density_effect.hpp"
#include "physics/electrons/kinematics.hpp"

namespace clatter {

class CollisionLoss {
 public:
  /// The material must not be vacuum.
  explicit CollisionLoss(const Material& material);

  /// In MeV cm2/g, from the collisions that lose less than `threshold`. Always positive.
  [[nodiscard]] double stopping_power(
      ParticleKind kind, double energy,
      double threshold = std::numeric_limits<double>::infinity()) const;

 private:
  double electrons_per_gram_;
  double mean_excitation_;
  DensityEffect density_effect_;
};

}  // namespace clatter
