// Two-photon annihilation of a positron with a free electron at rest; in flight, by Heitler's
// cross section. Neglects the electron's momentum, and one- and three-photon annihilation.
#pragma once

#include "core/random.cl"
#include "physics/outcomes.cl"

INLINE TwoEmitted annihilate_at_rest(Random* random, Mask active) {
  const Vec along = isotropic_direction(random, active);
  return (TwoEmitted){{ELECTRON_MASS_MEV, along}, {ELECTRON_MASS_MEV, reversed(along)}};
}

/// One photon's share epsilon of the energy has the density
/// (1 - epsilon + (2 gamma epsilon - 1) / (epsilon (gamma + 1)^2)) / epsilon.
INLINE TwoEmitted annihilate_in_flight(Emitted positron, Random* random, Mask active) {
  const Float tau = positron.energy * (1.0f / ELECTRON_MASS_MEV);
  const Float beta_gamma = root(tau * (tau + 2.0f));
  const Float least = quotient(1.0f, tau + 2.0f + beta_gamma);
  const Float log_span = logarithm(tau + 1.0f + beta_gamma);
  Float share = 0.5f;
  for (Mask open = active; any_lane(open);) {
    const Float epsilon = least * exponential(log_span * uniform(random, open));
    const Float kept =
        1.0f - epsilon +
        quotient(madd(2.0f * (tau + 1.0f), epsilon, -1.0f), epsilon * square(tau + 2.0f));
    SET(open, share, epsilon);
    open = uniform(random, open) > kept && open;
  }
  const Float available = positron.energy + 2 * ELECTRON_MASS_MEV;
  const Float energy = share * available;
  const Float cosine = quotient(madd(share, tau + 2.0f, -1.0f), share * beta_gamma);
  const Vec first = deflected(positron.direction, bounded(1.0f - cosine, 0.0f, 2.0f),
                              random_azimuth(random, active));
  const Vec rest = moved(scaled(positron.direction, momentum_of(positron.energy)), first, -energy);
  return (TwoEmitted){{energy, first}, {available - energy, direction_of(rest, reversed(first))}};
}
