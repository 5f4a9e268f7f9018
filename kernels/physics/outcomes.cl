// What interactions return.
#pragma once

#include "core/vector.cl"

/// A particle that leaves an interaction at an angle to the one that came in. `versine` is
/// 1 - cos(theta). A lane that has not `happened` is a null collision.
typedef struct {
  Float energy, versine;
  Mask happened;
} Scattering;

INLINE void set_scattering(Mask mask, Scattering* target, Scattering value) {
  SET(mask, target->energy, value.energy);
  SET(mask, target->versine, value.versine);
  SET(mask, target->happened, value.happened);
}

typedef struct {
  Float energy;
  Vec direction;
} Emitted;

typedef struct {
  Emitted first, second;
} TwoEmitted;

/// p c of an electron or a positron.
INLINE Float momentum_of(Float kinetic) {
  return root(kinetic * (kinetic + 2 * ELECTRON_MASS_MEV));
}
