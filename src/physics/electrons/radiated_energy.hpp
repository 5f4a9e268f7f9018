// The mean kinetic energy that an electron or a positron, with its knock-on electrons, turns into
// photons on its way to rest: bremsstrahlung, annihilation in flight and fluorescence. Unlike the
// yield of slowing_down.hpp, it allows for losses coming in lumps.
#pragma once

#include "physics/curve.hpp"
#include "physics/electrons/kinematics.hpp"
#include "physics/material.hpp"

namespace clatter {

class RadiatedEnergy {
 public:
  explicit RadiatedEnergy(const Material& material);

  [[nodiscard]] double operator()(ParticleKind kind, double energy) const {
    return energy * (kind == ParticleKind::electron ? electron_yield_ : positron_yield_)(energy);
  }

 private:
  void solve(const Material& material, ParticleKind kind, Curve& yield);

  Curve electron_yield_;
  Curve positron_yield_;
};

}  // namespace clatter
