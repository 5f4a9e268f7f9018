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
INLINE Float by_energy(const Model* model, Table curve, Float energy, Mask active) {
  const GridPlace place = place_on_grid(greater(energy, 1e-3f), CURVE_GRID_BITS,
                                        bin_of_octave(CURVE_FIRST_OCTAVE, CURVE_GRID_BITS));
  return interpolate(model->plans, curve, place.bin, place.fraction, active);
}

// In a specialised program the answer is a constant and unused code goes. Otherwise one program
// serves every deck, which suits a CPU: its branches are cheap and its compiler is slow.
#if SPECIALISED
#define has(model, feature) (HAS_##feature != 0)
#else
#define has(model, feature) ((model)->setup->features.feature != 0)
#endif
