// The density effect, from a material's oscillators: R. M. Sternheimer, M. J. Berger and
// S. M. Seltzer, At. Data Nucl. Data Tables 30, 261 (1984). Only pure elements conduct.
#pragma once

#include <vector>

#include "physics/material.hpp"

namespace clatter {

class DensityEffect {
 public:
  explicit DensityEffect(const Material& material);

  /// Sternheimer's delta for an electron or a positron.
  [[nodiscard]] double operator()(double energy) const;

 private:
  /// Energies are squared, in units of the plasma energy.
  struct Level {
    double strength;
    double binding2;  // 0 for conduction electrons

    [[nodiscard]] double resonance2(double binding_scale2 = 1) const {
      return binding2 > 0 ? binding_scale2 * binding2 + 2 * strength / 3 : strength;
    }
  };

  std::vector<Level> levels_;
};

}  // namespace clatter
