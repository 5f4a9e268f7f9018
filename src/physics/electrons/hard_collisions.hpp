// Collisions with electrons taken as free and at rest: Moller scattering of electrons, Bhabha
// scattering of positrons, and annihilation into two photons. All values are for one target
// electron; multiply them by electrons_per_gram.
#pragma once

#include "physics/electrons/kinematics.hpp"

namespace clatter {

/// Of two electrons, the faster is called the primary.
constexpr double largest_loss(ParticleKind kind, double energy) {
  return kind == ParticleKind::electron ? energy / 2 : energy;
}

/// dsigma/dW in cm2/MeV for the energy loss W, up to largest_loss.
double collision_spectrum(ParticleKind kind, double energy, double loss);

/// In cm2, for losses above `threshold`; 0 when there are none.
double hard_collision_cross_section(ParticleKind kind, double energy, double threshold);

/// The same weighted by the loss, in MeV cm2.
double hard_collision_loss(ParticleKind kind, double energy, double threshold);

/// The same weighted by the primary's 1 - cos(theta), in cm2.
double hard_collision_deflection(ParticleKind kind, double energy, double threshold);

/// Heitler's cross section, in cm2.
double annihilation_cross_section(double energy);

}  // namespace clatter
