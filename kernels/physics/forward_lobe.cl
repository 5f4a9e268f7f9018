// The leading term of the angles of bremsstrahlung photons and of pair particles: the density
// 1 / (1 - beta cos(theta))^2, which is isotropic in the charged particle's own frame.
#pragma once

#include "core/random.cl"
#include "physics/outcomes.cl"

/// Inverted at a uniform u: 1 - cos(theta) = 2 (E - p c) u / (E - p c + 2 p c (1 - u)).
INLINE Float forward_lobe_versine(Float kinetic, Random* random, Mask active) {
  const Float total = kinetic + ELECTRON_MASS_MEV;
  const Float momentum = momentum_of(kinetic);
  const Float lag = quotient(ELECTRON_MASS_MEV * ELECTRON_MASS_MEV, total + momentum);  // E - p c
  const Float u = uniform(random, active);
  return quotient(2.0f * lag * u, madd(2.0f * momentum, 1.0f - u, lag));
}
