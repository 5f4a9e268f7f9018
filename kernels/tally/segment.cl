// What a step tells the tallies. A tally is an estimator, places, filters and a score.
#pragma once

#include "geometry/navigate.cl"

/// A straight piece of a particle's way. It has no length at an interaction.
typedef struct {
  Int kind, label, tag, weight;
  Random random;  // seeds the noise with which scores are rounded; nothing is drawn from it
  Vec from, to, direction;
  Float length;  // of a charged particle's
  Vec at;        // the point that stands for it
  Float energy;  // there
  Place place;  // there. A photon's flight has only a medium, which is negative where it may change
  Int deposited;      // quanta
  Float energy_left;  // in the electron, once it has lost those
  Mask thin;          // a photon's flight is through nothing but gas
} Segment;

/// Where the particle stands.
INLINE Segment segment_of(const Model* model, const Particle* particle) {
  const Vec at = particle->position;
  return (Segment){kind_of(model, particle),
                   particle->label,
                   tag_of(particle),
                   weight_of(particle),
                   particle->random,
                   at,
                   at,
                   particle->direction,
                   0.0f,
                   at,
                   particle->energy};
}

/// Farther than any detector, in cm.
#define FAR_AWAY 1e12f

/// The start of a sequence that rounds scores up or down without bias. It is a hash of the
/// particle's state, so that a tally changes no history.
INLINE Uint rounding_noise(Random random) {
  const Uint mixed = (random.value ^ random.value >> 16) * 0x85EBCA6BU + random.carry;
  return (mixed ^ mixed >> 13) * 0xC2B2AE35U;
}

INLINE Uint next_noise(Uint noise) { return noise + 0x9E3779B9U; }
