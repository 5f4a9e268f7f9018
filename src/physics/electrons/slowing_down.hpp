// The range and the radiative yield in the continuous-slowing-down approximation.
#pragma once

#include <vector>

#include "physics/electrons/kinematics.hpp"
#include "physics/material.hpp"

namespace clatter {

class SlowingDown {
 public:
  /// The material must not be vacuum.
  SlowingDown(const Material& material, ParticleKind kind);

  /// The path to rest, in g/cm2.
  [[nodiscard]] double range(double energy) const;

  /// The inverse of `range`, kept within 1 keV to 50 MeV.
  [[nodiscard]] double energy_of_range(double range) const;

  /// The share of the energy that becomes bremsstrahlung on the way.
  [[nodiscard]] double radiative_yield(double energy) const;

 private:
  std::vector<double> log_energies_;
  std::vector<double> log_ranges_;
  std::vector<double> yields_;
};

}  // namespace clatter
