// The motion of an electron or a positron. Throughout the charged-particle physics, `energy` is
// kinetic and in MeV, and `kind` is one of these two.
#pragma once

#include <numbers>

#include "physics/settings.hpp"
#include "support/constants.hpp"

namespace clatter {

struct Kinematics {
  explicit constexpr Kinematics(double energy)
      : tau(energy / electron_mass),
        gamma(1 + tau),
        momentum2(tau * (tau + 2)),
        beta2(momentum2 / (gamma * gamma)) {}

  double tau;  // kinetic energy over m c^2
  double gamma;
  double momentum2;  // (p / m c)^2
  double beta2;
};

/// 2 pi r_e^2, in cm2: the scale of every cross section for scattering off a unit charge.
inline constexpr double rutherford_area = 2 * std::numbers::pi * electron_radius * electron_radius;

}  // namespace clatter
