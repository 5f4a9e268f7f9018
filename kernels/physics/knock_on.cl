// Collisions with a free electron at rest that give it more than a threshold: Moller's cross
// section for electrons, and Bhabha's for positrons. Both are 1 / epsilon^2, in the share epsilon
// of the kinetic energy that is lost, times a bounded factor. Neglects binding, and so leaves no
// vacancy.
#pragma once

#include "core/random.cl"
#include "physics/outcomes.cl"

/// With a = ((gamma - 1) / gamma)^2 and r = epsilon / (1 - epsilon), Moller's factor is
///   1 + a epsilon^2 + r^2 - (1 - a) r,
/// here over its largest value, 1 + 5 a / 4 at epsilon = 1/2.
INLINE Float moller_factor(Float epsilon, Float gamma) {
  const Float a = square(quotient(gamma - 1.0f, gamma));
  const Float ratio = quotient(epsilon, 1.0f - epsilon);
  return quotient(madd(ratio, ratio - (1.0f - a), madd(a, square(epsilon), 1.0f)),
                  madd(1.25f, a, 1.0f));
}

/// 1 - beta^2 (B1 epsilon - B2 epsilon^2 + B3 epsilon^3 - B4 epsilon^4). With y = 1 / (gamma + 1),
///   B1 = 2 - y^2,  B2 = (1 - 2 y) (3 + y^2),  B4 = (1 - 2 y)^3,  B3 = B4 + (1 - 2 y)^2.
INLINE Float bhabha_factor(Float epsilon, Float gamma) {
  const Float y = quotient(1.0f, gamma + 1.0f);
  const Float z = madd(-2.0f, y, 1.0f);
  const Float b1 = 2.0f - y * y;
  const Float b2 = z * madd(y, y, 3.0f);
  const Float b4 = z * z * z;
  const Float b3 = madd(z, z, b4);
  const Float beta2 = 1.0f - quotient(1.0f, gamma * gamma);
  const Float series = madd(epsilon, madd(epsilon, madd(epsilon, b4, -b3), b2), -b1);
  return madd(beta2 * epsilon, series, 1.0f);
}

/// The energy that the struck electron takes. Of two electrons, it is the slower.
INLINE Float knock_on_energy(Float kinetic, Mask positron, Float threshold, Random* random,
                             Mask active) {
  const Float gamma = madd(kinetic, 1.0f / ELECTRON_MASS_MEV, 1.0f);
  const Float inverse_least = quotient(kinetic, threshold);
  const Float inverse_most = positron ? (Float)1.0f : (Float)2.0f;
  Float share = 0.0f;
  for (Mask open = active; any_lane(open);) {
    const Float epsilon =
        quotient(1.0f, madd(uniform(random, open), inverse_least - inverse_most, inverse_most));
    Float kept = moller_factor(epsilon, gamma);
    if (any_lane(open && positron)) SET(positron, kept, bhabha_factor(epsilon, gamma));
    SET(open, share, epsilon);
    open = uniform(random, open) > kept && open;
  }
  return share * kinetic;
}

/// The angle of either particle follows from the energy T' that it leaves with:
///   sin^2(theta) = 2 m c^2 (T - T') / (T (T' + 2 m c^2)).
INLINE Float knock_on_versine(Float incoming, Float outgoing) {
  const Float sine2 = lesser(quotient(2 * ELECTRON_MASS_MEV * (incoming - outgoing),
                                      incoming * (outgoing + 2 * ELECTRON_MASS_MEV)),
                             1.0f);
  return quotient(sine2, 1.0f + root(1.0f - sine2));
}
