// The problem as the steps read it.
#pragma once

#include "core/tables.cl"
#include "shared/setup.h"

typedef struct {
  const Setup* setup;
  Tables tables;  // the scene's: geometry and physics
  Tables plans;   // the run's: sources and tallies
  __global const uchar* voxels;
  Tables window;  // on a phase space
} Model;

/// A function of the energy that a source or a tally has tabulated.
ROUTINE Float by_energy(const Model* model, Int curve, Float energy, Mask active) {
  const GridPlace place = place_on_grid(greater(energy, 1e-3f), CURVE_GRID_BITS,
                                        bin_of_octave(CURVE_FIRST_OCTAVE, CURVE_GRID_BITS));
  return interpolate(model->plans, 0, curve + place.bin, place.fraction, active);
}

// A switch is compiled as 0, as 1, or as 2 to look it up.
#define has(model, feature) \
  (HAS_##feature == 2 ? (model)->setup->features.feature != 0 : HAS_##feature != 0)

/// Whether some plan of the list has one of these traits.
#define some(model, list, wanted) \
  (((SPECIALISED ? SOME_##list : (model)->setup->features.list.some) & (wanted)) != 0)

/// A plan's own traits, in a form that the compiler folds where the whole list agrees.
#define known_traits(list, own) (((own)&SOME_##list) | ALL_##list)
