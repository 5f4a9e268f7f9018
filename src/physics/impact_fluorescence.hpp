// The fluorescence that follows the ionisation of K and L shells by a passing electron. It enters
// only the energy-absorption coefficient, which it lowers by about 1 % in lead. The cross section
// is the relativistic binary-encounter Bethe model of Y.-K. Kim, J. P. Santos and F. Parente,
// Phys. Rev. A 62, 052710 (2000), with each orbital's kinetic energy set to its binding energy.
#pragma once

#include <vector>

#include "physics/material.hpp"

namespace clatter {

class ImpactFluorescence {
 public:
  explicit ImpactFluorescence(const Material& material);

  /// The energy radiated along the path, in MeV cm2/g.
  [[nodiscard]] double operator()(double energy) const;

 private:
  struct Shell {
    double binding_energy;
    double radiated;  // the mean for one vacancy, times the shell's electrons per gram
  };

  std::vector<Shell> shells_;
};

}  // namespace clatter
